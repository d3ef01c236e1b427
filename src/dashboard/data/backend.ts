import type { Alert } from '../../messages/alert.ts';
import type { ApiError, Facets, MentionQuotation, Page, ProductCard } from '../../messages/api.ts';
import type { Comparison, Slice, TrendFilter } from '../../messages/comparison.ts';
import type { FoundReview, ReviewFilter } from '../../messages/found-review.ts';
import type { Reading } from '../../messages/imports.ts';
import type { LikelyMerges } from '../../messages/merges.ts';
import type { Polarity } from '../../messages/opinions.ts';
import type { Ranking } from '../../messages/ranking.ts';
import type { SourceStatus } from '../../messages/source-status.ts';
import type { Answer, Summary } from '../../messages/summary.ts';
import type { Sections } from '../../messages/taxonomy-sections.ts';
import type { Themes } from '../../messages/themes.ts';
import type { Period, Trend } from '../../messages/trend.ts';
import type { Changes } from '../address.ts';

type Paging = { offset?: number; limit: number };
type Product = { productId: string };

export type ThemeList = Omit<Themes, 'catalogue'>;

/** Everything that a view can look up: its request, then its response. */
export interface Reads {
  products: [Paging & { q?: string }, Page<ProductCard>];
  sources: [Paging, Page<SourceStatus>];
  ranking: [Product & Slice, Ranking];
  themes: [Product & Slice, ThemeList];
  themeMentions: [Product & Slice & Paging & { theme: string }, Page<MentionQuotation>];
  /** The stored taxonomy; without a product, that of all products. */
  definitions: [Partial<Product>, Sections];
  merges: [Product, LikelyMerges];
  summary: [Product & Slice, Summary];
  facets: [Product & Slice, Facets];
  alerts: [Product & Slice & Paging, Page<Alert>];
  trends: [Product & Paging & TrendFilter & { period: Period; from: string; to: string }, Page<Trend>];
  mentions: [Product & Slice & Paging & { aspect: string; polarity?: Polarity }, Page<MentionQuotation>];
  reviews: [Product & ReviewFilter & Paging, Page<FoundReview>];
  review: [Product & { id: string; source?: string }, FoundReview];
  answer: [Product & Slice & { q: string; top: number }, Answer];
  comparison: [Changes, Comparison];
}

/** A server, or the figures saved in a report. */
export type Backend = { [Name in keyof Reads]: (request: Reads[Name][0]) => Promise<Reads[Name][1]> };

/** A refusal, with its HTTP status. Any other error means that the server was not reached. */
export class Refusal extends Error {
  readonly status: number;
  readonly retryAfterSeconds: number;
  readonly body: Partial<ApiError> & { reading?: Reading };

  constructor(status: number, message: string, retryAfterSeconds = 1, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function isRefusal(error: unknown, status: number): error is Refusal {
  return error instanceof Refusal && error.status === status;
}

export const needsToken = (error: unknown) => isRefusal(error, 401) || isRefusal(error, 403);

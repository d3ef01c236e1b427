import type { Command } from 'commander';
import { Alert } from '../messages/alert.ts';
import { Facets, Page, ProductCard } from '../messages/api.ts';
import { Comparison, type Slice } from '../messages/comparison.ts';
import { Digest, type DigestRequest } from '../messages/digest.ts';
import { UsageError } from '../messages/errors.ts';
import type { FoundReview, ReviewFilter } from '../messages/found-review.ts';
import { type Method, Ranking } from '../messages/ranking.ts';
import { Answer, type AnswerMethod, MOST_MATCHES } from '../messages/summary.ts';
import { Themes } from '../messages/themes.ts';
import { type Period, Trend } from '../messages/trend.ts';
import { digestOf } from '../queries/digest.ts';
import type { Paging } from '../queries/page.ts';
import type { Queries } from '../queries/queries.ts';
import { Client } from '../server/client.ts';
import { type AnalysisOptions, analyzeFiles, withAnalysisOptions } from './analysis.ts';
import { jsonOption, tokenOption, urlOption } from './options.ts';

export interface LookupOptions extends AnalysisOptions {
  url?: string;
  token?: string;
  json?: boolean;
}

/** What every command takes that looks things up, in files or on a server. */
export function withLookupOptions(command: Command): Command {
  return withAnalysisOptions(
    command
      .argument('[file...]', 'review files, or - for standard input')
      .addOption(jsonOption())
      .addOption(urlOption())
      .addOption(tokenOption()),
  );
}

/** What the commands look up, alike of files and of a server. */
export interface Lookups {
  products(): Promise<ProductCard[]>;
  facets(productId: string, slice?: Slice): Promise<Facets>;
  ranking(productId: string, slice?: Slice): Promise<Ranking>;
  themes(productId: string, slice: Slice, members: boolean): Promise<Themes>;
  trends(productId: string, period: Period, slice: Slice, aspects?: string[]): Promise<Trend[]>;
  alerts(productId: string, slice?: Slice): Promise<Alert[]>;
  digest(productId: string, request: DigestRequest): Promise<Digest>;
  answer(
    productId: string,
    query: string,
    options: Slice & { method: AnswerMethod; words: number; top: number },
  ): Promise<Answer>;
  reviews(productId: string, filter: ReviewFilter): Promise<AsyncIterable<FoundReview[]>>;
  pageOfReviews(productId: string, filter: ReviewFilter & Paging): Promise<Page<FoundReview>>;
  compare(a: Slice, b: Slice, method: Method): Promise<Comparison>;
}

export async function openLookups(files: string[], options: LookupOptions): Promise<Lookups> {
  const { url, token } = options;
  if (files.length > 0 === (url !== undefined)) throw new UsageError('Give either review files or --url.');
  return url === undefined
    ? ofQueries(await analyzeFiles(files, options))
    : ofServer(new Client({ url, token }));
}

/** The product that was asked for, or else all. */
export async function productIdsOf(lookups: Lookups, { product }: LookupOptions): Promise<string[]> {
  return product ? [product] : (await lookups.products()).map(({ productId }) => productId);
}

const trendFilterOf = ({ from, to, ...labels }: Slice) => ({ ...labels, reviewsFrom: from, reviewsTo: to });

function ofQueries(queries: Queries): Lookups {
  return {
    products: async () => (await queries.products()).items,
    facets: (id, slice) => queries.facets(id, slice),
    ranking: (id, slice) => queries.ranking(id, slice),
    themes: (id, slice, members) => queries.themes(id, { ...slice, members }),
    trends: async (id, period, slice, aspect) =>
      (await queries.trends(id, { period, aspect, ...trendFilterOf(slice) })).items,
    alerts: async (id, slice) => (await queries.alerts(id, slice)).items,
    digest: (id, request) => digestOf(queries, id, request),
    answer: (id, query, options) => queries.answer(id, query, options),
    reviews: (id, filter) => queries.allReviews(id, filter),
    pageOfReviews: (id, filter) => queries.reviews(id, filter),
    compare: (a, b, method) => queries.compare(a, b, method),
  };
}

function ofServer(client: Client): Lookups {
  const named = (side: string, slice: Slice) =>
    Object.fromEntries(Object.entries(slice).map(([name, value]) => [`${side}.${name}`, value]));
  return {
    products: () => client.all(['products'], Page(ProductCard)),
    facets: (id, slice) => client.get(['products', id, 'facets'], Facets, slice),
    ranking: (id, slice) => client.get(['products', id, 'ranking'], Ranking, slice),
    themes: (id, slice, members) =>
      client.get(['products', id, 'themes'], Themes, { ...slice, members: String(members) }),
    trends: (id, period, slice, aspect) =>
      client.all(['products', id, 'trends'], Page(Trend), { period, aspect, ...trendFilterOf(slice) }),
    alerts: (id, slice) => client.all(['products', id, 'alerts'], Page(Alert), slice),
    digest: (id, request) => client.get(['products', id, 'digest'], Digest, request),
    answer: (id, q, options) =>
      client.get(['products', id, 'answer'], Answer, {
        q,
        ...options,
        top: Math.min(options.top, MOST_MATCHES),
      }),
    reviews: (id, filter) => client.allReviews(id, filter),
    pageOfReviews: (id, filter) => client.reviews(id, filter),
    compare: (a, b, method) =>
      client.get(['compare'], Comparison, { ...named('a', a), ...named('b', b), method }),
  };
}

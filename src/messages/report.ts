import type { Alert } from './alert.ts';
import type { Facets, MentionQuotation, Page, ProductCard } from './api.ts';
import type { Polarity } from './opinions.ts';
import type { Ranking } from './ranking.ts';
import type { Summary } from './summary.ts';
import type { Themes } from './themes.ts';
import type { Trend } from './trend.ts';

export interface ReportedProduct {
  card: ProductCard;
  ranking: Ranking;
  themes: Omit<Themes, 'catalogue'>;
  /** Saved for each theme, and for the unexplained reviews. */
  themeMentions: { theme: string; total: number; items: MentionQuotation[] }[];
  summary: Summary;
  facets: Facets;
  alerts: Page<Alert>;
  trends: Trend[];
  /** Saved for the ranked reviews, and for the days of each alert. */
  mentions: {
    aspect: string;
    polarity: Polarity;
    from?: string;
    to?: string;
    total: number;
    items: MentionQuotation[];
  }[];
}

/** What a report holds in place of a server. It is only ever read by the script that is saved with it. */
export interface Report {
  createdAt: string;
  /** All that were analysed, which may be more than the report has room for. */
  totalProducts: number;
  products: ReportedProduct[];
}

import type { Alert } from '../messages/alert.ts';
import { compareNames } from '../messages/names.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Summary } from '../messages/summary.ts';
import type { Themes } from '../messages/themes.ts';
import type { Queries } from './queries.ts';

export interface ProductResult {
  ranking: Ranking;
  themes: Themes;
  summary: Summary;
  /** Newest first. */
  alerts: Alert[];
}

/** What a finite run found for each product, the most reviewed first. */
export async function productResults(queries: Queries): Promise<ProductResult[]> {
  const { items } = await queries.products();
  items.sort((a, b) => b.reviews - a.reviews || compareNames(a.productId, b.productId));
  return Promise.all(
    items.map(async ({ productId }) => ({
      ranking: await queries.ranking(productId),
      themes: await queries.themes(productId),
      summary: await queries.summary(productId),
      // A finite run tells nobody, and its result must not depend on the day that it ran.
      alerts: (await queries.alerts(productId)).items.map(({ announcedAt: _announcedAt, ...alert }) => alert),
    })),
  );
}

import type { Alert } from '../messages/alert.ts';
import type { Slice } from '../messages/comparison.ts';
import { compareNames } from '../messages/names.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Summary } from '../messages/summary.ts';
import type { Themes } from '../messages/themes.ts';
import { isWhole } from '../ranking/slice.ts';
import type { SummaryOptions } from '../summaries/summarize.ts';
import type { Queries } from './queries.ts';

export interface ProductResult {
  ranking: Ranking;
  themes: Themes;
  summary: Summary;
  /** Newest first. */
  alerts: Alert[];
}

/** What a finite run found for each product, the most reviewed first. Alerts are of all reviews, so a slice has none. */
export async function productResults(
  queries: Queries,
  slice: Slice = {},
  summaryOptions?: SummaryOptions,
): Promise<ProductResult[]> {
  const { items } = await queries.products();
  const results: ProductResult[] = [];
  for (const { productId } of items) {
    const ranking = await queries.ranking(productId, slice);
    if (ranking.reviews === 0) continue;
    const alerts = isWhole(slice) ? (await queries.alerts(productId)).items : [];
    results.push({
      ranking,
      themes: await queries.themes(productId, slice),
      summary: await queries.summary(productId, slice, summaryOptions),
      // A finite run tells nobody, and its result must not depend on the day that it ran.
      alerts: alerts.map(({ announcedAt: _announcedAt, ...alert }) => alert),
    });
  }
  return results.sort(
    ({ ranking: a }, { ranking: b }) => b.reviews - a.reviews || compareNames(a.productId, b.productId),
  );
}

import { loadMethod } from '../../src/baselines/load.ts';
import { resolve } from '../../src/interpret/resolved.ts';
import type { Method } from '../../src/messages/ranking.ts';
import { designOf } from '../../src/ranking/design.ts';
import { leadingAspects } from '../../src/ranking/leading.ts';
import { OpinionTable, type RatedOpinions } from '../../src/ranking/opinion-table.ts';
import { rank } from '../../src/ranking/rank.ts';
import { sourcesOf } from '../../src/ranking/ratings.ts';

await loadMethod('paper');

export function tableOf(reviews: Iterable<RatedOpinions>): OpinionTable {
  const table = new OpinionTable();
  for (const review of reviews) table.add(resolve(review));
  return table;
}

export const rankingOf = (reviews: Iterable<RatedOpinions>, method: Method = 'em') =>
  rank(tableOf(reviews), { method }).figures;

/** A column for each of the aspects that would be ranked. */
export function designFor(table: OpinionTable, aspects = leadingAspects(table)) {
  return { aspects, design: designOf(table, sourcesOf(table), aspects) };
}

/** `opinionsOf('r1', 2, '-lid +price =colour')` complains of the lid, praises the price and names the colour. */
export function opinionsOf(id: string, rating: number | undefined, stances: string, fields = {}) {
  const mentions = (stances.match(/\S+/g) ?? []).map((stance) => ({
    aspect: stance.slice(1),
    polarity: (['positive', 'negative', 'neutral'] as const)['+-='.indexOf(stance[0])],
  }));
  return resolve({ productId: 'kettle', id, rating, mentions, ...fields });
}

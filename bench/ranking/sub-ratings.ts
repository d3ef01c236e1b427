import { covariance, Matrix, solve } from 'ml-matrix';
import type { RankedAspect } from '../../src/messages/ranking.ts';
import type { Product } from './sets.ts';

/** For scoring only: an aspect belongs where the last listed word of its id does. */
const GROUPS = new Map([
  ['rooms', 'room bed bathroom shower suite decor furniture'],
  ['service', 'service staff desk reception concierge manager management employee'],
  ['cleanliness', 'cleanliness clean cleaning housekeeping maid smell carpet sheet towel'],
  ['location', 'location area neighborhood distance walk subway metro street'],
]);
const NAMES = [...GROUPS.keys()];
const GROUP_OF = new Map(
  [...GROUPS.values()].flatMap((words, group) =>
    words.split(' ').flatMap((word) => [word, `${word}s`].map((form) => [form, group] as const)),
  ),
);

/** Each sub-rating's Shapley share of the variance of the overall rating. */
export function shapleyShares(hotel: Product): number[] {
  const complete = hotel
    .map(({ subRatings, rating }) => [
      ...NAMES.map((name) => subRatings?.[name] ?? Number.NaN),
      rating ?? Number.NaN,
    ])
    .filter((row) => !row.some(Number.isNaN));
  const moments = covariance(new Matrix(complete));
  const all = [...NAMES.keys()];
  const explained = (subset: number[]) => {
    if (subset.length === 0) return 0;
    const withRating = moments.selection(subset, [NAMES.length]);
    return withRating.dot(solve(moments.selection(subset, subset), withRating));
  };
  const subsets = Array.from({ length: 2 ** all.length }, (_, bits) =>
    all.filter((group) => bits & (1 << group)),
  );
  // Of the 24 orders of four, this many put a given 0, 1, 2 or 3 others first.
  const orders = [6, 2, 2, 6];
  return all.map((group) =>
    subsets
      .filter((subset) => !subset.includes(group))
      .reduce(
        (sum, subset) => sum + orders[subset.length] * (explained([...subset, group]) - explained(subset)),
        0,
      ),
  );
}

/** Kendall's τ (τ-b) between the four groups' summed importance and their Shapley shares. */
export function agreement(
  aspects: readonly Pick<RankedAspect, 'id' | 'importance'>[],
  shares: readonly number[],
): number {
  const sums = NAMES.map(() => 0);
  for (const { id, importance } of aspects) {
    const group = GROUP_OF.get(id.split(' ').findLast((word) => GROUP_OF.has(word)) ?? '');
    if (group !== undefined) sums[group] += importance;
  }
  const signs = sums.flatMap((sum, i) =>
    sums.slice(0, i).map((other, j) => Math.sign((sum - other) * (shares[i] - shares[j]))),
  );
  return signs.reduce((a, b) => a + b) / Math.sqrt(signs.length * signs.filter(Boolean).length) || 0;
}

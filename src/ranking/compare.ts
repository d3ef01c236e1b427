import type { Comparison, Difference, Slice } from '../messages/comparison.ts';
import { compareNames } from '../messages/names.ts';
import { sumOf } from './design.ts';
import { deviationsOf, type Estimate, shareEstimate, twoSidedChance } from './estimate.ts';
import { isAspect } from './leading.ts';
import type { OpinionTable, Tally } from './opinion-table.ts';
import { type RankOptions, rank } from './rank.ts';
import { ratingsOf, sourcesOf } from './ratings.ts';
import { rounded } from './rounded.ts';
import { headOf } from './slice.ts';

const LEADING = 15;
const FALSE_DISCOVERIES = 0.05;
/** A side's ratings are taken to vary at least as if it had two more reviews, this far from its mean. */
const LEAST_SPREAD = 0.5;

export type ThemeCounts = Omit<Comparison['themes'][number], 'share'> & { reviews: [a: number, b: number] };

export type Measured = ReturnType<typeof measure>;

/** Puts two slices side by side. */
export function compare(
  a: Measured,
  b: Measured,
  counted: readonly ThemeCounts[] = [],
): Omit<Comparison, 'overlap' | 'explanation'> {
  const { ratingScale } = (a.ranking.ratedReviews > 0 ? a : b).ranking;
  const range = ratingScale.max - ratingScale.min;

  const tests: Test[] = [];
  const differ = (x: Estimate, y: Estimate, show: (value: number) => number): Difference => {
    const difference = { a: rounded(show(x.value)), b: rounded(show(y.value)), beyondNoise: false };
    tests.push({ difference, chance: twoSidedChance(deviationsOf(x, y)) });
    return difference;
  };
  const differInShare = (x: number, y: number) => {
    const difference = differ(
      shareEstimate(x, a.ranking.reviews),
      shareEstimate(y, b.ranking.reviews),
      Number,
    );
    const [inA, inB] = [x / a.ranking.reviews || 0, y / b.ranking.reviews || 0];
    return Object.assign(difference, { a: rounded(inA), b: rounded(inB) });
  };

  const meanRating =
    a.meanRating && b.meanRating
      ? differ(a.meanRating, b.meanRating, (mean) => ratingScale.min + range * mean)
      : null;
  const ids = new Set([a, b].flatMap(({ ranking }) => ranking.aspects.slice(0, LEADING).map(({ id }) => id)));
  const aspects = Array.from(ids, (id) => {
    const [x, y] = [a.aspect(id), b.aspect(id)];
    return {
      id,
      importance: differ(x.importance, y.importance, Number),
      impact: differ(x.impact, y.impact, (impact) => range * impact),
      praiseShare: differInShare(x.positive, y.positive),
      complaintShare: differInShare(x.negative, y.negative),
    };
  });
  const commonest = (side: 0 | 1) =>
    counted
      .filter(({ reviews }) => reviews[side] > 0)
      .sort((x, y) => y.reviews[side] - x.reviews[side])
      .slice(0, LEADING);
  const themes = Array.from(new Set([...commonest(0), ...commonest(1)]), ({ reviews, ...theme }) => ({
    ...theme,
    share: differInShare(...reviews),
  })).sort((x, y) => Math.max(y.share.a, y.share.b) - Math.max(x.share.a, x.share.b));
  markBeyondNoise(tests);
  const weightOf = ({ importance }: (typeof aspects)[number]) => rounded(importance.a + importance.b);
  aspects.sort((x, y) => weightOf(y) - weightOf(x) || compareNames(x.id, y.id));
  return {
    type: 'comparison',
    a: { slice: a.slice, ranking: a.ranking },
    b: { slice: b.slice, ranking: b.ranking },
    ratingScale,
    meanRating,
    aspects,
    themes,
  };
}

/** A slice's figures, which stay as they are if its table changes. */
export function measure(slice: Slice, table: OpinionTable, options: RankOptions) {
  const { figures, estimates } = rank(table, options);
  const counts = new Map<string, Pick<Tally, 'positive' | 'negative'>>();
  for (const tally of table.tallies.values()) {
    if (tally.opinions > 0 && isAspect(tally))
      counts.set(tally.id, { positive: tally.positive, negative: tally.negative });
  }
  const { reviews, mean, variance } = ratingsOf(sourcesOf(table));
  const mentions = sumOf(figures.aspects.map((aspect) => aspect.reviews));
  return {
    slice,
    ranking: { ...headOf(slice), ...figures },
    meanRating:
      reviews > 0
        ? { value: mean, variance: (reviews * variance + 2 * LEAST_SPREAD ** 2) / reviews ** 2 }
        : undefined,
    aspect(id: string) {
      const { positive = 0, negative = 0 } = counts.get(id) ?? {};
      // An aspect that this side does not rank may still matter about as much as it is mentioned.
      const possible = positive + negative + 2;
      const { importance, impact } = estimates.get(id) ?? {
        importance: { value: 0, variance: (possible / mentions) ** 2 },
        impact: { value: 0, variance: reviews > 0 ? (possible / figures.reviews / 4) ** 2 : Infinity },
      };
      return { positive, negative, importance, impact };
    },
  };
}

interface Test {
  difference: Difference;
  /** Of so large a difference between sides that are alike. */
  chance: number;
}

/** A comparison makes up to 151 tests, so they are judged together, by Benjamini and Hochberg's rule. */
function markBeyondNoise(tests: Test[]): void {
  tests.sort((a, b) => a.chance - b.chance);
  const last = tests.findLastIndex(
    ({ chance }, place) => chance <= (FALSE_DISCOVERIES * (place + 1)) / tests.length,
  );
  for (const { difference } of tests.slice(0, last + 1)) difference.beyondNoise = true;
}

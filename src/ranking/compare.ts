import type { Comparison, Difference } from '../messages/comparison.ts';
import { compareNames } from '../messages/names.ts';
import type { Method } from '../messages/ranking.ts';
import { sumOf } from './design.ts';
import { type Estimate, upperTail } from './estimate.ts';
import { isAspect } from './leading.ts';
import { rank } from './rank.ts';
import { ratingsOf, sourcesOf } from './ratings.ts';
import { rounded } from './rounded.ts';
import { headOf, type Side, tableOf } from './slice.ts';

const LEADING = 15;
const FALSE_DISCOVERIES = 0.05;
/** A side's ratings are taken to vary at least as if it had two more reviews, this far from its mean. */
const LEAST_SPREAD = 0.5;

export type ThemeCounts = Omit<Comparison['themes'][number], 'share'> & { reviews: [a: number, b: number] };

/** Puts two slices side by side. Against one of its products, a category stands for the other products. */
export function compare(
  first: Side,
  second: Side,
  method: Method,
  counted: readonly ThemeCounts[] = [],
): Omit<Comparison, 'overlap'> {
  const a = measure(first, second, method);
  const b = measure(second, first, method);
  const { ratingScale } = (a.ranking.ratedReviews > 0 ? a : b).ranking;
  const range = ratingScale.max - ratingScale.min;

  const tests: Test[] = [];
  const differ = (x: Estimate, y: Estimate, show: (value: number) => number): Difference => {
    const difference = { a: rounded(show(x.value)), b: rounded(show(y.value)), beyondNoise: false };
    const deviations = Math.abs(x.value - y.value) / Math.sqrt(x.variance + y.variance);
    tests.push({ difference, chance: Number.isFinite(deviations) ? 2 * upperTail(deviations) : 1 });
    return difference;
  };
  const differInShare = (x: number, y: number) => {
    const difference = differ(angleOf(x, a.ranking.reviews), angleOf(y, b.ranking.reviews), Number);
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
    a: { slice: first.slice, ranking: a.ranking },
    b: { slice: second.slice, ranking: b.ranking },
    ratingScale,
    meanRating,
    aspects,
    themes,
  };
}

function measure(side: Side, other: Side, method: Method) {
  const table = tableOf(side, side.slice.productId === undefined ? other.slice.productId : undefined);
  const { figures, estimates } = rank(table, { method });
  const { reviews, mean, variance } = ratingsOf(sourcesOf(table));
  const mentions = sumOf(figures.aspects.map((aspect) => aspect.reviews));
  return {
    ranking: { ...headOf(side.slice), ...figures },
    meanRating:
      reviews > 0
        ? { value: mean, variance: (reviews * variance + 2 * LEAST_SPREAD ** 2) / reviews ** 2 }
        : undefined,
    aspect(id: string) {
      const tally = table.tallies.get(id);
      const { positive = 0, negative = 0 } = tally && isAspect(tally) ? tally : {};
      // An aspect that this side does not rank may still matter about as much as it is mentioned.
      const possible = positive + negative + 2;
      const { importance, impact } = estimates.get(id) ?? {
        importance: { value: 0, variance: (possible / mentions) ** 2 },
        impact: { value: 0, variance: reviews > 0 ? (possible / table.reviews / 4) ** 2 : Infinity },
      };
      return { positive, negative, importance, impact };
    },
  };
}

/** Anscombe's transform of a share, which is near normal even where counts are small. */
function angleOf(count: number, reviews: number): Estimate {
  return { value: Math.asin(Math.sqrt((count + 0.375) / (reviews + 0.75))), variance: 1 / (4 * reviews) };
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

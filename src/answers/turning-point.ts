import type { Themed } from '../explanations/traits.ts';
import { unitRating } from '../messages/review.ts';
import { rounded } from '../ranking/rounded.ts';
import { DAY_MS, dateAt } from '../trends/calendar.ts';
import type { Period } from './period.ts';

/** A side has this many reviews, or this share of a small product's. */
const LEAST_SIDE = { reviews: 30, share: 0.1 };
/** In standard errors. The best of many splits reaches two by chance. */
const CLEAR = 3;

/**
 * Splits the reviews at the day that sets the ratings before it furthest from those after, in a direction or in
 * either. If they did not clearly move in the direction asked for, it is their clearest move of any kind.
 */
export function turningPoint(reviews: readonly Themed[], direction: number): Period | undefined {
  const days = new Map<number, { reviews: number; sum: number }>();
  const all = { reviews: 0, sum: 0 };
  let squares = 0;
  for (const { opinions: review } of reviews) {
    const rating = unitRating(review);
    if (rating === undefined || review.time === undefined) continue;
    const day = Math.floor(review.time / DAY_MS);
    const own = days.get(day) ?? { reviews: 0, sum: 0 };
    days.set(day, own);
    squares += rating ** 2;
    for (const totals of [own, all]) {
      totals.reviews++;
      totals.sum += rating;
    }
  }

  const variance = Math.max(squares / all.reviews - (all.sum / all.reviews) ** 2, 1e-9);
  const least = Math.min(LEAST_SIDE.reviews, LEAST_SIDE.share * all.reviews);
  const before = { reviews: 0, sum: 0 };
  const splits: { day: number; deviations: number }[] = [];
  for (const [day, own] of [...days].sort(([a], [b]) => a - b)) {
    const after = all.reviews - before.reviews;
    const change = (all.sum - before.sum) / after - before.sum / before.reviews;
    const deviations = rounded(change / Math.sqrt(variance * (1 / before.reviews + 1 / after)));
    if (Math.min(before.reviews, after) >= least) splits.push({ day, deviations });
    before.reviews += own.reviews;
    before.sum += own.sum;
  }
  splits.sort((a, b) => Math.abs(b.deviations) - Math.abs(a.deviations));
  const best: (typeof splits)[number] | undefined =
    splits.find(({ deviations }) => direction * deviations >= CLEAR) ?? splits[0];
  return (
    best && { slice: { from: dateAt(best.day * DAY_MS) }, before: { to: dateAt(best.day * DAY_MS - 1) } }
  );
}

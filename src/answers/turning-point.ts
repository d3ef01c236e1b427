import type { Themed } from '../explanations/traits.ts';
import { unitRating } from '../messages/review.ts';
import { DAY_MS, dateAt } from '../trends/calendar.ts';
import type { Period } from './period.ts';

/** Splits the reviews at the day that sets the ratings before it furthest from those after, in a direction or in either. */
export function turningPoint(reviews: readonly Themed[], direction: number): Period | undefined {
  const days = new Map<number, { reviews: number; sum: number }>();
  const all = { reviews: 0, sum: 0 };
  for (const { opinions: review } of reviews) {
    const rating = unitRating(review);
    if (rating === undefined || review.time === undefined) continue;
    const day = Math.floor(review.time / DAY_MS);
    const own = days.get(day) ?? { reviews: 0, sum: 0 };
    days.set(day, own);
    for (const totals of [own, all]) {
      totals.reviews++;
      totals.sum += rating;
    }
  }

  const before = { reviews: 0, sum: 0 };
  let best: { day: number; score: number } | undefined;
  for (const [day, own] of [...days].sort(([a], [b]) => a - b)) {
    const after = all.reviews - before.reviews;
    // The change over its standard error, but for a constant.
    const change =
      ((all.sum - before.sum) / after - before.sum / before.reviews) * Math.sqrt(before.reviews * after);
    const score = direction === 0 ? Math.abs(change) : direction * change;
    if (score > (best?.score ?? -Infinity) + 1e-6) best = { day, score };
    before.reviews += own.reviews;
    before.sum += own.sum;
  }
  return (
    best && { slice: { from: dateAt(best.day * DAY_MS) }, before: { to: dateAt(best.day * DAY_MS - 1) } }
  );
}

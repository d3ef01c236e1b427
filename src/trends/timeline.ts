import type { Resolved } from '../interpret/resolved.ts';
import { type Review, reviewTime } from '../messages/review.ts';
import { PERIODS, type Period } from '../messages/trend.ts';
import { DAY_MS, type DaySpan, spanOf } from './calendar.ts';
import { DayCounts } from './day-counts.ts';
import { Tally } from './tally.ts';

/** A period with fewer reviews is counted afresh each time, which costs less than keeping its tally. */
const KEPT_TALLY_REVIEWS = 24;

/** Days since 1970 of review time. */
export function dayOf(review: Pick<Review, 'createdAt' | 'updatedAt'>): number | undefined {
  const time = reviewTime(review);
  return time === undefined ? undefined : Math.floor(time / DAY_MS);
}

/** A product's dated reviews by day. Sums are made when first asked for, and then kept current. */
export class Timeline {
  /** Reviews a day. */
  readonly volume = new DayCounts();
  readonly #reviews = new Map<number, Set<Resolved>>();
  readonly #tallies = new Map<string, Tally>();

  add(review: Resolved): void {
    const day = dayOf(review);
    if (day === undefined) return;
    this.#reviews.set(day, (this.#reviews.get(day) ?? new Set<Resolved>()).add(review));
    this.#count(review, day, 1);
  }

  remove(review: Resolved): void {
    const day = dayOf(review);
    if (day === undefined) return;
    const reviews = this.#reviews.get(day);
    if (!reviews?.delete(review)) return;
    if (reviews.size === 0) this.#reviews.delete(day);
    this.#count(review, day, -1);
  }

  reviewsIn(span: DaySpan): Resolved[] {
    const found: Resolved[] = [];
    for (const day of this.volume.daysIn(span)) {
      for (const review of this.#reviews.get(day) ?? []) found.push(review);
    }
    return found;
  }

  tallyOf(period: Period, span: DaySpan): Tally {
    const key = period + span.first;
    const tally = this.#tallies.get(key) ?? Tally.of(this.reviewsIn(span));
    if (tally.reviews >= KEPT_TALLY_REVIEWS) this.#tallies.set(key, tally);
    return tally;
  }

  /** Any run of days, summed from its whole weeks and the days left over. */
  tallyOver({ first, last }: DaySpan): Tally {
    const sum = new Tally();
    let covered = -Infinity;
    for (const day of this.volume.daysIn({ first, last })) {
      if (day <= covered) continue;
      const week = spanOf('week', day);
      const period = week.first >= first && week.last <= last ? 'week' : 'day';
      const span = spanOf(period, day);
      sum.add(this.tallyOf(period, span));
      covered = span.last;
    }
    return sum;
  }

  #count(review: Resolved, day: number, by: 1 | -1): void {
    this.volume.change(day, by);
    if (this.#tallies.size === 0) return;
    for (const period of PERIODS) {
      this.#tallies.get(period + spanOf(period, day).first)?.count(review, by);
    }
  }
}

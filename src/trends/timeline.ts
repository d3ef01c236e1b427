import type { Opinions } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { PERIODS, type Period } from '../messages/trend.ts';
import { DAY_MS, type DaySpan, spanOf } from './calendar.ts';
import { DayCounts } from './day-counts.ts';
import { stancesOf, Tally } from './tally.ts';

/** A period with fewer reviews is counted afresh each time, which costs less than keeping its tally. */
const KEPT_TALLY_REVIEWS = 24;

type Dated = Pick<Review, 'createdAt' | 'updatedAt'>;

/** Review time: an edit leaves a review in the period in which it was written. */
export function timeOf({ createdAt, updatedAt }: Dated): string | undefined {
  return createdAt ?? updatedAt;
}

/** Days since 1970 of review time. */
export function dayOf(review: Dated): number | undefined {
  const time = timeOf(review);
  return time === undefined ? undefined : Math.floor(Date.parse(time) / DAY_MS);
}

/** A product's dated reviews by day. Sums are made when first asked for, and then kept current. */
export class Timeline {
  /** Reviews a day. */
  readonly volume = new DayCounts();
  readonly #reviews = new Map<number, Set<Opinions>>();
  readonly #tallies = new Map<string, Tally>();
  #complaints: Map<string, DayCounts> | undefined;

  add(review: Opinions): void {
    const day = dayOf(review);
    if (day === undefined) return;
    this.#reviews.set(day, (this.#reviews.get(day) ?? new Set<Opinions>()).add(review));
    this.#count(review, day, 1);
  }

  remove(review: Opinions): void {
    const day = dayOf(review);
    if (day === undefined) return;
    const reviews = this.#reviews.get(day);
    if (!reviews?.delete(review)) return;
    if (reviews.size === 0) this.#reviews.delete(day);
    this.#count(review, day, -1);
  }

  reviewsIn({ first, last }: DaySpan): Opinions[] {
    const found: Opinions[] = [];
    for (let day = first; day <= last; day++) {
      for (const review of this.#reviews.get(day) ?? []) found.push(review);
    }
    return found;
  }

  tallyOf(period: Period, span: DaySpan): Tally {
    const kept = this.#tallies.get(period + span.first);
    if (kept) return kept;
    const tally = new Tally();
    for (const review of this.reviewsIn(span)) tally.count(review, stancesOf(review), 1);
    if (tally.reviews >= KEPT_TALLY_REVIEWS) this.#tallies.set(period + span.first, tally);
    return tally;
  }

  /** For each aspect, the reviews a day that complain of it. */
  get complaints(): ReadonlyMap<string, DayCounts> {
    if (this.#complaints) return this.#complaints;
    this.#complaints = new Map();
    for (const [day, reviews] of this.#reviews) {
      for (const review of reviews) countComplaints(this.#complaints, stancesOf(review), day, 1);
    }
    return this.#complaints;
  }

  #count(review: Opinions, day: number, by: 1 | -1): void {
    this.volume.change(day, by);
    if (!this.#complaints && this.#tallies.size === 0) return;
    const stances = stancesOf(review);
    if (this.#complaints) countComplaints(this.#complaints, stances, day, by);
    for (const period of PERIODS)
      this.#tallies.get(period + spanOf(period, day).first)?.count(review, stances, by);
  }
}

function countComplaints(
  complaints: Map<string, DayCounts>,
  stances: ReadonlyMap<string, number>,
  day: number,
  by: number,
): void {
  for (const [aspect, stance] of stances) {
    if (stance >= 0) continue;
    const counts = complaints.get(aspect) ?? new DayCounts();
    counts.change(day, by);
    if (counts.total === 0) complaints.delete(aspect);
    else complaints.set(aspect, counts);
  }
}

import type { Resolved } from '../interpret/resolved.ts';
import { type Review, reviewTime } from '../messages/review.ts';
import { PERIODS, type Period } from '../messages/trend.ts';
import { OpinionTable } from '../ranking/opinion-table.ts';
import { DAY_MS, type DaySpan, spanOf } from './calendar.ts';
import { DayCounts } from './day-counts.ts';

/** A period with fewer reviews is counted afresh each time, which costs less than keeping its table. */
const KEPT_TABLE_REVIEWS = 200;

/** Days since 1970 of review time. */
export function dayOf(
  review: Pick<Review, 'createdAt' | 'updatedAt'> & { time?: number },
): number | undefined {
  const time = review.time ?? reviewTime(review);
  return time === undefined ? undefined : Math.floor(time / DAY_MS);
}

/** A product's dated reviews by day. A period's table is made when first asked for, and then kept current. */
export class Timeline {
  /** Reviews a day. */
  readonly volume = new DayCounts();
  readonly #reviews = new Map<number, Set<Resolved>>();
  readonly #tables = new Map<string, OpinionTable>();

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

  tableOf(period: Period, span: DaySpan): OpinionTable {
    const key = period + span.first;
    const table = this.#tables.get(key) ?? this.tableOver(span);
    if (table.reviews >= KEPT_TABLE_REVIEWS) this.#tables.set(key, table);
    return table;
  }

  tableOver(span: DaySpan): OpinionTable {
    const table = new OpinionTable();
    for (const review of this.reviewsIn(span)) table.add(review);
    return table;
  }

  #count(review: Resolved, day: number, by: 1 | -1): void {
    this.volume.change(day, by);
    if (this.#tables.size === 0) return;
    for (const period of PERIODS) {
      this.#tables.get(period + spanOf(period, day).first)?.[by > 0 ? 'add' : 'remove'](review);
    }
  }
}

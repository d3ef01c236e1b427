import { formatTime } from '../messages/incoming.ts';
import type { Ranking } from '../messages/ranking.ts';
import { type Review, reviewTime } from '../messages/review.ts';
import { DAY_MS } from '../trends/calendar.ts';
import { type Accumulator, replaceIn } from './review-set.ts';

const dayAt = (time: number) => Math.floor(time / DAY_MS);

/**
 * Passes on only the reviews within `length` milliseconds of the newest. A review with no date is
 * always inside. The inner accumulators are right once `settle` has run.
 */
export class Window<Item extends Pick<Review, 'createdAt' | 'updatedAt'>> implements Accumulator<Item> {
  readonly #length: number;
  readonly #inner: readonly Accumulator<Item>[];
  readonly #timesByDay = new Map<number, Map<Item, number>>();
  #start = Infinity;
  #inside = 0;

  constructor(length: number, inner: readonly Accumulator<Item>[]) {
    this.#length = length;
    this.#inner = inner;
  }

  add(item: Item): void {
    const time = reviewTime(item);
    if (time !== undefined) {
      const times = this.#timesByDay.get(dayAt(time)) ?? new Map<Item, number>();
      this.#timesByDay.set(dayAt(time), times.set(item, time));
    }
    if (time === undefined || time >= this.#start) this.#enter(item);
  }

  remove(item: Item): void {
    const time = reviewTime(item);
    if (time !== undefined) {
      const times = this.#timesByDay.get(dayAt(time));
      times?.delete(item);
      if (times?.size === 0) this.#timesByDay.delete(dayAt(time));
    }
    if (time === undefined || time >= this.#start) this.#leave(item);
  }

  replace(before: Item, after: Item): void {
    const time = reviewTime(before);
    if (time !== undefined) this.#timesByDay.get(dayAt(time))?.set(after, time).delete(before);
    if (time === undefined || time >= this.#start)
      for (const inner of this.#inner) replaceIn(inner, before, after);
  }

  /** Moves the window to the newest review, and says where it stands if any review has a date. */
  settle(): Ranking['window'] {
    const lastDay = this.#timesByDay.get(largest(this.#timesByDay.keys()));
    if (!lastDay) return undefined;
    const newest = largest(lastDay.values());
    const start = newest - this.#length;
    const [early, late] = [Math.min(start, this.#start), Math.max(start, this.#start)];
    for (const [day, times] of this.#timesByDay) {
      if (day < dayAt(early) || day > dayAt(late)) continue;
      for (const [item, time] of times) {
        if (time < early || time >= late) continue;
        if (time >= start) this.#enter(item);
        else this.#leave(item);
      }
    }
    this.#start = start;
    return { from: formatTime(start), to: formatTime(newest), reviews: this.#inside };
  }

  #enter(item: Item): void {
    this.#inside++;
    for (const accumulator of this.#inner) accumulator.add(item);
  }

  #leave(item: Item): void {
    this.#inside--;
    for (const accumulator of this.#inner) accumulator.remove(item);
  }
}

function largest(values: Iterable<number>): number {
  let result = -Infinity;
  for (const value of values) result = Math.max(result, value);
  return result;
}

import type { DaySpan } from './calendar.ts';

/** A count for each day, with sums over any range of days in logarithmic time. */
export class DayCounts {
  total = 0;
  readonly #counts = new Map<number, number>();
  #index: { days: number[]; sumsBefore: number[] } | undefined;

  change(day: number, by: number): void {
    const count = (this.#counts.get(day) ?? 0) + by;
    if (count === 0) this.#counts.delete(day);
    else this.#counts.set(day, count);
    this.total += by;
    this.#index = undefined;
  }

  /** The days that have a count, oldest first. */
  get days(): readonly number[] {
    return this.#indexed().days;
  }

  get newest(): number {
    return this.days.at(-1) ?? -Infinity;
  }

  daysIn({ first, last }: DaySpan): number[] {
    const { days } = this;
    return days.slice(countBelow(days, first), countBelow(days, last + 1));
  }

  /** The sum from day `first` to day `last`, both included. */
  between(first: number, last: number): number {
    if (last < first) return 0;
    const { days, sumsBefore } = this.#indexed();
    return sumsBefore[countBelow(days, last + 1)] - sumsBefore[countBelow(days, first)];
  }

  /** The latest day from which the counts before `day` reach `sum`, or else the oldest day. */
  reachBack(day: number, sum: number): number {
    const { days, sumsBefore } = this.#indexed();
    const spare = sumsBefore[countBelow(days, day)] - sum;
    return days[Math.max(0, countBelow(sumsBefore, spare + 1) - 1)];
  }

  #indexed(): { days: number[]; sumsBefore: number[] } {
    if (this.#index) return this.#index;
    const days = [...this.#counts.keys()].sort((a, b) => a - b);
    const sumsBefore = [0];
    for (const [place, day] of days.entries())
      sumsBefore.push(sumsBefore[place] + (this.#counts.get(day) ?? 0));
    this.#index = { days, sumsBefore };
    return this.#index;
  }
}

export function countBelow(ascending: readonly number[], bound: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

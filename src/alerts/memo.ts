import type { DaySpan } from '../trends/calendar.ts';
import { countBelow } from '../trends/day-counts.ts';

/** Keeps results that rest on a span of days until a review of one of those days changes. */
export class Memo {
  readonly #kept = new Map<string, DaySpan & { value: unknown }>();
  readonly #changed = new Set<number>();

  touch(day: number): void {
    if (this.#kept.size > 0) this.#changed.add(day);
  }

  /** A name stands for one type of value, and keeps only its latest. */
  recall<Value>(name: string, { first, last }: DaySpan, compute: () => Value): Value {
    if (this.#changed.size > 0) this.#forgetChanged();
    const kept = this.#kept.get(name);
    if (kept?.first === first && kept.last === last) return kept.value as Value;
    const value = compute();
    this.#kept.set(name, { first, last, value });
    return value;
  }

  #forgetChanged(): void {
    const days = [...this.#changed].sort((a, b) => a - b);
    for (const [name, { first, last }] of this.#kept) {
      if (countBelow(days, first) < countBelow(days, last + 1)) this.#kept.delete(name);
    }
    this.#changed.clear();
  }
}

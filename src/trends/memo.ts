import type { DaySpan } from './calendar.ts';

/** Keeps results that rest on a span of days until a review of one of those days changes. */
export class Memo {
  #kept = new Map<string, { restsOn: DaySpan; value: unknown }>();
  #used = new Map<string, { restsOn: DaySpan; value: unknown }>();
  #firstChanged = Infinity;
  #lastChanged = -Infinity;

  touch(day: number): void {
    this.#firstChanged = Math.min(this.#firstChanged, day);
    this.#lastChanged = Math.max(this.#lastChanged, day);
  }

  /** Starts a pass. It forgets what has changed, and what the last pass did not ask for. */
  renew(): void {
    for (const [key, { restsOn }] of this.#used) {
      if (restsOn.first <= this.#lastChanged && restsOn.last >= this.#firstChanged) this.#used.delete(key);
    }
    this.#kept = this.#used;
    this.#used = new Map();
    this.#firstChanged = Infinity;
    this.#lastChanged = -Infinity;
  }

  /** A name stands for one type of value. */
  recall<Value>(name: string, restsOn: DaySpan, compute: () => Value): Value {
    const key = `${restsOn.first} ${restsOn.last} ${name}`;
    const entry = this.#used.get(key) ?? this.#kept.get(key) ?? { restsOn, value: compute() };
    this.#used.set(key, entry);
    return entry.value as Value;
  }
}

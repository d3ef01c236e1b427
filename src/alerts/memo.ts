import type { Steps } from '../ranking/steps.ts';
import type { DaySpan } from '../trends/calendar.ts';
import { countBelow } from '../trends/day-counts.ts';

type Kept = DaySpan & { value: unknown };

/** Keeps results that rest on a span of days until a review of one of those days changes. */
export class Memo {
  readonly #kept = new Map<string, Kept>();
  readonly #changed = new Set<number>();

  touch(day: number): void {
    if (this.#kept.size > 0) this.#changed.add(day);
  }

  /** A name stands for one type of value, and keeps only its latest. */
  recall<Value>(name: string, span: DaySpan, compute: () => Value): Value {
    return (this.#find(name, span) ?? this.#keep(name, span, compute())).value as Value;
  }

  /** No review may change between the steps. */
  *recallInSteps<Value>(name: string, span: DaySpan, steps: Steps<Value>): Steps<Value> {
    return (this.#find(name, span) ?? this.#keep(name, span, yield* steps)).value as Value;
  }

  #find(name: string, { first, last }: DaySpan): Kept | undefined {
    if (this.#changed.size > 0) this.#forgetChanged();
    const kept = this.#kept.get(name);
    return kept?.first === first && kept.last === last ? kept : undefined;
  }

  #keep(name: string, { first, last }: DaySpan, value: unknown): Kept {
    const kept = { first, last, value };
    this.#kept.set(name, kept);
    return kept;
  }

  #forgetChanged(): void {
    const days = [...this.#changed].sort((a, b) => a - b);
    for (const [name, { first, last }] of this.#kept) {
      if (countBelow(days, first) < countBelow(days, last + 1)) this.#kept.delete(name);
    }
    this.#changed.clear();
  }
}

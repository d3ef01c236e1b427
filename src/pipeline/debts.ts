import * as layout from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';

interface Debt {
  /** When its oldest unpublished change was applied. */
  since: number;
  /** The days of review time that changed; `undefined` stands for a change that has no day. */
  days: Set<number | undefined>;
}

/** The products that are owed a refresh, longest waiting first. It mirrors the store's `owed` table. */
export class Debts {
  readonly #debts = new Map<string, Debt>();
  readonly #onCount: (change: number) => void;

  constructor(onCount: (change: number) => void) {
    this.#onCount = onCount;
  }

  get size(): number {
    return this.#debts.size;
  }

  productIds(): IterableIterator<string> {
    return this.#debts.keys();
  }

  async load(tables: Tables, now: number): Promise<void> {
    for await (const page of layout.owed.pages(tables)) {
      for (const { productId, day } of page) this.incur(productId, day, now);
    }
  }

  /** Gives the writes that make the debt durable. */
  incur(productId: string, day: number | undefined, now: number): Write[] {
    let debt = this.#debts.get(productId);
    if (!debt) {
      debt = { since: now, days: new Set() };
      this.#debts.set(productId, debt);
      this.#onCount(1);
    }
    if (debt.days.has(day)) return [];
    debt.days.add(day);
    return [layout.owed.put(layout.owedKey(productId, day), { productId, day })];
  }

  /** Takes a product out of the queue, with the writes that clear its debt in the store. */
  take(productId: string): { since: number; days: number[]; writes: Write[] } {
    const debt = this.#debts.get(productId);
    if (!debt) throw new Error(`No refresh is owed to ${productId}`);
    this.#debts.delete(productId);
    this.#onCount(-1);
    const days = [...debt.days];
    return {
      since: debt.since,
      days: days.filter((day) => day !== undefined),
      writes: days.map((day) => layout.owed.remove(layout.owedKey(productId, day))),
    };
  }
}

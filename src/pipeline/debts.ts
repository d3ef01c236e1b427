import * as layout from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';

/** So many of the oldest debts go ahead of the rankings in each turn, so that no details wait for ever. */
const OLDEST_PER_TURN = 4;

/**
 * The products that are owed a refresh. A debt is paid in two parts: the ranking, and the details, which are
 * the summary, trends and alerts. It stays in the store's `owed` table until both are paid.
 */
export class Debts {
  /** The days of review time that changed in each product; `undefined` stands for a change with no day. */
  readonly #debts = new Map<string, Set<number | undefined>>();
  /** Since when each product's ranking has been out of date. Like the debts, the longest first. */
  readonly #staleRankings = new Map<string, number>();
  readonly #onCount: (change: number) => void;

  constructor(onCount: (change: number) => void) {
    this.#onCount = onCount;
  }

  get size(): number {
    return this.#debts.size;
  }

  get staleRankings(): number {
    return this.#staleRankings.size;
  }

  has(productId: string): boolean {
    return this.#debts.has(productId);
  }

  /** The products in the order in which to refresh them, and whether each is among the oldest debts. */
  *queue(rankingsOnly: boolean): Iterable<[productId: string, oldest: boolean]> {
    let place = 0;
    for (const productId of this.#debts.keys()) {
      if (place++ >= OLDEST_PER_TURN) break;
      yield [productId, true];
    }
    for (const productId of this.#staleRankings.keys()) yield [productId, false];
    if (!rankingsOnly) for (const productId of this.#debts.keys()) yield [productId, false];
  }

  async load(tables: Tables, now: number): Promise<void> {
    for await (const page of layout.owed.pages(tables)) {
      for (const { productId, day } of page) this.incur(productId, day, now);
    }
  }

  /** Gives the writes that make the debt durable. */
  incur(productId: string, day: number | undefined, now: number): Write[] {
    if (!this.#staleRankings.has(productId)) this.#staleRankings.set(productId, now);
    let days = this.#debts.get(productId);
    if (!days) {
      days = new Set();
      this.#debts.set(productId, days);
      this.#onCount(1);
    }
    if (days.has(day)) return [];
    days.add(day);
    return [layout.owed.put(layout.owedKey(productId, day), { productId, day })];
  }

  /** Says since when the ranking was out of date, if it was. */
  payRanking(productId: string): number | undefined {
    const since = this.#staleRankings.get(productId);
    this.#staleRankings.delete(productId);
    return since;
  }

  /** Gives the days to cover, and the writes that clear the debt in the store. */
  payDetails(productId: string): { days: number[]; writes: Write[] } {
    const days = [...(this.#debts.get(productId) ?? [])];
    if (this.#debts.delete(productId)) this.#onCount(-1);
    return {
      days: days.filter((day) => day !== undefined),
      writes: days.map((day) => layout.owed.remove(layout.owedKey(productId, day))),
    };
  }
}

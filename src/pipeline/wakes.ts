import { wakes } from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';

/** The times at which products need a refresh though no review changes, as when an alert is to lapse. */
export class Wakes {
  readonly #times = new Map<string, number>();
  #soonest = Infinity;

  async load(tables: Tables): Promise<void> {
    for await (const page of wakes.pages(tables))
      for (const { productId, at } of page) this.set(productId, at);
  }

  /** Replaces a product's time, and gives the writes that make that durable. */
  set(productId: string, at: number | undefined): Write[] {
    if (at === this.#times.get(productId)) return [];
    if (at === undefined) {
      this.#times.delete(productId);
      return [wakes.remove(productId)];
    }
    this.#times.set(productId, at);
    this.#soonest = Math.min(this.#soonest, at);
    return [wakes.put(productId, { productId, at })];
  }

  /** The products whose time has come since the last call. Each keeps it in the store until its refresh sets another. */
  due(now: number): string[] {
    if (now < this.#soonest) return [];
    const due: string[] = [];
    this.#soonest = Infinity;
    for (const [productId, at] of this.#times) {
      if (at <= now) due.push(productId);
      else this.#soonest = Math.min(this.#soonest, at);
    }
    return due;
  }
}

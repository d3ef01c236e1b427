import type { ProductCard } from '../messages/api.ts';
import { compareNames } from '../messages/names.ts';
import { cards } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

/** A list is reused for this many times as long as it took to read: a short one is always fresh. */
const REUSE_FACTOR = 10;
const ALWAYS_FRESH_PRODUCTS = 1000;

/** All products' cards: open alerts first, then the most reviewed. */
export class Directory {
  readonly #store: Store;
  #reading?: Promise<ProductCard[]>;
  #staleAt = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  list(): Promise<ProductCard[]> {
    if (!this.#reading || performance.now() >= this.#staleAt) this.#reading = this.#read();
    return this.#reading;
  }

  async #read(): Promise<ProductCard[]> {
    const started = performance.now();
    const byId = new Map<string, ProductCard>();
    this.#staleAt = Infinity;
    try {
      await Promise.all(
        this.#store.partitions.map(async (tables) => {
          for await (const page of cards.pages(tables))
            for (const card of page) byId.set(card.productId, card);
        }),
      );
    } finally {
      this.#staleAt = 0;
    }
    if (byId.size > ALWAYS_FRESH_PRODUCTS) {
      this.#staleAt = performance.now() + (performance.now() - started) * REUSE_FACTOR;
    }
    return [...byId.values()].sort(
      (a, b) =>
        b.openAlerts - a.openAlerts || b.reviews - a.reviews || compareNames(a.productId, b.productId),
    );
  }
}

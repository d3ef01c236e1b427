import { LRUCache } from 'lru-cache';

export const DEFAULT_CACHE_MB = 256;

const IDLE_MS = 10 * 60_000;
const BYTES_PER_PRODUCT = 20_000;

/** Keeps recently used products in memory, within a budget of bytes. Idle ones leave. */
export class ProductCache<Product extends { reviews: { bytes: number } }> {
  readonly #products: LRUCache<string, Product>;

  constructor(bytes: number) {
    this.#products = new LRUCache({
      maxSize: bytes + 1,
      // A huge product is charged a quarter at most, or each small one would push it out to be loaded again.
      sizeCalculation: ({ reviews }) =>
        Math.min(BYTES_PER_PRODUCT + reviews.bytes, Math.floor(bytes / 4) + 1),
      ttl: IDLE_MS,
      ttlAutopurge: true,
    });
  }

  get(key: string): Product | undefined {
    return this.#products.get(key);
  }

  /** Also call this after a product has changed: it is weighed only when it enters. */
  keep(key: string, product: Product): void {
    this.#products.delete(key);
    this.#products.set(key, product);
  }

  drop(key: string): void {
    this.#products.delete(key);
  }
}

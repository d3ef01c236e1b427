import { randomUUID } from 'node:crypto';
import type { Version } from '../messages/change.ts';
import type { ProductCache } from '../store/product-cache.ts';
import type { Tables } from '../store/store.ts';
import type { Debts } from './debts.ts';
import type { Visit } from './lobby.ts';
import type { Pacer } from './pacer.ts';
import { Product } from './product.ts';
import type { RankerSettings } from './settings.ts';

/** With more products than this waiting, a product's next turn is too far off for it to stay in memory. */
const CROWD = 2000;
/** Each holds a page of reviews, in every partition at once. */
const LOADS_PER_TURN = 12;

export interface Summons {
  productId: string;
  product: Product;
  /** Its debt is among the oldest, so its details have the first claim on what time a hurry leaves. */
  oldest: boolean;
  loading?: Promise<void>;
  visit?: Visit;
}

interface Shared {
  settings: RankerSettings;
  cache: ProductCache<Product>;
  pacer: Pacer;
}

/** The products of one partition that are in memory: those in the cache, and those summoned to a refresh. */
export class Residents {
  readonly #tables: Tables;
  readonly #debts: Debts;
  readonly #shared: Shared;
  /** Sets these entries in the shared cache apart from those of the partition's earlier owner. */
  readonly #prefix = randomUUID().slice(0, 8);
  /** The cache may lose these, but they stay here until their refresh. */
  readonly #summoned = new Map<string, Summons>();

  constructor(tables: Tables, debts: Debts, shared: Shared) {
    this.#tables = tables;
    this.#debts = debts;
    this.#shared = shared;
  }

  /** Takes in the products that are not owed a refresh yet, ahead of their first changes. */
  async welcome(versions: readonly Version[]): Promise<void> {
    if (this.#debts.size >= CROWD) return;
    for (const productId of new Set(versions.map(({ heading }) => heading.productId))) {
      if (this.#debts.has(productId)) continue;
      const product = new Product(productId, this.#shared.settings);
      await product.load(this.#tables);
      this.keep(productId, product);
    }
  }

  /** Keeps them in step with changes that the store has taken. */
  apply(versions: readonly Version[]): void {
    const touched = new Map<string, Product>();
    for (const { heading, read } of versions) {
      const cached = this.#shared.cache.get(this.#prefix + heading.productId);
      (this.#summoned.get(heading.productId)?.product ?? cached)?.apply(read());
      if (cached) touched.set(heading.productId, cached);
    }
    for (const [productId, product] of touched) this.keep(productId, product);
  }

  /** Summons products that are due until there are `count`, and resolves when all of them are loaded. */
  summon(count: number, now: number): Promise<unknown> {
    const { cache, pacer, settings } = this.#shared;
    let loads = [...this.#summoned.values()].filter(({ visit }) => visit).length;
    for (const [productId, oldest] of this.#debts.queue(pacer.hurries(now))) {
      if (this.#summoned.size >= count) break;
      if (this.#summoned.has(productId)) continue;
      const cached = cache.get(this.#prefix + productId);
      if (cached) {
        if (cached.restsUntil <= now) this.#summoned.set(productId, { productId, product: cached, oldest });
        continue;
      }
      if (loads++ >= LOADS_PER_TURN) break;
      const product = new Product(productId, settings);
      const visit = pacer.lobby.enter(this.#tables);
      this.#summoned.set(productId, {
        productId,
        product,
        oldest,
        visit,
        loading: product.load(visit.tables),
      });
    }
    return Promise.all(Array.from(this.#summoned.values(), ({ loading }) => loading));
  }

  /** Hands over the summoned products that are loaded, one at a time. The caller ends their visits. */
  *ready(): Iterable<Summons> {
    for (const summons of this.#summoned.values()) {
      if (!summons.product.loaded) continue;
      this.#summoned.delete(summons.productId);
      yield summons;
    }
  }

  keep(productId: string, product: Product): void {
    if (this.#debts.staleRankings < CROWD) this.#shared.cache.keep(this.#prefix + productId, product);
    else this.drop(productId);
  }

  drop(productId: string): void {
    this.#shared.cache.drop(this.#prefix + productId);
  }

  close(): void {
    for (const { visit } of this.#summoned.values()) visit?.leave();
  }
}

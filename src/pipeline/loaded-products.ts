import { randomUUID } from 'node:crypto';
import type { Effect } from '../ledger/settlement.ts';
import type { HeldRows } from '../queries/views.ts';
import { DEFAULT_CACHE_MB, ProductCache } from '../store/product-cache.ts';
import type { Tables } from '../store/store.ts';
import { OwnershipLost } from './ports.ts';
import type { Product } from './product.ts';

const LOADS_AT_ONCE = 8;
const LARGE_FROM_REVIEWS = 500;

/** One process's memory for products. No cache can drop one that is loading, so large ones load one at a time. */
export class ProductMemory {
  readonly cache: ProductCache<Product>;
  /** The prefixes of the cache's keys: one for each partition that is owned. */
  readonly prefixes = new Set<string>();
  #lastLarge: Promise<unknown> = Promise.resolve();

  constructor(bytes = DEFAULT_CACHE_MB * 2 ** 20) {
    this.cache = new ProductCache(bytes);
  }

  /** Spares the read side of this process loading a product that a ranker holds. */
  readonly rowsOf: HeldRows = (head) => {
    for (const prefix of this.prefixes) {
      const rows = this.cache.get(prefix + head.productId)?.rowsOf(head);
      if (rows) return rows;
    }
    return undefined;
  };

  /** Resolves when the large products ahead have left. The next one waits for `left`. */
  turnUntil(left: Promise<unknown>): Promise<unknown> {
    const ahead = this.#lastLarge;
    this.#lastLarge = ahead.then(() => left);
    return ahead;
  }
}

interface Load {
  product: Product;
  loaded: Promise<void>;
  leave(): void;
}

/** The products of one partition that are in memory: those in the cache, and those loaded for a refresh. */
export class LoadedProducts {
  readonly #tables: Tables;
  readonly #memory: ProductMemory;
  readonly #create: (productId: string) => Product;
  /** Sets these entries in the shared cache apart from those of the partition's earlier owner. */
  readonly #prefix = randomUUID().slice(0, 8);
  readonly #loads = new Map<string, Load>();

  constructor(tables: Tables, memory: ProductMemory, create: (productId: string) => Product) {
    this.#tables = tables;
    this.#memory = memory;
    this.#create = create;
    memory.prefixes.add(this.#prefix);
  }

  /** Keeps them in step with changes that the store has taken. */
  apply(effects: readonly Effect[]): void {
    const grown = new Map<string, Product>();
    for (const { productId, read } of effects) {
      const cached = this.#cached(productId);
      (this.#loads.get(productId)?.product ?? cached)?.apply(read());
      if (cached) grown.set(productId, cached);
    }
    for (const [productId, product] of grown) this.keep(productId, product);
  }

  /** Loads one straight into the cache. */
  async preload(productId: string): Promise<void> {
    const product = this.#create(productId);
    await product.load(this.#tables);
    this.keep(productId, product);
  }

  /** Starts to load the first few that are not in memory, and resolves when any product is ready. */
  async request(productIds: Iterable<string>): Promise<void> {
    let anyCached = false;
    for (const productId of productIds) {
      if (this.#loads.has(productId)) continue;
      if (this.#cached(productId)) anyCached = true;
      else if (this.#loads.size < LOADS_AT_ONCE) this.#loads.set(productId, this.#load(productId));
    }
    const loads = Array.from(this.#loads.values(), ({ loaded }) => loaded);
    await Promise.race(anyCached || loads.length === 0 ? [...loads, undefined] : loads);
  }

  /** Those that have been loaded, then those of the given that are cached. */
  *ready(productIds: Iterable<string>): Iterable<[string, Product]> {
    for (const productId of new Set([...this.#loads.keys(), ...productIds])) {
      const product = this.#loads.get(productId)?.product ?? this.#cached(productId);
      if (product?.loaded) yield [productId, product];
    }
  }

  /** Ends a product's load, once its refresh has been committed. */
  release(productId: string): void {
    this.#loads.get(productId)?.leave();
    this.#loads.delete(productId);
  }

  keep(productId: string, product: Product): void {
    if (!this.#memory.prefixes.has(this.#prefix)) return;
    this.#memory.cache.keep(this.#prefix + productId, product);
  }

  drop(productId: string): void {
    this.#memory.cache.drop(this.#prefix + productId);
  }

  close(): void {
    this.#memory.prefixes.delete(this.#prefix);
    for (const productId of this.#loads.keys()) this.release(productId);
  }

  #cached(productId: string): Product | undefined {
    return this.#memory.cache.get(this.#prefix + productId);
  }

  #load(productId: string): Load {
    const tables = this.#tables;
    const product = this.#create(productId);
    let leave = () => {};
    const left = new Promise<void>((resolve) => {
      leave = resolve;
    });
    let turn: Promise<unknown> | undefined;
    const afterPage = async () => {
      if (product.reviews.size < LARGE_FROM_REVIEWS) return;
      turn ??= this.#memory.turnUntil(left);
      await turn;
      if (!this.#loads.has(productId)) throw new OwnershipLost('the product is no longer wanted');
    };
    const loaded = product.load({
      get: (table, keys) => tables.get(table, keys),
      async *scan(table) {
        for await (const page of tables.scan(table)) {
          yield page;
          await afterPage();
        }
      },
    });
    return { product, loaded, leave };
  }
}

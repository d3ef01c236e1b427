import { randomUUID } from 'node:crypto';
import { firstValueFrom, race, timer } from 'rxjs';
import type { Alert } from '../messages/alert.ts';
import type { Version } from '../messages/change.ts';
import type { Publication } from '../messages/publication.ts';
import type { ProductCache } from '../store/product-cache.ts';
import type { Write } from '../store/store.ts';
import { dayOf } from '../trends/timeline.ts';
import { Debts } from './debts.ts';
import type { Decoded } from './decode.ts';
import { settle } from './ledger.ts';
import type { Visit } from './lobby.ts';
import type { Monitor } from './monitor.ts';
import { type Pacer, restAfter } from './pacer.ts';
import type { Partition } from './ports.ts';
import { Product } from './product.ts';
import type { RankerSettings } from './settings.ts';
import { takeOver } from './takeover.ts';

/** What the rankers of one process share. */
export interface RankerContext {
  settings: RankerSettings;
  cache: ProductCache<Product>;
  pacer: Pacer;
  monitor: Monitor;
  now: () => number;
  /** The input has ended before any refresh, so no alert need wait for the rest of a backfill. */
  finite?: boolean;
  /** Further writes to commit together with the alerts that are announced. */
  writesFor?: (alerts: Alert[]) => Write[];
}

/** How long one turn of refreshing may keep input waiting. */
const TURN_MS = 30;
/** With more products than this waiting, a product's next turn is too far off for it to stay in memory. */
const CROWD = 2000;
/** Each holds a page of reviews, in every partition at once. */
const LOADS_PER_TURN = 12;

/** A partition's only writer: it applies opinions as they come, and refreshes products in between. */
export class Ranker {
  readonly #partition: Omit<Partition, 'batches'>;
  readonly #context: RankerContext;
  readonly #debts: Debts;
  /** Sets this ranker's entries in the shared cache apart from an earlier owner's. */
  readonly #cachePrefix = randomUUID().slice(0, 8);
  /** Products on their way to a refresh, which the cache must not lose meanwhile. */
  readonly #summoned = new Map<string, { product: Product; loading?: Promise<void>; visit?: Visit }>();
  #recovering: boolean;
  #lastStep: Promise<unknown>;

  constructor(partition: Omit<Partition, 'batches'>, context: RankerContext) {
    this.#partition = partition;
    this.#context = context;
    this.#debts = new Debts((change) => context.monitor.waiting?.(change));
    this.#recovering = partition.recovery !== undefined;
    this.#lastStep = takeOver(partition, context.settings, this.#debts, context.now()).then(
      async (writes) => {
        if (writes.length > 0) await partition.commit({ writes });
      },
    );
  }

  /** Whether any product waits for a refresh that it may have. */
  get owes(): boolean {
    return this.#debts.size > 0 && !this.#recovering;
  }

  /** Resolves when all steps so far are done. */
  async settled(): Promise<void> {
    await this.#lastStep;
  }

  apply({ versions, deadLetters, position, lag, caughtUp }: Decoded): Promise<void> {
    const { monitor, pacer, now } = this.#context;
    return this.#step(async () => {
      pacer.sawLag(lag, now());
      const { effects, writes, retired, markers } = await settle(this.#partition.tables, versions);
      for (const { before, after } of effects) {
        for (const change of [before, after.heading]) {
          if (change?.type === 'opinions')
            writes.push(...this.#debts.incur(change.productId, dayOf(change), now()));
        }
      }
      await this.#partition.commit({ writes, position, retired, markers, deadLetters });
      this.#updateResidents(effects.map(({ after }) => after));
      if (caughtUp) this.#recovering = false;
      monitor.applied?.(versions.length);
      monitor.rejected?.(deadLetters);
    });
  }

  /** Refreshes the longest-waiting products that are due, for one turn, and gives what was published. */
  async refreshDue(): Promise<Publication[]> {
    const { pacer, now } = this.#context;
    const products = this.owes ? pacer.takeTurn(now()) : 0;
    if (products === 0) return [];
    const started = performance.now();
    this.#summon(products);
    // Small products load within the turn; a huge one keeps loading while the others go ahead.
    await withinTurn(Promise.all(Array.from(this.#summoned.values(), ({ loading }) => loading)));
    pacer.spent(performance.now() - started, now());
    return this.#step(() => this.#refreshSummoned());
  }

  commitWrites(writes: Write[]): Promise<void> {
    return this.#step(() => this.#partition.commit({ writes }));
  }

  close(): void {
    for (const { visit } of this.#summoned.values()) visit?.leave();
    this.#context.monitor.waiting?.(-this.#debts.size);
  }

  /** Steps run one at a time, and none runs after one has failed. */
  #step<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastStep.then(work);
    this.#lastStep = result;
    return result;
  }

  #updateResidents(versions: Version[]): void {
    const { cache } = this.#context;
    const touched = new Map<string, Product>();
    for (const { heading, read } of versions) {
      const key = this.#cachePrefix + heading.productId;
      const resident = cache.get(key);
      (this.#summoned.get(heading.productId)?.product ?? resident)?.apply(read());
      if (resident) touched.set(key, resident);
    }
    for (const [key, product] of touched) this.#keep(key, product);
  }

  #keep(key: string, product: Product): void {
    if (this.#debts.size < CROWD) this.#context.cache.keep(key, product);
    else this.#context.cache.drop(key);
  }

  #summon(products: number): void {
    const { cache, pacer, settings, now } = this.#context;
    let loads = [...this.#summoned.values()].filter(({ visit }) => visit).length;
    for (const productId of this.#debts.productIds()) {
      if (this.#summoned.size >= products) return;
      if (this.#summoned.has(productId)) continue;
      const resident = cache.get(this.#cachePrefix + productId);
      if (resident) {
        if (resident.restsUntil <= now()) this.#summoned.set(productId, { product: resident });
        continue;
      }
      if (loads++ >= LOADS_PER_TURN) return;
      const product = new Product(productId, settings);
      const visit = pacer.lobby.enter(this.#partition.tables);
      this.#summoned.set(productId, { product, visit, loading: product.load(visit.tables) });
    }
  }

  async #refreshSummoned(): Promise<Publication[]> {
    const { cache, monitor, pacer, now, finite, writesFor } = this.#context;
    const writes: Write[][] = [];
    const messages: Publication[][] = [];
    const turnStarted = performance.now();
    for (const [productId, { product, visit }] of this.#summoned) {
      const started = performance.now();
      if (started - turnStarted > TURN_MS) break;
      if (!product.loaded) continue;
      this.#summoned.delete(productId);
      visit?.leave();
      const debt = this.#debts.take(productId);
      try {
        const refreshed = product.refresh(debt.days, now(), !finite);
        writes.push(refreshed.writes, debt.writes);
        if (refreshed.held) writes.push(this.#debts.incur(productId, undefined, now()));
        messages.push(refreshed.publications);
        product.restsUntil = now() + restAfter(performance.now() - started);
        this.#keep(this.#cachePrefix + productId, product);
        monitor.refreshed?.({ rankingMs: refreshed.rankingMs, stalenessMs: now() - debt.since });
      } catch (error) {
        if (!monitor.failed) throw error;
        // The debt stays in the store, for the partition's next owner.
        cache.drop(this.#cachePrefix + productId);
        monitor.failed(productId, error);
      }
    }
    pacer.spent(performance.now() - turnStarted, now());
    if (writes.length === 0) return [];
    const publications = messages.flat();
    writes.push(writesFor?.(publications.filter((message) => message.type === 'alert')) ?? []);
    await this.#partition.commit({ writes: writes.flat(), publications });
    return publications;
  }
}

function withinTurn(work: Promise<unknown>): Promise<unknown> {
  return firstValueFrom(race(work, timer(TURN_MS)));
}

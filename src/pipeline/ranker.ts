import { firstValueFrom, race, timer } from 'rxjs';
import type { DigestOptions } from '../delivery/digests.ts';
import type { Webhooks } from '../delivery/webhooks.ts';
import { Ledger } from '../ledger/ledger.ts';
import type { Settlement } from '../ledger/settlement.ts';
import type { Version } from '../messages/change.ts';
import type { Publication } from '../messages/publication.ts';
import { finishGradually } from '../store/gradually.ts';
import type { Write } from '../store/store.ts';
import { dayOf } from '../trends/timeline.ts';
import { lettersOf } from './dead-letter.ts';
import type { Decoded } from './decode.ts';
import { LoadedProducts, type ProductMemory } from './loaded-products.ts';
import type { Monitor } from './monitor.ts';
import { PendingRefreshes } from './pending-refreshes.ts';
import type { Commit, Partition } from './ports.ts';
import { type Output, Product } from './product.ts';
import { type Due, type RefreshBudget, Schedule } from './schedule.ts';
import type { RankerSettings } from './settings.ts';
import { followEdits, takeOver } from './takeover.ts';
import { NO_TAXONOMIES, type ProductTaxonomy, type Taxonomies, taxonomyOf } from './taxonomies.ts';
import { Wakes } from './wakes.ts';

/** What the rankers of one process share. */
export interface RankerContext {
  settings: RankerSettings;
  memory: ProductMemory;
  budget: RefreshBudget;
  monitor: Monitor;
  now: () => number;
  /** The input ends before any refresh, and nobody subscribes: no alert is held, and no trend published. */
  finite?: boolean;
  webhooks?: Webhooks;
  digests?: DigestOptions;
}

/** How long one turn of refreshing may keep input waiting. */
const TURN_MS = 30;
/** A large product's themes are worked out in steps of this long, so that rankings go on meanwhile. */
const DETAILS_STEP_MS = 60;
const PRODUCTS_PER_TURN = 64;
/** With more products than this waiting, a product's next refresh is too far off for it to stay in memory. */
const MOST_KEPT_WAITING = 2000;

/** A partition's only writer: it applies opinions as they come, and refreshes products in between. */
export class Ranker {
  readonly #partition: Omit<Partition, 'batches'>;
  readonly #context: RankerContext;
  readonly #ledger: Ledger;
  readonly #schedule: Schedule;
  readonly #pending: PendingRefreshes;
  readonly #products: LoadedProducts;
  readonly #wakes = new Wakes();
  #taxonomies = NO_TAXONOMIES;
  #recovering: boolean;
  #lastStep: Promise<unknown>;

  constructor(partition: Omit<Partition, 'batches'>, context: RankerContext) {
    this.#partition = partition;
    this.#context = context;
    this.#ledger = new Ledger({ partitionOf: () => partition.tables }, partition);
    this.#schedule = new Schedule(context.budget);
    this.#pending = new PendingRefreshes(this.#schedule, context.monitor);
    this.#products = new LoadedProducts(
      partition.tables,
      context.memory,
      (productId) => new Product(productId, context.settings, this.#taxonomyOf(productId)),
    );
    this.#recovering = partition.recovery !== undefined;
    this.#lastStep = takeOver(partition, context.settings, this.#pending, context.now()).then(
      async (writes) => {
        if (writes.length > 0) await partition.commit({ writes });
        await this.#ledger.load(partition.tables);
        await this.#wakes.load(partition.tables);
      },
    );
  }

  /** Whether any product waits for a refresh that it may have. */
  get hasPending(): boolean {
    return this.#pending.size > 0 && !this.#recovering;
  }

  /** Resolves when all steps so far are done. */
  async settled(): Promise<void> {
    await this.#lastStep;
  }

  apply({ versions, retired = [], deadLetters, position, lag, caughtUp }: Decoded): Promise<void> {
    const { monitor, budget, now, finite } = this.#context;
    return this.#step(async () => {
      budget.sawLag(lag, now());
      if (finite) await this.#preload(versions);
      const ledger = this.#ledger;
      const settlement = await (this.#recovering
        ? ledger.restore(versions, retired)
        : ledger.settle(versions));
      await this.#commit(settlement, { position, deadLetters });
      if (caughtUp) this.#recovering = false;
      // By the log's time while input waits, since an undo may be among it.
      await this.#sweep(lag > 0 ? (versions.at(-1)?.heading.stamp[1] ?? 0) : now());
      monitor.applied?.(versions.length);
    });
  }

  /** Asks for a refresh of the products whose alerts have waited for this time or an earlier one. */
  wake(time: number): Promise<void> {
    return this.#step(async () => {
      for (const productId of this.#wakes.due(time)) this.#pending.addDetails(productId);
    });
  }

  /** Does the ledger's sweeps that are due by a time. */
  sweep(time: number): Promise<void> {
    return this.#step(() => this.#sweep(time));
  }

  /** Takes on the stored taxonomies, and asks for a refresh of the products whose taxonomy has changed. */
  define(taxonomies: Taxonomies): Promise<void> {
    return this.#step(async () => {
      const { settings, now } = this.#context;
      this.#taxonomies = taxonomies;
      const writes = await followEdits(this.#partition.tables, settings, taxonomies, this.#pending, now());
      if (writes.length > 0) await this.#partition.commit({ writes });
    });
  }

  /** Refreshes the products that are due, for one turn, and gives what was published. */
  async refreshDue(): Promise<Publication[]> {
    const { budget, now } = this.#context;
    const began = now();
    if (!this.hasPending || !budget.beginTurn(began)) return [];
    const due = this.#schedule.due(PRODUCTS_PER_TURN, began);
    // A small product loads within the turn; a large one goes on loading while the others go ahead.
    await firstValueFrom(race(this.#products.request(due.keys()), timer(TURN_MS)));
    const publications = await this.#step(() => this.#takeTurn(due));
    // Loading and publishing cost as much as the work between them.
    budget.endTurn(began, now());
    return publications;
  }

  commitWrites(writes: Write[]): Promise<void> {
    return this.#step(() => this.#partition.commit({ writes }));
  }

  close(): void {
    this.#products.close();
    this.#pending.close();
  }

  #taxonomyOf(productId: string): ProductTaxonomy {
    return taxonomyOf(productId, this.#context.settings.file, this.#taxonomies);
  }

  /** Steps run one at a time, and none runs after one has failed. */
  #step<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastStep.then(work);
    this.#lastStep = result;
    return result;
  }

  async #sweep(time: number): Promise<void> {
    if (this.#recovering) return;
    for await (const settlement of this.#ledger.sweep(time)) await this.#commit(settlement);
  }

  async #commit(
    { writes, effects, retired, rewritten, moved, refused, erases }: Settlement,
    { position, deadLetters: undecoded = [] }: Pick<Commit, 'position' | 'deadLetters'> = {},
  ): Promise<void> {
    const { monitor, now, finite } = this.#context;
    for (const { productId, dates } of effects) {
      const days = finite || dates.length === 0 ? [undefined] : dates.map(dayOf);
      for (const day of days) writes.push(...this.#pending.add(productId, day, now()));
    }
    const deadLetters = undecoded.concat(refused.flatMap(lettersOf));
    await this.#partition.commit({
      writes,
      position,
      retired,
      logged: rewritten.concat(moved),
      erases,
      deadLetters,
    });
    this.#products.apply(effects);
    monitor.rejected?.(deadLetters);
  }

  /** What a finite job has in memory already need not be loaded, by one thread, when its input has ended. */
  async #preload(versions: readonly Version[]): Promise<void> {
    if (this.#pending.size >= MOST_KEPT_WAITING) return;
    for (const productId of new Set(versions.map(({ heading }) => heading.productId))) {
      if (!this.#pending.has(productId)) await this.#products.preload(productId);
    }
  }

  async #takeTurn(due: ReadonlyMap<string, Due>): Promise<Publication[]> {
    const { now, webhooks } = this.#context;
    const outputs = new Map<string, Output>();
    const began = now();
    for (const [productId, product] of this.#products.ready(due.keys())) {
      outputs.set(productId, await this.#refreshApart(productId, product, due.get(productId)));
      if (now() - began > TURN_MS) break;
    }
    const publications = [...outputs.values()].flatMap((output) => output.publications);
    const writes = [...outputs.values()]
      .flatMap((output) => output.writes)
      .concat(webhooks?.queue(publications) ?? []);
    if (writes.length > 0) await this.#partition.commit({ writes, publications });
    // A huge product's trends weigh as much as its reviews, so the next one loads only when they have left.
    for (const productId of outputs.keys()) this.#products.release(productId);
    return publications;
  }

  /** One product's failure leaves the others unharmed. Its refresh stays in the store, for the partition's next owner. */
  async #refreshApart(productId: string, product: Product, due?: Due): Promise<Output> {
    const { monitor, now } = this.#context;
    try {
      return await this.#refresh(productId, product, due);
    } catch (error) {
      if (!monitor.failed) throw error;
      for (const each of ['ranking', 'details'] as const) this.#schedule.done(productId, each, 0, now());
      this.#pending.take(productId);
      this.#products.drop(productId);
      monitor.failed(productId, error);
      return { writes: [], publications: [] };
    }
  }

  async #refresh(productId: string, product: Product, due?: Due): Promise<Output> {
    const { monitor, budget, now, finite } = this.#context;
    product.define(this.#taxonomyOf(productId));
    const output: Output = { writes: [], publications: [] };
    const { detailsMayTrail, isFresh } = product;
    const withDetails = !detailsMayTrail || (due?.details && product.prepareDetails(DETAILS_STEP_MS, now()));
    if (!withDetails && !due?.ranking) return output;

    const staleSince = this.#schedule.staleSince(productId);
    const began = now();
    const started = performance.now();
    product.rerank(output);
    if (staleSince !== undefined) {
      monitor.refreshed?.({ rankingMs: performance.now() - started, stalenessMs: now() - staleSince });
    }
    const ranked = now();
    if (withDetails) {
      const { days, writes } = this.#pending.take(productId);
      const { wakeAt } = await finishGradually(product.detail(output, days, now(), finite ?? false));
      // What the first refresh after a load cost says nothing of the next one.
      this.#schedule.done(productId, 'details', isFresh ? 0 : now() - began, now());
      output.writes = output.writes.concat(writes, this.#wakes.set(productId, wakeAt));
    }
    if (staleSince !== undefined) {
      // Details that could have waited are part of the ranking's rest.
      const ended = detailsMayTrail ? ranked : now();
      this.#schedule.done(productId, 'ranking', isFresh ? 0 : ended - began, ended);
    }
    if (finite || budget.staleRankings > MOST_KEPT_WAITING) this.#products.drop(productId);
    else this.#products.keep(productId, product);
    return output;
  }
}

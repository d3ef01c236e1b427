import { type Version, type VersionKey, versionOf, WHOLE_PRODUCT } from '../messages/change.ts';
import { groupBy } from '../messages/group-by.ts';
import { reviewsOf, sweeps } from '../store/layout.ts';
import type { Store, Tables } from '../store/store.ts';
import { ProductChanges } from './product-changes.ts';
import { type Clock, DELETION_UNDO_MS } from './prune.ts';
import { emptySettlement, type Observer, type Settlement, Settler, SWEEP_MS } from './settlement.ts';

export interface LedgerOptions {
  /** Whether there is an opinions log. If so, a merge sends its reviews there, since another ranker may own their new product. */
  keepsLog?: boolean;
  /** For a store that has just been opened: a restart erases the words of every deletion before it. */
  openedAt?: number;
  observe?: Observer;
}

/** A sweep's share of one commit. */
const IDS_PER_COMMIT = 500;

/**
 * Decides which reviews count, and gives the writes that store them. Each of its settlements must be committed
 * before the next is asked for.
 *
 * A change to a whole product is stored at once, and carried to the product's reviews by a sweep. A sweep also
 * drops what an import's undo needed, once it is too late for that.
 */
export class Ledger {
  readonly #store: Pick<Store, 'partitionOf'>;
  readonly #options: LedgerOptions;
  /** When each product is next to be swept. */
  readonly #dueAt = new Map<string, number>();
  #firstDueAt = Infinity;

  constructor(store: Pick<Store, 'partitionOf'>, options: LedgerOptions = {}) {
    this.#store = store;
    this.#options = options;
  }

  /** Takes on the sweeps that a partition's last owner left. */
  async load(tables: Tables): Promise<void> {
    const { openedAt = -Infinity } = this.#options;
    for await (const page of sweeps.pages(tables)) {
      for (const { productId, dueAt } of page)
        this.#plan(productId, mayHoldDeleted(dueAt, openedAt) ? 0 : dueAt);
    }
  }

  /** Takes on one product's sweep, if it has one. */
  async resume(productId: string): Promise<void> {
    const sweep = await sweeps.get(this.#store.partitionOf(productId), productId);
    if (sweep) this.#plan(productId, sweep.dueAt);
  }

  async settle(versions: readonly Version[]): Promise<Settlement> {
    const settlement = emptySettlement();
    // The log's own time, so that a ranker that is far behind keeps what a waiting undo needs.
    const now = versions.reduce((latest, { heading }) => Math.max(latest, heading.stamp[1]), 0);
    await this.#eachProduct(versions, [], settlement, (settler, own) =>
      settler.settle(own, this.#clock(now)),
    );
    return settlement;
  }

  /**
   * Stores what a log holds, less what it has retired, and leaves the decisions to a sweep. Compaction changes
   * the order of a log, so no version may be dropped until all have been read.
   */
  async restore(versions: readonly Version[], retired: readonly VersionKey[]): Promise<Settlement> {
    const settlement = emptySettlement();
    await this.#eachProduct(versions, retired, settlement, (settler, own, gone) =>
      settler.restore(own, gone),
    );
    return settlement;
  }

  /** The sweeps that are due, a commit at a time. One that is cut short is still due. */
  async *sweep(now: number): AsyncIterable<Settlement> {
    while (this.#firstDueAt <= now) {
      this.#firstDueAt = Infinity;
      for (const [productId, dueAt] of [...this.#dueAt]) {
        if (dueAt <= now) yield* this.#sweepProduct(productId, now);
        else this.#firstDueAt = Math.min(this.#firstDueAt, dueAt);
      }
    }
  }

  async *#sweepProduct(productId: string, now: number): AsyncIterable<Settlement> {
    const tables = this.#store.partitionOf(productId);
    const table = reviewsOf(productId);
    const changes = new ProductChanges(await table.get(tables, WHOLE_PRODUCT));
    const followers = changes.followers();
    if (followers.length > 0) yield await this.#sent({ ...emptySettlement(), moved: followers });

    let dueAt = Infinity;
    for await (const page of table.pages(tables)) {
      for (let from = 0; from < page.length; from += IDS_PER_COMMIT) {
        const settlement = emptySettlement();
        const settler = new Settler(productId, tables, settlement);
        settler.sweep(page.slice(from, from + IDS_PER_COMMIT), changes, this.#clock(now));
        dueAt = Math.min(dueAt, settler.dueAt);
        if (settlement.writes.length > 0) yield await this.#sent(settlement);
      }
    }
    this.#dueAt.delete(productId);
    const write = this.#plan(productId, dueAt)
      ? sweeps.put(productId, { productId, dueAt })
      : sweeps.remove(productId);
    yield { ...emptySettlement(), writes: [write] };
  }

  /** Sends what a merge moves: through the log if there is one, and else straight into the same commit. */
  async #sent(settlement: Settlement): Promise<Settlement> {
    if (this.#options.keepsLog) return settlement;
    const moved = settlement.moved.splice(0).map(versionOf);
    await this.#eachProduct(moved, [], settlement, (settler, own) => settler.settle(own, this.#clock(0)));
    return settlement;
  }

  async #eachProduct(
    versions: readonly Version[],
    retired: readonly VersionKey[],
    settlement: Settlement,
    work: (settler: Settler, versions: Version[], retired: VersionKey[]) => Promise<void>,
  ): Promise<void> {
    const versionsOf = groupBy(versions, ({ heading }) => heading.productId);
    const retiredOf = groupBy(retired, ({ productId }) => productId);
    await Promise.all(
      Array.from(new Set([...versionsOf.keys(), ...retiredOf.keys()]), async (productId) => {
        const settler = new Settler(
          productId,
          this.#store.partitionOf(productId),
          settlement,
          this.#options.observe,
        );
        await work(settler, versionsOf.get(productId) ?? [], retiredOf.get(productId) ?? []);
        const { dueAt } = settler;
        if (this.#plan(productId, dueAt)) settlement.writes.push(sweeps.put(productId, { productId, dueAt }));
      }),
    );
  }

  #clock(now: number): Clock {
    return { now, finalBefore: this.#options.openedAt };
  }

  /** Says whether that brings the product's sweep forward. */
  #plan(productId: string, dueAt: number): boolean {
    if (dueAt >= (this.#dueAt.get(productId) ?? Infinity)) return false;
    this.#dueAt.set(productId, dueAt);
    this.#firstDueAt = Math.min(this.#firstDueAt, dueAt);
    return true;
  }
}

/** Whether a sweep is soon enough to be the one that erases what an import deleted before a time. */
export function mayHoldDeleted(dueAt: number, time: number): boolean {
  return dueAt <= time + DELETION_UNDO_MS + SWEEP_MS;
}

import {
  type Change,
  type Dated,
  isOfReview,
  type ReviewChange,
  type Version,
  type VersionKey,
  WHOLE_PRODUCT,
} from '../messages/change.ts';
import { groupBy } from '../messages/group-by.ts';
import { type Holding, type Holdings, holdingOf, saySame } from '../store/holding.ts';
import { reviewsOf } from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import { compareArrivals, versionName } from './arrival.ts';
import { underFormerIds } from './former-ids.ts';
import { ProductChanges } from './product-changes.ts';
import { type Clock, prune, withContentKeys } from './prune.ts';
import { ambiguityOf, type Step } from './replay.ts';

/** What some versions do to the store and to the opinions log. */
export interface Settlement {
  writes: Write[];
  /** The holdings that are now different. A repeat has no effect. */
  effects: Effect[];
  /** Versions that can leave the log. */
  retired: VersionKey[];
  /** Versions that the log must hold in this new form. */
  rewritten: Change[];
  /** Versions for the products that theirs were merged into. */
  moved: Change[];
  /** Versions that can never count, with the cause. */
  refused: { version: ReviewChange; cause: string }[];
  /** Whether deleted words may have left the tables, and so must leave the store's files. */
  erases: boolean;
}

export interface Effect {
  productId: string;
  /** The dates of the reviews that came and went. */
  dates: Dated[];
  read(): Holding;
}

/** Is told what each version did. A version of a new id comes without a step. */
export type Observer = (version: VersionKey, step?: Step) => void;

interface Received {
  changes: ProductChanges;
  holdings: { before: Holding; all: Change[] }[];
}

export function emptySettlement(): Settlement {
  return { writes: [], effects: [], retired: [], rewritten: [], moved: [], refused: [], erases: false };
}

const NOW = 0;
/** Sweeps that can wait are done on the hour. */
export const SWEEP_MS = 3_600_000;

/** Adds one product's share to a settlement. */
export class Settler {
  /** When the product needs a sweep. */
  dueAt = Infinity;
  readonly #productId: string;
  readonly #table: Holdings;
  readonly #tables: Tables;
  readonly #settlement: Settlement;
  readonly #observe?: Observer;

  constructor(productId: string, tables: Tables, settlement: Settlement, observe?: Observer) {
    this.#productId = productId;
    this.#table = reviewsOf(productId);
    this.#tables = tables;
    this.#settlement = settlement;
    this.#observe = observe;
  }

  async settle(versions: readonly Version[], clock: Clock): Promise<void> {
    const { changes, holdings } = await this.#receive(versions, []);
    for (const { before, all } of holdings) {
      const reviews = all.filter(isOfReview);
      const leaving = reviews.filter((version) => changes.moved(version));
      if (leaving.length > 0) this.dueAt = NOW;
      this.#store(before, this.#decide(before.id, reviews, leaving, changes, clock));
    }
  }

  async restore(versions: readonly Version[], retired: readonly VersionKey[]): Promise<void> {
    const { holdings } = await this.#receive(versions, retired);
    for (const { before, all } of holdings) {
      this.#store(before, { id: before.id, current: [], versions: all });
      if (all.length > 0) this.dueAt = NOW;
    }
  }

  sweep(holdings: readonly Holding[], changes: ProductChanges, clock: Clock): void {
    const { moved, retired } = this.#settlement;
    for (const before of holdings) {
      if (before.id === WHOLE_PRODUCT || isUntouched(before, changes)) continue;
      const staying = before.versions.filter(isOfReview).filter((version) => {
        const there = !changes.voids(version) && changes.moved(version);
        if (there) moved.push(there);
        if (there) retired.push(version);
        return !there;
      });
      const after = this.#decide(before.id, staying, [], changes, clock);
      if (!isSameList(before.versions, after.versions) || differ(before, after)) this.#store(before, after);
    }
  }

  /** Stores the product's own changes and the new ids, and gives the other holdings with all their versions. */
  async #receive(versions: readonly Version[], retired: readonly VersionKey[]): Promise<Received> {
    const versionsOf = groupBy(versions, ({ heading }) => heading.id);
    const retiredOf = groupBy(retired, ({ id }) => id);
    const ids = [...new Set([WHOLE_PRODUCT, ...versionsOf.keys(), ...retiredOf.keys()])];
    const held = await this.#table.getMany(this.#tables, ids);
    const unheld = ids.flatMap((id, index) => (!held[index] && versionsOf.get(id)) || []);
    const renamed = await underFormerIds(unheld, async (former) =>
      (await this.#table.getMany(this.#tables, former)).map(
        (holding, index) => !!holding || versionsOf.has(former[index]),
      ),
    );
    for (const [{ heading }, { read }] of renamed) {
      this.#settlement.retired.push(heading);
      this.#settlement.rewritten.push(read());
    }
    if (renamed.size > 0)
      return this.#receive(
        versions.map((version) => renamed.get(version) ?? version),
        retired,
      );

    const received = (index: number) => {
      const id = ids[index];
      const before = held[index] ?? { id, current: [], versions: [] };
      return { before, all: this.#together(before, versionsOf.get(id), retiredOf.get(id)) };
    };

    const changes = new ProductChanges(this.#storeOwn(received(0)));
    const holdings = [];
    for (let index = 1; index < ids.length; index++) {
      const [first, second] = versionsOf.get(ids[index]) ?? [];
      const isLone = !held[index] && !second && !retiredOf.has(ids[index]);
      if (isLone && first.heading.type === 'opinions' && changes.areHarmless) this.#storeLone(first);
      else holdings.push(received(index));
    }
    return { changes, holdings };
  }

  /**
   * A version that comes again replaces itself, since it may have been analysed again. It has replaced its record
   * in the log too, so what the ranker had added to that is written once more.
   */
  #together(before: Holding, versions: Version[] = [], retired: VersionKey[] = []): Change[] {
    const all = new Map(before.versions.map((version) => [versionName(version), version]));
    for (const { read } of versions) {
      let version = read();
      const held = all.get(versionName(version));
      if (held && keyOf(held) && !keyOf(version)) this.#settlement.rewritten.push(held);
      if (held && version.type !== 'opinions' && !keyOf(version)) continue;
      if (held?.merged && !version.merged) {
        version = { ...version, merged: held.merged };
        this.#settlement.rewritten.push(version);
      }
      all.set(versionName(version), version);
    }
    for (const version of retired) all.delete(versionName(version));
    return [...all.values()].sort(compareArrivals);
  }

  #storeOwn({ before, all }: Received['holdings'][number]): Holding {
    if (isSameList(before.versions, all)) return before;
    const after = { ...before, versions: all };
    this.#settlement.writes.push(this.#table.put(after));
    const changes = new ProductChanges(after);
    if (!changes.areHarmless) {
      this.dueAt = NOW;
      this.#settlement.erases = true;
    }
    if (changes.name !== new ProductChanges(before).name) {
      this.#settlement.effects.push({ productId: this.#productId, dates: [], read: () => after });
    }
    return after;
  }

  #storeLone(version: Version): void {
    const { writes, effects } = this.#settlement;
    writes.push(this.#table.putLone(version));
    effects.push({
      productId: this.#productId,
      dates: [version.heading],
      read: () => holdingOf(version.read()),
    });
    this.#observe?.(version.heading);
  }

  /** `leaving` are those of the versions that wait for a sweep to move them. */
  #decide(
    id: string,
    versions: ReviewChange[],
    leaving: ReviewChange[],
    changes: ProductChanges,
    clock: Clock,
  ): Holding {
    const { retired, rewritten, refused } = this.#settlement;
    const staying = without(versions, leaving);
    const valid = withContentKeys(staying).filter((version) => !changes.voids(version));
    const deletions = changes.deletionsAfter(valid[0]);
    const { kept, current, steps, dueAt = Infinity } = prune(valid, deletions, clock);
    for (const [version, step] of steps) {
      if (step.result === 'ambiguous') refused.push({ version, cause: ambiguityOf(id, step.sources) });
      this.#observe?.(version, step);
    }
    this.#settlement.erases ||=
      valid.length < staying.length || deletions.length > 0 || valid.some(({ type }) => type === 'marker');
    const keptNames = new Set(kept.map(versionName));
    for (const version of staying) if (!keptNames.has(versionName(version))) retired.push(version);
    for (const version of without(kept, staying)) rewritten.push(version);
    // The reviews of one import become final over some minutes, and share one sweep.
    this.dueAt = Math.min(this.dueAt, Math.ceil(dueAt / SWEEP_MS) * SWEEP_MS);
    return { id, current, versions: [...kept, ...leaving].sort(compareArrivals) };
  }

  #store(before: Holding, after: Holding): void {
    const { writes, effects } = this.#settlement;
    writes.push(this.#table.put(after));
    if (!differ(before, after)) return;
    effects.push({
      productId: this.#productId,
      dates: [...before.current, ...after.current],
      read: () => after,
    });
  }
}

/** Most holdings are one review that no change to the product concerns. */
function isUntouched({ current: [review], versions }: Holding, changes: ProductChanges): boolean {
  if (versions.length !== 1 || versions[0] !== review) return false;
  return !changes.voids(review) && !changes.moved(review) && changes.deletionsAfter(review).length === 0;
}

const keyOf = (change: Change) => (change.type === 'marker' ? change.contentKey : undefined);

function differ({ current: before }: Holding, { current: after }: Holding): boolean {
  return before.length !== after.length || before.some((review, index) => !saySame(review, after[index]));
}

function isSameList<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function without<Item>(items: Item[], others: Item[]): Item[] {
  const left = new Set(others);
  return items.filter((item) => !left.has(item));
}

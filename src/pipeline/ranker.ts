import { firstValueFrom, race, timer } from 'rxjs';
import type { Alert } from '../messages/alert.ts';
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
import type { Output, Product } from './product.ts';
import { Residents, type Summons } from './residents.ts';
import type { RankerSettings } from './settings.ts';
import { NO_STORED_THEMES, type StoredThemes, themesOf } from './stored-themes.ts';
import { followEdits, takeOver } from './takeover.ts';

/** What the rankers of one process share. */
export interface RankerContext {
  settings: RankerSettings;
  cache: ProductCache<Product>;
  pacer: Pacer;
  monitor: Monitor;
  now: () => number;
  /** The input ends before any refresh, and nobody subscribes: no alert is held, and no trend published. */
  finite?: boolean;
  /** Further writes to commit together with the alerts that are announced. */
  writesFor?: (alerts: Alert[]) => Write[];
}

/** How long one turn of refreshing may keep input waiting. */
const TURN_MS = 30;

/** A partition's only writer: it applies opinions as they come, and refreshes products in between. */
export class Ranker {
  readonly #partition: Omit<Partition, 'batches'>;
  readonly #context: RankerContext;
  readonly #debts: Debts;
  readonly #residents: Residents;
  #storedThemes = NO_STORED_THEMES;
  #recovering: boolean;
  #lastStep: Promise<unknown>;

  constructor(partition: Omit<Partition, 'batches'>, context: RankerContext) {
    this.#partition = partition;
    this.#context = context;
    this.#debts = new Debts((change) => this.#countWaiting(change));
    this.#residents = new Residents(partition.tables, this.#debts, context);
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
    const { monitor, pacer, now, finite } = this.#context;
    return this.#step(async () => {
      pacer.sawLag(lag, now());
      // What is in memory already need not be loaded by one thread when the input has ended.
      if (finite) await this.#residents.welcome(versions);
      const { effects, writes, retired, markers } = await settle(this.#partition.tables, versions);
      for (const { before, after } of effects) {
        for (const change of [before, after.heading]) {
          if (change?.type !== 'opinions') continue;
          writes.push(...this.#debts.incur(change.productId, finite ? undefined : dayOf(change), now()));
        }
      }
      await this.#partition.commit({ writes, position, retired, markers, deadLetters });
      this.#residents.apply(effects.map(({ after }) => after));
      if (caughtUp) this.#recovering = false;
      monitor.applied?.(versions.length);
      monitor.rejected?.(deadLetters);
    });
  }

  /** Takes on the stored taxonomy's themes, and owes a refresh to the products whose taxonomy has changed. */
  define(stored: StoredThemes): Promise<void> {
    return this.#step(async () => {
      this.#storedThemes = stored;
      const writes = await followEdits(this.#partition.tables, stored, this.#debts, this.#context.now());
      if (writes.length > 0) await this.#partition.commit({ writes });
    });
  }

  /** Refreshes the longest-waiting products that are due, for one turn, and gives what was published. */
  async refreshDue(): Promise<Publication[]> {
    const { pacer, now } = this.#context;
    const products = this.owes ? pacer.takeTurn(now()) : 0;
    if (products === 0) return [];
    const started = performance.now();
    // Small products load within the turn; a huge one keeps loading while the others go ahead.
    await withinTurn(this.#residents.summon(products, now()));
    pacer.spent(performance.now() - started, now());
    return this.#step(() => this.#refreshSummoned());
  }

  commitWrites(writes: Write[]): Promise<void> {
    return this.#step(() => this.#partition.commit({ writes }));
  }

  close(): void {
    this.#residents.close();
    this.#countWaiting(-this.#debts.size);
  }

  #countWaiting(change: number): void {
    this.#context.pacer.waiting += change;
    this.#context.monitor.waiting?.(change);
  }

  /** Steps run one at a time, and none runs after one has failed. */
  #step<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastStep.then(work);
    this.#lastStep = result;
    return result;
  }

  async #refreshSummoned(): Promise<Publication[]> {
    const visits: Visit[] = [];
    try {
      const { writes, publications } = this.#takeTurn(visits);
      if (writes.length > 0) await this.#partition.commit({ writes, publications });
      return publications;
    } finally {
      // A huge product's trends weigh as much as its reviews, so the next one loads only when they have left.
      for (const visit of visits) visit.leave();
    }
  }

  #takeTurn(visits: Visit[]): Output {
    const { monitor, pacer, now, writesFor } = this.#context;
    const outputs: Output[] = [];
    const started = performance.now();
    for (const summons of this.#residents.ready()) {
      if (summons.visit) visits.push(summons.visit);
      try {
        outputs.push(this.#refresh(summons));
      } catch (error) {
        if (!monitor.failed) throw error;
        // The debt stays in the store, for the partition's next owner.
        this.#debts.payDetails(summons.productId);
        this.#residents.drop(summons.productId);
        monitor.failed(summons.productId, error);
      }
      if (performance.now() - started > TURN_MS) break;
    }
    pacer.spent(performance.now() - started, now());
    const publications = outputs.flatMap((output) => output.publications);
    const writes = outputs
      .flatMap((output) => output.writes)
      .concat(writesFor?.(publications.filter((message) => message.type === 'alert')) ?? []);
    return { writes, publications };
  }

  #refresh({ productId, product, oldest }: Summons): Output {
    const { monitor, pacer, now, finite, settings } = this.#context;
    product.define(themesOf(productId, settings.themes, this.#storedThemes));
    const output: Output = { writes: [], publications: [] };
    let started = performance.now();
    const staleSince = this.#debts.payRanking(productId);
    if (staleSince !== undefined) {
      product.rerank(output);
      pacer.sawRanking(Math.max(staleSince, product.restsUntil), now());
      monitor.refreshed?.({ rankingMs: performance.now() - started, stalenessMs: now() - staleSince });
    }
    const fromBacklog = pacer.isFromBacklog(staleSince ?? Infinity);
    const mayTrail = product.detailsMayTrail && !fromBacklog;
    if (!mayTrail || !pacer.hurries(now()) || (oldest && pacer.hasTimeForDetails(now()))) {
      const detailsStarted = performance.now();
      const { days, writes } = this.#debts.payDetails(productId);
      const { held, themesMs } = product.detail(output, days, now(), !finite);
      // Themes have a rest of their own, which holds no ranking back.
      started += themesMs;
      output.writes = output.writes.concat(
        writes,
        held ? this.#debts.incur(productId, undefined, now()) : [],
      );
      pacer.spentOnDetails(performance.now() - detailsStarted, now());
    }
    // What a backlog's refresh cost says nothing of the next one, and the pacer has charged for it.
    const cost = fromBacklog ? 0 : performance.now() - started;
    if (output.writes.length > 0) product.restsUntil = now() + restAfter(cost);
    if (finite) this.#residents.drop(productId);
    else this.#residents.keep(productId, product);
    return output;
  }
}

function withinTurn(work: Promise<unknown>): Promise<unknown> {
  return firstValueFrom(race(work, timer(TURN_MS)));
}

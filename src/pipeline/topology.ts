/**
 * The whole dataflow.
 *
 *   reviews ─▶ admit ▸ analyze ─▶ opinions ─▶ decode ▸ apply ▸ refresh ─▶ rankings, themes, summaries, trends,
 *                └───────┴─▶ dead letters ◀─────┘                         alerts ─▶ deliver ─▶ webhooks
 */
import {
  catchError,
  concat,
  concatMap,
  defer,
  EMPTY,
  finalize,
  ignoreElements,
  last,
  lastValueFrom,
  merge,
  mergeMap,
  mergeWith,
  type Observable,
  pipe,
  share,
  take,
  takeUntil,
} from 'rxjs';
import { versionOf } from '../messages/change.ts';
import type { Submission } from '../messages/review.ts';
import { MemoryStore } from '../store/memory.ts';
import type { Store, Write } from '../store/store.ts';
import { admitRecords, admitSubmissions } from './admit.ts';
import { analyzeEntries } from './analyze.ts';
import type { AnalyzerPool } from './analyzer-pool.ts';
import { decodeChanges } from './decode.ts';
import { gathered } from './gather.ts';
import { ProductMemory } from './loaded-products.ts';
import type { Monitor } from './monitor.ts';
import { paced } from './paced.ts';
import { OwnershipLost, type Partition, type Runtime } from './ports.ts';
import { Ranker, type RankerContext } from './ranker.ts';
import { refreshWhileOwed } from './refresh.ts';
import { RefreshBudget } from './schedule.ts';
import type { RankerSettings } from './settings.ts';
import { followStoredThemes } from './stored-themes.ts';

type Analyzers = Pick<AnalyzerPool, 'analyze' | 'batchesInFlight'>;

/** The analyzer's role: stateless and CPU-bound. It completes once the runtime has stopped. */
export function analyzerRole(runtime: Runtime, analyzer: Analyzers, monitor: Monitor): Observable<never> {
  const gathering = gathered(analyzer);
  return runtime.feeds().pipe(
    mergeMap((feed) => {
      const stages = pipe(
        admitRecords(),
        analyzeEntries(gathering),
        concatMap(async (analyzed) => {
          await feed.forward(analyzed);
          monitor.analyzed?.(analyzed.changes.length);
          monitor.rejected?.(analyzed.deadLetters);
        }),
      );
      return paced(feed.batches, stages, analyzer.batchesInFlight);
    }),
    ignoreElements(),
  );
}

/** Work that goes on for as long as a partition is owned, beside its stages. */
export type Companion = (
  partition: Pick<Partition, 'tables'> & { commit: (writes: Write[]) => Promise<void> },
) => Observable<never>;

/** The ranker's role: state per product. It completes once the runtime has stopped. */
export function rankerRole(
  runtime: Runtime,
  context: RankerContext,
  companion?: Companion,
): Observable<never> {
  const storedThemes = followStoredThemes(runtime.taxonomy);
  return runtime.partitions().pipe(
    mergeMap((partition) => {
      const ranker = new Ranker(partition, context);
      const stages = pipe(
        decodeChanges(),
        concatMap((batch) => ranker.apply(batch)),
      );
      const defined = storedThemes.pipe(
        concatMap((stored) => ranker.define(stored)),
        share(),
      );
      // Nothing is published before the stored themes are known.
      const applied = concat(defined.pipe(take(1)), paced(partition.batches, stages, 1)).pipe(share());
      const owned = { tables: partition.tables, commit: (writes: Write[]) => ranker.commitWrites(writes) };
      const work = merge(applied, defined).pipe(
        refreshWhileOwed(ranker),
        mergeWith(companion?.(owned) ?? EMPTY),
        takeUntil(applied.pipe(last())),
        context.webhooks?.deliver(owned.tables, owned.commit) ?? ignoreElements(),
      );
      return concat(
        work,
        defer(() => ranker.settled()),
      ).pipe(
        catchError((error) => {
          if (error instanceof OwnershipLost) return EMPTY;
          throw error;
        }),
        finalize(() => ranker.close()),
      );
    }),
    ignoreElements(),
  );
}

/** A ranker on a store of its own, which lasts only as long as the process. */
export function rankerInMemory(
  settings: RankerSettings,
  monitor: Monitor,
  input: 'finite' | 'live',
): { ranker: Ranker; store: Store } {
  const store = new MemoryStore();
  const ranker = new Ranker(
    { tables: store, commit: async ({ writes }) => store.write(writes) },
    {
      settings,
      monitor,
      now: Date.now,
      budget: new RefreshBudget(),
      memory: new ProductMemory(),
      finite: input === 'finite',
    },
  );
  return { ranker, store };
}

/** Both roles over a finite input. Each product is refreshed once, at the end, into a store in memory. */
export async function runToEnd(
  submissions: AsyncIterable<readonly Submission[]>,
  analyzer: Analyzers,
  settings: RankerSettings,
  monitor: Monitor,
): Promise<Store> {
  const { ranker, store } = rankerInMemory(settings, monitor, 'finite');
  const stages = pipe(
    admitSubmissions(Date.now()),
    analyzeEntries(analyzer),
    concatMap(({ changes, ...batch }) =>
      ranker.apply({ ...batch, versions: changes.map(versionOf), lag: 0 }),
    ),
  );
  await lastValueFrom(paced(submissions, stages, analyzer.batchesInFlight), { defaultValue: undefined });
  while (ranker.owes) await ranker.refreshDue();
  return store;
}

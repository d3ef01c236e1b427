/**
 * The whole dataflow.
 *
 *   sources ─▶ reviews ─▶ admit ▸ analyze ─▶ opinions ─▶ decode ▸ apply ▸ refresh ─▶ rankings, themes, summaries, trends,
 *                           └───────┴─▶ dead letters ◀─────┘                         alerts ─▶ deliver ─▶ webhooks
 */
import {
  catchError,
  concat,
  concatMap,
  defer,
  distinctUntilChanged,
  EMPTY,
  exhaustMap,
  finalize,
  ignoreElements,
  last,
  lastValueFrom,
  map,
  merge,
  mergeMap,
  mergeWith,
  type Observable,
  pipe,
  share,
  switchMap,
  take,
  takeUntil,
  timer,
} from 'rxjs';
import { queueDigests } from '../delivery/digests.ts';
import { inOneShape } from '../interpret/one-shape.ts';
import { SWEEP_MS } from '../ledger/settlement.ts';
import { type Change, versionOf } from '../messages/change.ts';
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
import { type Polling, pollSources } from './poll-sources.ts';
import { OwnershipLost, type Runtime } from './ports.ts';
import { Ranker, type RankerContext } from './ranker.ts';
import { refreshWhileOwed, waking } from './refresh.ts';
import { retag } from './retag.ts';
import { RefreshBudget } from './schedule.ts';
import type { RankerSettings } from './settings.ts';
import { followTaxonomies, NO_TAXONOMIES } from './taxonomies.ts';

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

/** The ranker's role: state per product. It completes once the runtime has stopped. */
export function rankerRole(runtime: Runtime, context: RankerContext, polling?: Polling): Observable<never> {
  const taxonomies = followTaxonomies(runtime.taxonomy);
  return runtime.partitions().pipe(
    mergeMap((partition) => {
      const ranker = new Ranker(partition, context);
      const stages = pipe(
        decodeChanges(),
        concatMap((batch) => ranker.apply(batch)),
      );
      const defined = taxonomies.pipe(
        concatMap((stored) => ranker.define(stored)),
        share(),
      );
      // Nothing is published before the stored taxonomies are known.
      const applied = concat(defined.pipe(take(1)), paced(partition.batches, stages, 1)).pipe(share());
      const owned = { tables: partition.tables, commit: (writes: Write[]) => ranker.commitWrites(writes) };
      const retagging = taxonomies.pipe(
        map(({ analyzer }) => analyzer?.fingerprint),
        distinctUntilChanged(),
        switchMap((fingerprint) =>
          fingerprint ? retag(runtime, partition.tables, fingerprint, context.monitor) : EMPTY,
        ),
      );
      // While input waits, an undo may be among it, so only the sweeps that cannot wait are done.
      const swept = timer(0, SWEEP_MS).pipe(
        exhaustMap(async () =>
          ranker.sweep((await runtime.backlog().catch(() => 1)) > 0 ? 0 : context.now()),
        ),
      );
      const work = merge(applied, defined, swept, waking(ranker, context.now)).pipe(
        refreshWhileOwed(ranker),
        mergeWith(
          retagging,
          context.digests ? queueDigests(owned.tables, owned.commit, context.digests) : EMPTY,
          polling ? pollSources({ ...partition, ...owned }, runtime, polling) : EMPTY,
        ),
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

/** For a store that keeps the objects that it is given. */
export const keptInMemory = (change: Change) =>
  versionOf(change.type === 'opinions' ? inOneShape(change) : change);

/** A ranker on a store of its own, which lasts only as long as the process. */
export function rankerInMemory(
  settings: RankerSettings,
  monitor: Monitor,
  input: 'finite' | 'live',
): { ranker: Ranker; store: Store; budget: RefreshBudget } {
  const [store, budget] = [new MemoryStore(), new RefreshBudget()];
  const ranker = new Ranker(
    { tables: store, commit: async ({ writes }) => store.write(writes) },
    {
      settings,
      monitor,
      now: Date.now,
      budget,
      memory: new ProductMemory(),
      finite: input === 'finite',
    },
  );
  return { ranker, store, budget };
}

/** Both roles over a finite input. Each product is refreshed once, at the end, into a store in memory. */
export async function runToEnd(
  submissions: AsyncIterable<readonly Submission[]>,
  analyzer: Analyzers,
  settings: RankerSettings,
  monitor: Monitor,
): Promise<Store> {
  const { ranker, store } = rankerInMemory(settings, monitor, 'finite');
  await ranker.define(NO_TAXONOMIES);
  const stages = pipe(
    admitSubmissions(Date.now()),
    analyzeEntries(analyzer),
    concatMap(({ changes, ...batch }) =>
      ranker.apply({ ...batch, versions: changes.map(keptInMemory), lag: 0 }),
    ),
  );
  await lastValueFrom(paced(submissions, stages, analyzer.batchesInFlight), { defaultValue: undefined });
  while (ranker.owes) await ranker.refreshDue();
  return store;
}

/**
 * The stages, and how they are joined. A runtime supplies the logs and the store.
 *
 *   poll ──┐
 *   retag ─┴▶ reviews ─▶ admit ▸ analyze ▸ forward ─▶ opinions ─▶ decode ▸ apply ─┬▶ refresh ─┬▶ deliver
 *                                                                 taxonomy edits ─┤  digests ─┘
 *                                                                    sweep, wake ─┘
 *
 * Refresh publishes rankings, themes, summaries, trends and alerts. What a stage cannot use goes to dead letters.
 */
import {
  concat,
  EMPTY,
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
  take,
  takeUntil,
} from 'rxjs';
import { queueDigests } from '../delivery/digests.ts';
import type { Submission } from '../messages/review.ts';
import type { Store, Write } from '../store/store.ts';
import { admitRecords, admitSubmissions } from './admit.ts';
import { analyzeEntries } from './analyze.ts';
import type { AnalyzerPool } from './analyzer-pool.ts';
import { applyChanges, applyTaxonomies } from './apply.ts';
import { closeAtEnd } from './closing.ts';
import { decodeChanges } from './decode.ts';
import { forwardOpinions } from './forward.ts';
import { gathered } from './gather.ts';
import { keptInMemory, rankerInMemory } from './in-memory.ts';
import type { Monitor } from './monitor.ts';
import { paced } from './paced.ts';
import { type Polling, pollSources } from './poll-sources.ts';
import type { Runtime } from './ports.ts';
import { Ranker, type RankerContext } from './ranker.ts';
import { refreshWhilePending } from './refresh.ts';
import { retagForLatestAnalyzer } from './retag.ts';
import type { RankerSettings } from './settings.ts';
import { followTaxonomies, NO_TAXONOMIES } from './taxonomies.ts';
import { sweepWhenDue, wakeWhenDue } from './timers.ts';

type Analyzers = Pick<AnalyzerPool, 'analyze' | 'batchesInFlight'>;

/** The analyzer's role: stateless and CPU-bound. It completes once the runtime has stopped. */
export function analyzerRole(runtime: Runtime, analyzer: Analyzers, monitor: Monitor): Observable<never> {
  const gathering = gathered(analyzer);
  return runtime.feeds().pipe(
    mergeMap((feed) => {
      const stages = pipe(admitRecords(), analyzeEntries(gathering), forwardOpinions(feed, monitor));
      return paced(feed.batches, stages, analyzer.batchesInFlight);
    }),
    ignoreElements(),
  );
}

/** The ranker's role: state per product. It completes once the runtime has stopped. */
export function rankerRole(runtime: Runtime, context: RankerContext, polling?: Polling): Observable<never> {
  const { monitor, now, digests, webhooks } = context;
  const taxonomies = followTaxonomies(runtime.taxonomy);
  return runtime.partitions().pipe(
    mergeMap((partition) => {
      const ranker = new Ranker(partition, context);
      const { tables, owns } = partition;
      const commit = (writes: Write[]) => ranker.commitWrites(writes);

      const edits = taxonomies.pipe(applyTaxonomies(ranker), share());
      const opinions = paced(partition.batches, pipe(decodeChanges(), applyChanges(ranker)), 1);
      // No opinion is applied before the stored taxonomies are known.
      const applied = concat(edits.pipe(take(1)), opinions).pipe(share());

      return merge(applied, edits, sweepWhenDue(ranker, runtime, now), wakeWhenDue(ranker, now)).pipe(
        refreshWhilePending(ranker),
        mergeWith(
          taxonomies.pipe(retagForLatestAnalyzer(runtime, tables, monitor)),
          digests ? queueDigests(tables, commit, digests) : EMPTY,
          polling ? pollSources({ tables, owns, commit }, runtime, polling) : EMPTY,
        ),
        takeUntil(applied.pipe(last())),
        webhooks?.deliver(tables, commit) ?? ignoreElements(),
        closeAtEnd(ranker),
      );
    }),
    ignoreElements(),
  );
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
    map(({ changes, ...batch }) => ({ ...batch, versions: changes.map(keptInMemory), lag: 0 })),
    applyChanges(ranker),
  );
  await lastValueFrom(paced(submissions, stages, analyzer.batchesInFlight), { defaultValue: undefined });
  while (ranker.hasPending) await ranker.refreshDue();
  return store;
}

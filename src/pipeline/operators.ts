import {
  concatMap,
  concatWith,
  connect,
  defer,
  filter,
  finalize,
  last,
  map,
  merge,
  mergeAll,
  type OperatorFunction,
  takeUntil,
} from 'rxjs';
import { loadInterpretation } from '../interpret/alone.ts';
import type { Change } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import type { IncomingReview } from '../messages/incoming.ts';
import type { Publication } from '../messages/publication.ts';
import { analyzeEntries } from './analyze.ts';
import { AnalyzerPool, type PoolOptions } from './analyzer-pool.ts';
import { admitReviews, inBatches } from './batches.ts';
import { keptInMemory, rankerInMemory } from './in-memory.ts';
import { refreshWhilePending } from './refresh.ts';
import { loadRankerSettings, type RankerOptions, rankerSettings, type TaxonomyOption } from './settings.ts';
import { wakeWhenDue } from './timers.ts';

const BACKLOG_WITHIN_MS = 3000;

/** The language stages together, on several threads: reviews in; opinions, deletion markers and dead letters out. */
export function tagReviews(
  options: PoolOptions & TaxonomyOption = {},
): OperatorFunction<IncomingReview, Change | DeadLetter> {
  return (reviews) =>
    defer(() => {
      const analyzer = new AnalyzerPool('job', options);
      let loaded: ReturnType<typeof loadInterpretation> | undefined;
      return reviews.pipe(
        admitReviews(),
        analyzeEntries(analyzer),
        concatMap(async ({ changes, deadLetters }) => {
          loaded ??= loadInterpretation(options.taxonomy);
          const interpret = await loaded;
          return [
            ...deadLetters,
            ...changes.map((change) => (change.type === 'opinions' ? interpret(change) : change)),
          ];
        }),
        mergeAll(),
        finalize(() => void analyzer.close()),
      );
    });
}

/** The ranker, with its state in memory. It publishes as products change, and passes dead letters on. */
export function rankOpinions(
  options: RankerOptions = {},
): OperatorFunction<Change | DeadLetter, Publication | DeadLetter> {
  return connect((input) => {
    // The input may be hot, so it is subscribed to at once, and waits for the taxonomy in a queue.
    const settings = rankerSettings(options);
    const { ranker, budget } = rankerInMemory(settings, {}, 'live');
    let recent: { at: number; count: number }[] = [];
    let loaded: Promise<unknown> | undefined;
    const published = input.pipe(
      filter((message) => message.type !== 'dead-letter'),
      // The ranker keeps what it is given, and the caller may go on to change that.
      map((change): Change => JSON.parse(JSON.stringify(change))),
      inBatches(),
      concatMap(async (changes) => {
        loaded ??= loadRankerSettings(options).then((all) => Object.assign(settings, all));
        await loaded;
        // What waits upstream cannot be seen from here, so a fast input is taken for a backlog.
        const now = Date.now();
        recent = recent
          .filter(({ at }) => at > now - BACKLOG_WITHIN_MS)
          .concat({ at: now, count: changes.length });
        const lag = recent.reduce((sum, { count }) => sum + count, 0);
        return ranker.apply({ versions: changes.map(keptInMemory), deadLetters: [], position: '', lag });
      }),
      connect((applied) =>
        merge(applied, wakeWhenDue(ranker, Date.now).pipe(takeUntil(applied.pipe(last(null, null))))),
      ),
      // Once the input has ended, its history is whole.
      concatWith(
        defer(async () => {
          const heldUntil = Date.now() + settings.backfillPause * 1000;
          settings.backfillPause = 0;
          budget.endBacklog();
          await ranker.wake(heldUntil);
        }),
      ),
      refreshWhilePending(ranker),
      mergeAll(),
    );
    return merge(published, input.pipe(filter((message) => message.type === 'dead-letter')));
  });
}

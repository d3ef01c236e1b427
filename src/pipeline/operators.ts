import {
  bufferTime,
  concatMap,
  connect,
  defer,
  filter,
  finalize,
  map,
  merge,
  mergeAll,
  type OperatorFunction,
} from 'rxjs';
import { type Change, versionOf } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { accept, type IncomingReview } from '../messages/incoming.ts';
import type { Publication } from '../messages/publication.ts';
import { admitRecords } from './admit.ts';
import { analyzeEntries } from './analyze.ts';
import { AnalyzerPool, type PoolOptions } from './analyzer-pool.ts';
import { refreshWhileOwed } from './refresh.ts';
import { loadRankerSettings, type RankerOptions, rankerSettings } from './settings.ts';
import { rankerInMemory } from './topology.ts';

const BATCH_MS = 20;
const BATCH_SIZE = 256;

function inBatches<Item>(): OperatorFunction<Item, Item[]> {
  return (items) =>
    items.pipe(
      bufferTime(BATCH_MS, null, BATCH_SIZE),
      filter((batch) => batch.length > 0),
    );
}

/** A review as a log would carry it. One that JSON cannot hold, such as one with a cycle, keeps its known fields. */
function jsonOf(review: unknown): string {
  try {
    return JSON.stringify(review ?? null);
  } catch {
    return JSON.stringify(accept(review).submission ?? null);
  }
}

/** The language stages: reviews in; opinions, deletion markers and dead letters out. */
export function tagReviews(options: PoolOptions = {}): OperatorFunction<IncomingReview, Change | DeadLetter> {
  return (reviews) =>
    defer(() => {
      const analyzer = new AnalyzerPool('job', options);
      return reviews.pipe(
        map((review, offset) => ({
          value: jsonOf(review),
          origin: `review ${offset}`,
          acceptedAt: Date.now(),
          offset,
        })),
        inBatches(),
        map((records) => ({ records, position: '' })),
        admitRecords(),
        analyzeEntries(analyzer),
        concatMap(({ changes, deadLetters }) => [...deadLetters, ...changes]),
        finalize(() => void analyzer.close()),
      );
    });
}

/** The ranker, with its state in memory. It publishes as products change, and passes dead letters on. */
export function rankOpinions(
  options: RankerOptions = {},
): OperatorFunction<Change | DeadLetter, Publication | DeadLetter> {
  return connect((input) => {
    // The input may be hot, so it is subscribed to at once, and waits for the defined themes in a queue.
    const settings = rankerSettings(options);
    const { ranker } = rankerInMemory(settings, {}, 'live');
    let loaded: Promise<unknown> | undefined;
    const published = input.pipe(
      filter((message) => message.type !== 'dead-letter'),
      // The ranker keeps what it is given, and the caller may go on to change that.
      map((change): Change => JSON.parse(JSON.stringify(change))),
      inBatches(),
      concatMap(async (changes) => {
        loaded ??= loadRankerSettings(options).then((all) => Object.assign(settings, all));
        await loaded;
        return ranker.apply({ versions: changes.map(versionOf), deadLetters: [], position: '', lag: 0 });
      }),
      refreshWhileOwed(ranker),
      mergeAll(),
    );
    return merge(published, input.pipe(filter((message) => message.type === 'dead-letter')));
  });
}

import { concatMap, type OperatorFunction } from 'rxjs';
import type { Analyzed } from './analyze.ts';
import type { Monitor } from './monitor.ts';
import type { ReviewFeed } from './ports.ts';

/** Writes each batch's opinions and dead letters to their logs, and emits once they are there. */
export function forwardOpinions(feed: ReviewFeed, monitor: Monitor): OperatorFunction<Analyzed, void> {
  return concatMap(async (analyzed) => {
    await feed.forward(analyzed);
    monitor.analyzed?.(analyzed.changes.length);
    monitor.rejected?.(analyzed.deadLetters);
  });
}

import {
  asyncScheduler,
  concatMap,
  defer,
  exhaustMap,
  filter,
  type OperatorFunction,
  pipe,
  repeat,
  type SchedulerLike,
  takeWhile,
  tap,
  timer,
} from 'rxjs';
import type { Publication } from '../messages/publication.ts';
import type { Ranker } from './ranker.ts';

const TICK_MS = 25;

/** After each applied batch, takes turns of refreshing until none is pending. */
export function refreshWhilePending(
  ranker: Pick<Ranker, 'hasPending' | 'refreshDue'>,
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<unknown, Publication[]> {
  return pipe(
    filter(() => ranker.hasPending),
    exhaustMap(() => {
      let pause = TICK_MS;
      return defer(() => timer(pause, scheduler)).pipe(
        concatMap(() => ranker.refreshDue()),
        tap((publications) => {
          pause = publications.length > 0 ? 0 : TICK_MS;
        }),
        repeat(),
        takeWhile(() => ranker.hasPending, true),
      );
    }),
  );
}

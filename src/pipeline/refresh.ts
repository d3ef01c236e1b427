import {
  asyncScheduler,
  concatMap,
  defer,
  exhaustMap,
  filter,
  interval,
  type Observable,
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
const WAKE_MS = 1000;

/** Emits after each look at the clock. */
export function waking(ranker: Pick<Ranker, 'wake'>, now: () => number): Observable<unknown> {
  return interval(WAKE_MS).pipe(tap(() => ranker.wake(now())));
}

/** After each applied batch, takes turns of refreshing until nothing is owed. */
export function refreshWhileOwed(
  ranker: Pick<Ranker, 'owes' | 'refreshDue'>,
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<unknown, Publication[]> {
  return pipe(
    filter(() => ranker.owes),
    exhaustMap(() => {
      let pause = TICK_MS;
      return defer(() => timer(pause, scheduler)).pipe(
        concatMap(() => ranker.refreshDue()),
        tap((publications) => {
          pause = publications.length > 0 ? 0 : TICK_MS;
        }),
        repeat(),
        takeWhile(() => ranker.owes, true),
      );
    }),
  );
}

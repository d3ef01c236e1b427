/** What a ranker does by the clock. Each emits when it may have left a refresh pending. */
import { exhaustMap, interval, type Observable, timer } from 'rxjs';
import { SWEEP_MS } from '../ledger/settlement.ts';
import type { Runtime } from './ports.ts';
import type { Ranker } from './ranker.ts';

const WAKE_MS = 1000;

/** Asks for the refreshes that alerts need though no review changes. */
export function wakeWhenDue(ranker: Ranker, now: () => number): Observable<unknown> {
  return interval(WAKE_MS).pipe(exhaustMap(() => ranker.wake(now())));
}

/** Has the ledger drop what it kept for an undo, once it is too late for that. */
export function sweepWhenDue(
  ranker: Ranker,
  log: Pick<Runtime, 'backlog'>,
  now: () => number,
): Observable<unknown> {
  return timer(0, SWEEP_MS).pipe(
    exhaustMap(async () => {
      // While input waits, an undo may be among it, so only the sweeps that cannot wait are done.
      const isInputWaiting = (await log.backlog().catch(() => 1)) > 0;
      await ranker.sweep(isInputWaiting ? 0 : now());
    }),
  );
}

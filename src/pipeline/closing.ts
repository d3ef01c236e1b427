import {
  catchError,
  concatWith,
  defer,
  EMPTY,
  finalize,
  type OperatorFunction,
  pipe,
  throwError,
} from 'rxjs';
import { OwnershipLost } from './ports.ts';
import type { Ranker } from './ranker.ts';

/** When a partition's work ends, lets the ranker finish its step and closes it. Losing the partition is no failure. */
export function closeAtEnd(ranker: Ranker): OperatorFunction<never, void> {
  return pipe(
    concatWith(defer(() => ranker.settled())),
    catchError((error) => (error instanceof OwnershipLost ? EMPTY : throwError(() => error))),
    finalize(() => ranker.close()),
  );
}

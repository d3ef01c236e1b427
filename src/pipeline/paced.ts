import {
  concatMap,
  defer,
  finalize,
  map,
  merge,
  type Observable,
  type OperatorFunction,
  range,
  Subject,
  takeWhile,
  tap,
} from 'rxjs';

/**
 * Backpressure, which RxJS lacks: pulls from `source` only while fewer than `inFlight` items are inside
 * `stages`, which must emit once for each.
 */
export function paced<In, Out>(
  source: AsyncIterable<In>,
  stages: OperatorFunction<In, Out>,
  inFlight: number,
): Observable<Out> {
  return defer(() => {
    const iterator = source[Symbol.asyncIterator]();
    const freed = new Subject<void>();
    return merge(freed, range(0, inFlight)).pipe(
      concatMap(() => iterator.next()),
      takeWhile((result): result is IteratorYieldResult<In> => !result.done),
      map((result) => result.value),
      stages,
      tap(() => freed.next()),
      finalize(() => void iterator.return?.()),
    );
  });
}

import { concatAll, map, type OperatorFunction, pipe } from 'rxjs';

/** Starts the work on each item at once, and emits the results in the order of the items. */
export function mapInOrder<In, Out>(work: (item: In) => Promise<Out>): OperatorFunction<In, Out> {
  return pipe(
    map((item) => {
      const result = work(item);
      // A failure waits for its turn; until then it must not count as unhandled.
      result.catch(() => {});
      return result;
    }),
    concatAll(),
  );
}

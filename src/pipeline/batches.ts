import { bufferTime, filter, map, type OperatorFunction, pipe } from 'rxjs';
import { accept, type IncomingReview } from '../messages/incoming.ts';
import { type Admitted, admitRecords } from './admit.ts';

const BATCH_MS = 20;
const BATCH_SIZE = 256;

export function inBatches<Item>(): OperatorFunction<Item, Item[]> {
  return pipe(
    bufferTime(BATCH_MS, null, BATCH_SIZE),
    filter((batch) => batch.length > 0),
  );
}

/** Checks and stamps a program's own reviews, as if a log had accepted each when it came. */
export function admitReviews(): OperatorFunction<IncomingReview, Admitted> {
  return pipe(
    map((review, offset) => ({
      value: jsonOf(review),
      origin: `review ${offset}`,
      acceptedAt: Date.now(),
      offset,
    })),
    inBatches(),
    map((records) => ({ records, position: '' })),
    admitRecords(),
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

import { map, type OperatorFunction } from 'rxjs';
import { type Stamp, stampOf, withoutDatesFarAhead } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { acceptJson } from '../messages/incoming.ts';
import type { Submission } from '../messages/review.ts';
import { deadLetter } from './dead-letter.ts';
import type { Entry, ReviewRecord } from './ports.ts';

export interface Admitted {
  entries: (Required<Entry> & { origin: string })[];
  deadLetters: DeadLetter[];
  position: string;
}

/** Checks and stamps what the reviews log holds, which anyone's producer may have written. */
export function admitRecords(): OperatorFunction<{ records: ReviewRecord[]; position: string }, Admitted> {
  return map(({ records, position }) => {
    const admitted: Admitted = { entries: [], deadLetters: [], position };
    for (const record of records) {
      const accepted = record.accepted ?? [acceptJson(record.value, { isHeld: record.stamp !== undefined })];
      for (const { submission, cause } of accepted) {
        if (submission) {
          const stamp = record.stamp ?? stampOf(submission, record.acceptedAt, record.offset);
          admitted.entries.push(entryOf(submission, stamp, record.origin));
        } else {
          admitted.deadLetters.push(deadLetter('analyzer', record, cause));
        }
      }
    }
    return admitted;
  });
}

/** Stamps a finite input as a log would that accepted all of it at `now`. */
export function admitSubmissions(now: number): OperatorFunction<readonly Submission[], Admitted> {
  let offset = 0;
  return map((submissions) => ({
    entries: submissions.map((submission) =>
      entryOf(submission, stampOf(submission, now, ++offset), `review ${offset}`),
    ),
    deadLetters: [],
    position: String(offset),
  }));
}

function entryOf(submission: Submission, stamp: Stamp, origin: string): Admitted['entries'][number] {
  return { submission: withoutDatesFarAhead(submission, stamp[1]), stamp, origin };
}

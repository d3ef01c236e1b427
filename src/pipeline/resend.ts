import { stampOf } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { RecordReader } from './database/records.ts';
import type { RowOptions } from './database/row.ts';
import type { Entry } from './ports.ts';

/**
 * Submits dead letters again, each stamped as when it first arrived, so that it cannot undo a later edit or
 * deletion. Given `corrections`, values by origin, it sends only those. `rowsAt` says how to read the
 * letters from a topic of the user's own. Gives the number sent.
 */
export async function resendDeadLetters(
  pages: AsyncIterable<DeadLetter[]>,
  submit: (entries: Entry[]) => Promise<void>,
  corrections: ReadonlyMap<string, string> | undefined,
  onUnusable: (origin: string, cause: string) => void,
  rowsAt: (origin: string) => RowOptions | undefined = () => undefined,
): Promise<number> {
  const unfound = new Set(corrections?.keys());
  const sent = new Set<string>();
  for await (const page of pages) {
    const entries: Entry[] = [];
    for (const letter of page) {
      const arrival = letter.stamp;
      const value = corrections ? corrections.get(letter.origin) : letter.value;
      if (value === undefined) continue;
      unfound.delete(letter.origin);
      const { accepted } = new RecordReader(rowsAt(letter.origin)).read(Buffer.from(value));
      for (const { submission, cause } of accepted) {
        if (!submission) {
          onUnusable(letter.origin, cause);
          continue;
        }
        // A review that failed again after an earlier re-send has a second letter with the same arrival.
        const identity = JSON.stringify([submission.productId, ...(arrival?.slice(1) ?? [letter.origin])]);
        if (sent.has(identity)) continue;
        sent.add(identity);
        const [, acceptedAt, offset] = arrival ?? [0, Date.parse(letter.at), 0];
        entries.push({ submission, stamp: stampOf(submission, acceptedAt, offset) });
      }
    }
    await submit(entries);
  }
  for (const origin of unfound) onUnusable(origin, 'no dead letter has this origin');
  return sent.size;
}

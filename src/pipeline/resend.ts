import { stampOf } from '../messages/change.ts';
import type { DeadLetter } from '../messages/dead-letter.ts';
import { acceptJson } from '../messages/incoming.ts';
import type { Entry } from './ports.ts';

/**
 * Submits dead letters again, each stamped as when it first arrived, so that it cannot undo a later edit or
 * deletion. Given `corrections`, values by origin, it sends only those. Gives the number sent.
 */
export async function resendDeadLetters(
  pages: AsyncIterable<DeadLetter[]>,
  submit: (entries: Entry[]) => Promise<void>,
  corrections: ReadonlyMap<string, string> | undefined,
  onUnusable: (origin: string, cause: string) => void,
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
      const { submission, cause } = acceptJson(value);
      if (!submission) {
        onUnusable(letter.origin, cause);
        continue;
      }
      // A review that failed again after an earlier re-send has a second letter with the same arrival.
      const identity = arrival
        ? JSON.stringify([submission.productId, arrival[1], arrival[2]])
        : letter.origin;
      if (sent.has(identity)) continue;
      sent.add(identity);
      const [, acceptedAt, offset] = arrival ?? [0, Date.parse(letter.at), 0];
      entries.push({ submission, stamp: stampOf(submission, acceptedAt, offset) });
    }
    await submit(entries);
  }
  for (const origin of unfound) onUnusable(origin, 'no dead letter has this origin');
  return sent.size;
}

import { type Stamp, stampOf } from '../../messages/change.ts';
import { DeadLetter } from '../../messages/dead-letter.ts';
import { acceptJson } from '../../messages/incoming.ts';
import type { Entry } from '../../pipeline/ports.ts';
import type { Connections } from './connections.ts';
import { jsonOf, stampOn } from './records.ts';

export interface Kept {
  letter: DeadLetter;
  /** When the log first accepted the message, and where. */
  arrival?: Stamp;
}

/** The dead letters that the topic retains, oldest first. One that a crash or a replay repeated comes once. */
export async function* readDeadLetters({ topics, reader }: Connections): AsyncIterable<Kept[]> {
  const origins = new Set<string>();
  for (const place of topics.places('dead-letters')) {
    for await (const messages of reader.retained(place)) {
      yield messages.flatMap((message) => {
        const letter = DeadLetter.safeParse(jsonOf(message.value)).data;
        if (!letter || origins.has(letter.origin)) return [];
        origins.add(letter.origin);
        return [{ letter, arrival: letter.stamp ?? stampOn(message) }];
      });
    }
  }
}

/**
 * Submits dead letters again, each stamped as when it first arrived, so that it cannot undo a later edit or
 * deletion. Given `corrections`, values by origin, it sends only those. Gives the number sent.
 */
export async function resendDeadLetters(
  connections: Connections,
  corrections: ReadonlyMap<string, string> | undefined,
  onUnusable: (origin: string, cause: string) => void,
): Promise<number> {
  const unfound = new Set(corrections?.keys());
  const sent = new Set<string>();
  for await (const page of readDeadLetters(connections)) {
    const entries: Entry[] = [];
    for (const { letter, arrival } of page) {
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
    await connections.submit(entries);
  }
  for (const origin of unfound) onUnusable(origin, 'no dead letter has this origin');
  return sent.size;
}

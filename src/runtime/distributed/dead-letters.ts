import { DeadLetter } from '../../messages/dead-letter.ts';
import type { Connections } from './connections.ts';
import { jsonOf, stampOn } from './records.ts';

/** The dead letters that the topic retains, oldest first. One that a crash or a replay repeated comes once. */
export async function* readDeadLetters({ topics, reader }: Connections): AsyncIterable<DeadLetter[]> {
  const origins = new Set<string>();
  for (const place of topics.places('dead-letters')) {
    for await (const messages of reader.retained(place)) {
      yield messages.flatMap((message) => {
        const letter = DeadLetter.safeParse(jsonOf(message.value)).data;
        if (!letter || origins.has(letter.origin)) return [];
        origins.add(letter.origin);
        return [{ ...letter, stamp: letter.stamp ?? stampOn(message) }];
      });
    }
  }
}

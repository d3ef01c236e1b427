import type { Version } from '../../messages/change.ts';
import type { ReviewRecord } from '../../pipeline/ports.ts';
import type { Connections } from './connections.ts';
import type { Place } from './kafka/reader.ts';
import { patiently } from './patiently.ts';
import { readChanges, readReview } from './records.ts';

/**
 * The opinions past `applied`, then the reviews that the analyzers have not finished. Where those start is read
 * first, so a review that moves on meanwhile is met twice, and never missed.
 */
export async function* pendingRecords(
  connections: Connections,
  applied: (places: Place[]) => Promise<number[]>,
): AsyncIterable<(ReviewRecord | Version)[]> {
  const { topics, reader } = connections;
  async function* after(places: Place[], starts: number[]) {
    const ends = await reader.offsets(places, 'end');
    for (const [index, place] of places.entries()) {
      const [from, to] = [Math.max(starts[index], 0), ends[index]];
      if (from < to)
        for await (const messages of reader.retained(place, { from, to })) yield { place, messages };
    }
  }
  const [reviews, opinions] = [topics.places('reviews'), topics.places('opinions')];
  const analysed = await committedBy(connections, 'analyzer', reviews);
  for await (const { place, messages } of after(opinions, await applied(opinions)))
    yield readChanges(place, messages).filter((record) => 'heading' in record);
  for await (const { place, messages } of after(reviews, analysed))
    yield messages.map((message) => readReview(place, message));
}

/** A group's coordinator refuses to answer while it loads. */
export function committedBy(
  connections: Connections,
  role: 'analyzer' | 'ranker',
  places: Place[],
): Promise<number[]> {
  const { topics, reader } = connections;
  return patiently(connections, `find where the ${role}s are`, () =>
    reader.committed(topics.group(role), places),
  );
}

import type { Version } from '../../messages/change.ts';
import { RecordReader } from '../../pipeline/database/records.ts';
import type { ReviewRecord } from '../../pipeline/ports.ts';
import type { Connections } from './connections.ts';
import type { Place } from './kafka/reader.ts';
import type { OwnTopic } from './own-topic.ts';
import { patiently } from './patiently.ts';
import { readChanges, readReview } from './records.ts';

/**
 * The opinions past `applied`, then the reviews that the analyzers have not finished. Where those start is read
 * first, so a review that moves on meanwhile is met twice, and never missed.
 */
export async function* pendingRecords(
  connections: Connections,
  applied: (places: Place[]) => Promise<number[]>,
  own?: OwnTopic,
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
  const opinions = topics.places('opinions');
  const reviews = { groupId: topics.group('analyzer'), places: topics.places('reviews'), rows: undefined };
  const inputs = own ? [reviews, own] : [reviews];
  const analysed = await Promise.all(
    inputs.map(({ groupId, places }) => committedBy(connections, groupId, places)),
  );
  for await (const { place, messages } of after(opinions, await applied(opinions)))
    yield readChanges(place, messages).filter((record) => 'heading' in record);
  for (const [index, { places, rows }] of inputs.entries()) {
    const records = new RecordReader(rows);
    for await (const { place, messages } of after(places, analysed[index]))
      yield messages.map((message) => readReview(place, message, records));
  }
}

/** A group's coordinator refuses to answer while it loads. */
export function committedBy(connections: Connections, groupId: string, places: Place[]): Promise<number[]> {
  return patiently(connections, `find where the group ${groupId} is`, () =>
    connections.reader.committed(groupId, places),
  );
}

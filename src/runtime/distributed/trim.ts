import { causeOf } from '../../messages/errors.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import type { Connections } from './connections.ts';

/** Other consumers of the reviews topic have this long to read it. */
const KEPT_MS = 7 * DAY_MS;

/**
 * Removes the reviews that the analyzers have read and that are over a week old, so that Kafka need expire
 * nothing. A topic that its owner has given a retention is left to that.
 */
export async function trimReviews({ kafka, topics, reader, log }: Connections, now: number): Promise<void> {
  if (topics.shape('reviews').expires) return;
  const topic = topics.name('reviews');
  const places = topics.places('reviews');
  const admin = kafka.admin();
  try {
    const [starts, recent, ends] = await Promise.all([
      reader.offsets(places, 'start'),
      reader.offsets(places, now - KEPT_MS),
      reader.offsets(places, 'end'),
    ]);
    const oldUpTo = recent.map((offset, partition) => (offset < 0 ? ends[partition] : offset));
    // A new cluster cannot yet tell of any group, and need not.
    if (oldUpTo.every((offset, partition) => offset <= starts[partition])) return;
    const read = await reader.committed(topics.group('analyzer'), places);
    const partitions = places.flatMap(({ partition }) => {
      const offset = Math.min(read[partition], oldUpTo[partition]);
      return offset > starts[partition] ? [{ partition, offset: String(offset) }] : [];
    });
    if (partitions.length === 0) return;
    await admin.connect();
    // kafkajs finds no leader for a topic that the admin has not yet asked about.
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions });
  } catch (error) {
    const cause = causeOf((error as { partitions?: { error: Error }[] }).partitions?.[0].error ?? error);
    log.warn({ cause }, `Cannot trim ${topic}, so it keeps old reviews. The analyzers need Delete on it`);
  } finally {
    await admin.disconnect();
  }
}

import type { Connections } from './connections.ts';
import type { Outgoing } from './kafka/sender.ts';
import { serialOf } from './records.ts';

const COMPACTED = ['opinions', 'state', 'rankings', 'themes', 'summaries', 'trends'] as const;

/**
 * Kafka compacts a segment only after a later record has closed it, so a partition that falls quiet would
 * keep deleted text for ever. These records close such segments: on a published topic the last message
 * once more, and elsewhere a tombstone for nothing.
 */
export async function nudges({ topics, reader }: Connections, partition: number): Promise<Outgoing[]> {
  const records: Outgoing[] = [];
  for (const topic of COMPACTED) {
    const place = { topic: topics.name(topic), partition };
    const last = await reader.last(place);
    if (!last || last.headers?.nudge || Date.now() - Number(last.timestamp) <= topics.shape(topic).segmentMs)
      continue;
    if (topic === 'opinions' || topic === 'state') {
      records.push({ ...place, key: '[]', value: null, headers: { nudge: '1' } });
    } else if (serialOf(last)) {
      const headers = { format: String(last.headers?.format), serial: String(serialOf(last)), nudge: '1' };
      records.push({ ...place, key: last.key, value: String(last.value), headers });
    }
  }
  return records;
}

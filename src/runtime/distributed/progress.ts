import { InputError } from '../../messages/errors.ts';
import type { Page, Place, Reader } from './kafka/reader.ts';

/**
 * How far a partition of the opinions was read. An offset alone means nothing on a topic that was created
 * again, and kafkajs gives no topic ids, so the time of the newest record read goes with it.
 */
export class Progress {
  position = 0;
  newestAt = 0;

  advance({ messages, next }: Page): void {
    this.position = next;
    for (const { timestamp } of messages) this.newestAt = Math.max(this.newestAt, Number(timestamp));
  }

  /** Refuses a partition that is not the one that was read. */
  async verify(reader: Reader, place: Place): Promise<void> {
    const { end } = await reader.bounds(place);
    const first = await reader.first(place, this.position);
    if (end >= this.position && Number(first?.timestamp ?? 0) <= this.newestAt) return;
    throw new InputError(
      `Redis holds the state of another ${place.topic} than the one on this cluster: the topic was created ` +
        `again, or its partition ${place.partition} has lost records. If --kafka and --redis are right, run ` +
        '`aspectrank reprocess` to copy the reviews in Redis to the topics, or skip that to drop them. ' +
        'Then empty Redis and start the rankers.',
    );
  }
}

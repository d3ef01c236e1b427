import kafkajs, { type Cluster, type Kafka, type KafkaMessage } from 'kafkajs';
import { Renewable } from './renewable.ts';
import { type AbortedTransaction, type FetchedMessage, withoutAborted } from './repairs.ts';

export interface Place {
  topic: string;
  partition: number;
}

export interface Position extends Place {
  offset: number;
}

export interface Page {
  messages: KafkaMessage[];
  /** The offset to go on from. */
  next: number;
  /** The offset that the partition had reached. A broker that enforces a quota does not say. */
  end?: number;
}

interface FetchedPartition {
  partition: number;
  lastStableOffset: string;
  messages: FetchedMessage[];
  abortedTransactions: AbortedTransaction[];
}

export const PAGE_BYTES = 1024 * 1024;
const READ_COMMITTED = 1;
const IMPATIENT_MS = 100;

/**
 * Reads partitions at offsets that the caller keeps. The kafkajs consumer cannot: it needs a group, and it
 * fetches for all of its partitions in step, so one slow partition would hold up the others.
 */
export class Reader {
  readonly #cluster: Renewable<Cluster>;

  constructor(kafka: Kafka) {
    this.#cluster = new Renewable(() => clusterOf(kafka));
  }

  /** The broker that leads each place. */
  leaders(places: readonly Place[]): Promise<string[]> {
    return this.#use(places, async (cluster) =>
      places.map(({ topic, partition }) => {
        const [leader] = Object.keys(cluster.findLeaderForPartitions(topic, [partition]));
        if (Number(leader) >= 0) return leader;
        throw new Error(`partition ${partition} of ${topic} has no leader`);
      }),
    );
  }

  /** One page for each position. It waits until each leader has messages for any of its positions. */
  async fetch(positions: readonly Position[], waitMs: number): Promise<Page[]> {
    const leaders = await this.leaders(positions);
    const answers = Array.from(new Set(leaders), (nodeId) => {
      const led = positions.filter((_, index) => leaders[index] === nodeId);
      return this.#use(led, async (cluster) => {
        const broker = await cluster.findBroker({ nodeId });
        return (await broker.fetch({
          maxWaitTime: waitMs,
          maxBytes: PAGE_BYTES * (led.length + 8),
          isolationLevel: READ_COMMITTED,
          topics: byTopic(led, ({ partition, offset }) => ({
            partition,
            fetchOffset: String(offset),
            maxBytes: PAGE_BYTES,
          })),
        })) as { responses: { topicName: string; partitions: FetchedPartition[] }[] };
      });
    });
    const responses = (await Promise.all(answers)).flatMap((answer) => answer.responses);
    return positions.map(({ topic, partition, offset }) => {
      const fetched = responses
        .flatMap(({ topicName, partitions }) => (topicName === topic ? partitions : []))
        .find((candidate) => candidate.partition === partition);
      // A broker that enforces a quota answers with no partitions.
      return fetched ? pageOf(fetched, offset) : { messages: [], next: offset };
    });
  }

  /** All that a partition retains, a page at a time, from `from` and up to `to` or to where it now ends. */
  async *retained(place: Place, { from = 0, to = Infinity } = {}): AsyncIterable<KafkaMessage[]> {
    const { start, end } = await this.bounds(place);
    const stop = Math.min(to, end);
    for (let offset = Math.max(start, from); offset < stop; ) {
      const [{ messages, next }] = await this.fetch([{ ...place, offset }], IMPATIENT_MS);
      yield messages.filter((message) => Number(message.offset) < stop);
      offset = next;
    }
  }

  async first(place: Place, before: number): Promise<KafkaMessage | undefined> {
    for await (const [message] of this.retained(place, { to: before })) if (message) return message;
    return undefined;
  }

  async last(place: Place): Promise<KafkaMessage | undefined> {
    const { start, end } = await this.bounds(place);
    while (start < end) {
      const [{ messages, next }] = await this.fetch([{ ...place, offset: end - 1 }], IMPATIENT_MS);
      if (next >= end) return messages.at(-1);
    }
    return undefined;
  }

  async bounds(place: Place): Promise<{ start: number; end: number }> {
    const [[start], [end]] = await Promise.all([
      this.offsets([place], 'start'),
      this.offsets([place], 'end'),
    ]);
    return { start, end };
  }

  /** Given a time, the offset of the first message since then, or -1 where there is none. */
  offsets(places: readonly Place[], at: 'start' | 'end' | number): Promise<number[]> {
    const from = typeof at === 'number' ? { fromTimestamp: at } : { fromBeginning: at === 'start' };
    return this.#use(places, async (cluster) => {
      const topics = byTopic(places, ({ partition }) => ({ partition }));
      return offsetsAt(
        places,
        await cluster.fetchTopicsOffset(topics.map((topic) => ({ ...topic, ...from }))),
      );
    });
  }

  /** What a group has committed, or -1 where it has not. */
  committed(groupId: string, places: readonly Place[]): Promise<number[]> {
    return this.#use(places, async (cluster) => {
      const coordinator = await cluster.findGroupCoordinator({ groupId });
      const topics = byTopic(places, ({ partition }) => ({ partition, offset: '' }));
      return offsetsAt(places, (await coordinator.offsetFetch({ groupId, topics })).responses);
    });
  }

  close(): Promise<void> {
    return this.#cluster.close();
  }

  #use<Result>(places: readonly Place[], work: (cluster: Cluster) => Promise<Result>): Promise<Result> {
    return this.#cluster.use(async (cluster) => {
      await cluster.addMultipleTargetTopics(places.map(({ topic }) => topic));
      await cluster.refreshMetadataIfNecessary();
      return work(cluster);
    });
  }
}

/** kafkajs hands its view of the brokers to a consumer's assigner, and to nothing else. */
function clusterOf(kafka: Kafka): Cluster {
  const clusters: Cluster[] = [];
  kafka.consumer({
    groupId: 'never-joined',
    allowAutoTopicCreation: false,
    partitionAssigners: [
      (context) => {
        clusters.push(context.cluster);
        return kafkajs.PartitionAssigners.roundRobin(context);
      },
    ],
  });
  return clusters[0];
}

function byTopic<Item extends Place, Entry>(items: readonly Item[], entryOf: (item: Item) => Entry) {
  return Array.from(new Set(items.map(({ topic }) => topic)), (topic) => ({
    topic,
    partitions: items.filter((item) => item.topic === topic).map(entryOf),
  }));
}

function offsetsAt(places: readonly Place[], answer: kafkajs.TopicOffsets[]): number[] {
  return places.map(({ topic, partition }) => {
    const found = answer
      .find((entry) => entry.topic === topic)
      ?.partitions.find((entry) => entry.partition === partition);
    if (!found) throw new Error(`Kafka gave no offset for partition ${partition} of ${topic}`);
    return Number(found.offset);
  });
}

function pageOf(fetched: FetchedPartition, offset: number): Page {
  // A batch keeps its range of offsets when compaction has taken its last records.
  const last = fetched.messages.at(-1)?.batchContext;
  return {
    messages: withoutAborted(fetched.messages, fetched.abortedTransactions).filter(
      (message) => !message.isControlRecord && Number(message.offset) >= offset,
    ),
    next: last ? Number(last.firstOffset) + last.lastOffsetDelta + 1 : offset,
    end: Number(fetched.lastStableOffset),
  };
}

import kafkajs, { type KafkaJSProtocolError, type Message, type Producer } from 'kafkajs';
import type { DistributedOptions, Log } from '../options.ts';
import { kafkaClient } from './client.ts';
import type { Place } from './reader.ts';
import { Renewable } from './renewable.ts';

export interface Outgoing extends Place {
  key: string | Buffer | null;
  /** `null` is a tombstone. */
  value: string | null;
  headers?: Record<string, string>;
}

interface Order {
  records: readonly Outgoing[];
  /** How many of the records have gone into a request. */
  taken: number;
  deadline: number;
  resolve(): void;
  reject(error: unknown): void;
}

/** The most that one partition gets in a request, if its topic allows. A larger record travels alone. */
const PARTITION_BYTES = 900 * 1024;
const REQUEST_BYTES = 8 * 1024 * 1024;
const FRAMING_BYTES = 128;
const TOO_LARGE = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'];

/** No less than it takes as a batch of its own. */
export function sizeOf({ key, value, headers = {} }: Outgoing): number {
  const parts = [key, value, ...Object.keys(headers), ...Object.values(headers)];
  return parts.reduce((sum, part) => sum + Buffer.byteLength(part ?? ''), FRAMING_BYTES);
}

/**
 * Writes records in order, with one request in flight, which all who wait meanwhile then share. It never
 * sends anything twice by itself, so the caller decides what a failure means.
 */
export class Sender {
  readonly #producer: Renewable<Producer>;
  readonly #orders: Order[] = [];
  readonly #maxBytes: (topic: string) => number;
  #partitionBytes = PARTITION_BYTES;
  #sending = false;
  #deadline = Infinity;

  constructor(options: DistributedOptions, log: Log, maxBytes: (topic: string) => number) {
    this.#maxBytes = maxBytes;
    const kafka = kafkaClient(options, log, () => performance.now() < this.#deadline);
    this.#producer = new Renewable(() =>
      kafka.producer({
        allowAutoTopicCreation: false,
        createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
        retry: { retries: 0 },
      }),
    );
  }

  /** Resolves once all replicas have the records. None leaves after `deadline`, on `performance.now()`. */
  send(records: readonly Outgoing[], deadline = Infinity): Promise<void> {
    if (records.length === 0) return Promise.resolve();
    return new Promise((resolve, reject) => {
      this.#orders.push({ records, taken: 0, deadline, resolve, reject });
      if (this.#sending) return;
      this.#sending = true;
      setImmediate(() => this.#sendAll());
    });
  }

  close(): Promise<void> {
    return this.#producer.close();
  }

  async #sendAll(): Promise<void> {
    while (this.#orders.length > 0) {
      const { topics, orders } = this.#nextRequest();
      this.#deadline = orders.reduce((soonest, { deadline }) => Math.min(soonest, deadline), Infinity);
      try {
        const topicMessages = Array.from(topics, ([topic, messages]) => ({ topic, messages }));
        await this.#producer.use((producer) => producer.sendBatch({ acks: -1, topicMessages }));
        const done = orders.filter(({ records, taken }) => taken === records.length);
        for (const order of this.#orders.splice(0, done.length)) order.resolve();
      } catch (error) {
        // A topic's limit may be hidden from this user, or have been lowered since the start.
        const { type, cause } = error as KafkaJSProtocolError;
        const refusal = (cause as KafkaJSProtocolError | undefined)?.type ?? type;
        if (TOO_LARGE.includes(refusal)) this.#partitionBytes = Math.max(this.#partitionBytes / 2, 1);
        for (const order of this.#orders.splice(0, orders.length)) order.reject(error);
      }
    }
    this.#sending = false;
  }

  /** Takes records from the head of the queue until one does not fit. */
  #nextRequest(): { topics: Map<string, Message[]>; orders: Order[] } {
    const request = { topics: new Map<string, Message[]>(), orders: [] as Order[] };
    const filled = new Map<string, number>();
    let total = 0;
    for (const order of this.#orders) {
      for (; order.taken < order.records.length; order.taken++) {
        const record = order.records[order.taken];
        const place = `${record.partition} ${record.topic}`;
        const size = sizeOf(record);
        const before = filled.get(place) ?? 0;
        const room = Math.min(this.#partitionBytes, this.#maxBytes(record.topic)) - before;
        if (total >= REQUEST_BYTES || (before > 0 && size > room)) return request;
        filled.set(place, before + size);
        total += size;
        if (request.orders.at(-1) !== order) request.orders.push(order);
        const messages = request.topics.get(record.topic);
        if (messages) messages.push(record);
        else request.topics.set(record.topic, [record]);
      }
    }
    return request;
  }
}

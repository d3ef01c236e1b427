import { readFileSync } from 'node:fs';
import kafkajs, { type PartitionMetadata } from 'kafkajs';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Place } from './kafka/reader.ts';
import { type Outgoing, sizeOf } from './kafka/sender.ts';

export const TOPIC_OF = {
  ranking: 'rankings',
  themes: 'themes',
  summary: 'summaries',
  trend: 'trends',
  alert: 'alerts',
} as const;
export const PUBLISHED_TOPICS = Object.values(TOPIC_OF);
export const TOPICS = [
  'reviews',
  'opinions',
  ...PUBLISHED_TOPICS,
  'state',
  'taxonomy',
  'imports',
  'dead-letters',
] as const;
export type Topic = (typeof TOPICS)[number];

const Declaration = z.object({ partitions: z.int().min(1), config: z.record(z.string(), z.string()) });
export type Declaration = z.infer<typeof Declaration>;

export function declarationOf(topic: Topic): Declaration {
  const file = new URL(`../../../topics/${topic}.json`, import.meta.url);
  return Declaration.parse(JSON.parse(readFileSync(file, 'utf8')));
}

export interface Shape {
  partitions: number;
  maxBytes: number;
  segmentMs: number;
  /** Whether Kafka drops its records by their age. */
  expires: boolean;
}

/** One deployment's topics, as they stand on the cluster. */
export class Topics {
  readonly prefix: string;
  readonly #shapes: ReadonlyMap<string, Shape>;
  readonly #partitioner = kafkajs.Partitioners.DefaultPartitioner();
  readonly #known = new LRUCache<string, number>({ max: 20_000 });

  constructor(prefix: string, shapes: ReadonlyMap<string, Shape>) {
    this.prefix = prefix;
    this.#shapes = shapes;
  }

  name(topic: Topic): string {
    return `${this.prefix}.${topic}`;
  }

  group(role: 'analyzer' | 'ranker'): string {
    return `${this.prefix}.${role}s`;
  }

  places(topic: Topic): Place[] {
    const name = this.name(topic);
    return Array.from({ length: this.#shape(name).partitions }, (_, partition) => ({
      topic: name,
      partition,
    }));
  }

  /** Where Java's default partitioner puts a message that has the product as its key. */
  placeOf(topic: Topic, productId: string): Place {
    const name = this.name(topic);
    const { partitions } = this.#shape(name);
    const asked = `${partitions} ${productId}`;
    let partition = this.#known.get(asked);
    if (partition === undefined) {
      const partitionMetadata = new Array<PartitionMetadata>(partitions);
      partition = this.#partitioner({
        topic: name,
        partitionMetadata,
        message: { key: productId, value: null },
      });
      this.#known.set(asked, partition);
    }
    return { topic: name, partition };
  }

  shape(topic: Topic): Shape {
    return this.#shape(this.name(topic));
  }

  fits(record: Outgoing): boolean {
    return sizeOf(record) <= this.maxBytes(record.topic);
  }

  readonly maxBytes = (name: string): number => this.#shape(name).maxBytes;

  #shape(name: string): Shape {
    const shape = this.#shapes.get(name);
    if (!shape) throw new Error(`The topic ${name} was not opened`);
    return shape;
  }
}

/** How messages are laid out as Kafka records. Keys and headers are part of the data format. */
import { crc32 } from 'node:zlib';
import type { KafkaMessage } from 'kafkajs';
import { z } from 'zod';
import { type Change, type Heading, Stamp, type Version, type VersionKey } from '../../messages/change.ts';
import type { DeadLetter } from '../../messages/dead-letter.ts';
import { InputError } from '../../messages/errors.ts';
import { parseJson } from '../../messages/json.ts';
import { type Publication, serialise } from '../../messages/publication.ts';
import { RecordReader } from '../../pipeline/database/records.ts';
import type { Entry, LogRecord, ReviewRecord } from '../../pipeline/ports.ts';
import { packedAlone } from '../../store/holding.ts';
import type { Place } from './kafka/reader.ts';
import type { Outgoing } from './kafka/sender.ts';
import { TOPIC_OF, type Topics } from './topics.ts';

const FORMAT = '1';
/** Of the opinions topic. A ranker of format 1 would apply other rules to these records, and so stops at the first. */
const OPINIONS_FORMAT = 2;
const MAX_KEPT_KEY_BYTES = 4096;
/** A longer record goes without its packed form, which might take it over the topic's limit. */
const MAX_PACKED_JSON = 100_000;
const MOST_PARTITIONS = 10_000;

const OpinionsKey = z.tuple([z.string(), z.string(), Stamp]);

export function reviewRecord(topics: Topics, { submission, stamp }: Entry): Outgoing {
  return {
    key: submission.productId,
    value: JSON.stringify(submission),
    headers: stamp && { 'aspectrank-stamp': JSON.stringify(stamp) },
    ...topics.placeOf('reviews', submission.productId),
  };
}

export function readReview(place: Place, message: KafkaMessage, reader = new RecordReader()): ReviewRecord {
  const stamp = stampOn(message);
  return {
    // Only aspectrank writes a stamp, on a plain message.
    ...(stamp ? { value: String(message.value) } : reader.read(message.value, message.key)),
    origin: originOf(place, message),
    acceptedAt: Number(message.timestamp),
    // Two partitions can give one offset in one millisecond, and a stamp must name one version.
    offset: Number(message.offset) + place.partition / MOST_PARTITIONS,
    stamp,
  };
}

/** Compaction keeps each key's last record, which need not be a review's latest version: hence the stamp. */
export function tombstoneRecord(topics: Topics, { productId, id, stamp }: VersionKey): Outgoing {
  return {
    key: JSON.stringify([productId, id, stamp]),
    value: null,
    ...topics.placeOf('opinions', productId),
  };
}

/** Its headers let a ranker store it unread. The checksum tells it from a record that someone else wrote. */
export function changeRecord(topics: Topics, change: Change): Outgoing {
  const value = JSON.stringify(change);
  const { type, productId, id, stamp, createdAt, updatedAt }: Heading = change;
  const heading = JSON.stringify({ type, productId, id, stamp, createdAt, updatedAt });
  const packed = value.length < MAX_PACKED_JSON ? packedAlone(change) : undefined;
  return {
    headers: {
      heading: `${OPINIONS_FORMAT} ${checksumOf(heading, value, packed)} ${heading}`,
      ...(packed && { packed: packed.toString('base64') }),
    },
    ...tombstoneRecord(topics, change),
    value,
  };
}

function checksumOf(heading: string, value: string | Buffer, packed?: Buffer): number {
  const sum = crc32(value, crc32(heading));
  return packed ? crc32(packed, sum) : sum;
}

/** The versions whose last record among these is a tombstone. */
export function readRetired(messages: readonly KafkaMessage[]): VersionKey[] {
  const retired = new Set<string>();
  for (const { key, value } of messages) {
    if (value === null) retired.add(String(key));
    else if (retired.size > 0) retired.delete(String(key));
  }
  return [...retired].flatMap((key) => {
    const { data } = OpinionsKey.safeParse(jsonOf(key));
    return data ? { productId: data[0], id: data[1], stamp: data[2] } : [];
  });
}

/** Tombstones are left out. */
export function readChanges(place: Place, messages: readonly KafkaMessage[]): (Version | LogRecord)[] {
  const records: (Version | LogRecord)[] = [];
  for (const message of messages) {
    const { value: json, headers } = message;
    if (json === null) continue;
    const [, format, checksum, heading] =
      /^(\d+) (\d+) (.*)$/s.exec(headers?.heading?.toString() ?? '') ?? [];
    if (Number(format) > OPINIONS_FORMAT) {
      throw new InputError(
        `${originOf(place, message)} is of format ${format}, and this release reads format ${OPINIONS_FORMAT}. ` +
          'Upgrade the rankers before the analyzers.',
      );
    }
    const packed = headers?.packed ? Buffer.from(headers.packed.toString(), 'base64') : undefined;
    records.push(
      heading && checksumOf(heading, json, packed) === Number(checksum)
        ? { heading: JSON.parse(heading), packed, read: () => JSON.parse(json.toString()) }
        : { value: json.toString(), origin: originOf(place, message) },
    );
  }
  return records;
}

/** `serial` counts a partition's publications, over all the published topics. */
export function publicationRecord(topics: Topics, message: Publication, serial: number): Outgoing {
  const { productId } = message;
  return {
    key: message.type === 'trend' ? JSON.stringify([productId, message.period, message.start]) : productId,
    value: serialise(message),
    headers: { format: FORMAT, serial: String(serial) },
    ...topics.placeOf(TOPIC_OF[message.type], productId),
  };
}

export function serialOf({ headers }: Pick<KafkaMessage, 'headers'>): number {
  return Number(headers?.serial?.toString()) || 0;
}

/** It keeps the key of the message that it is about, and the stamp that a re-sent review must go by. */
export function deadLetterRecord(topics: Topics, letter: DeadLetter, source?: KafkaMessage): Outgoing {
  const headers: Record<string, string> = { format: FORMAT };
  if (source && !letter.stamp) {
    const acceptedAt = Number(source.timestamp);
    const stamp = stampOn(source) ?? [acceptedAt, acceptedAt, Number(source.offset)];
    headers['aspectrank-stamp'] = JSON.stringify(stamp);
  }
  return {
    topic: topics.name('dead-letters'),
    partition: 0,
    key: source?.key && source.key.length <= MAX_KEPT_KEY_BYTES ? source.key : null,
    value: JSON.stringify(letter),
    headers,
  };
}

export function originOf({ topic, partition }: Place, { offset }: KafkaMessage): string {
  return `${topic}/${partition}@${offset}`;
}

export function stampOn({ headers }: KafkaMessage): Stamp | undefined {
  const header = headers?.['aspectrank-stamp'];
  return header ? Stamp.safeParse(jsonOf(header)).data : undefined;
}

/** `undefined` for what is absent or not JSON: anyone may have written to a topic. */
export function jsonOf(bytes: { toString(): string } | null | undefined): unknown {
  return bytes ? parseJson(bytes.toString()).value : undefined;
}

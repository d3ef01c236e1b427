import type { Kafka } from 'kafkajs';
import { causeOf, InputError, UnavailableError } from '../../messages/errors.ts';
import type { Entry } from '../../pipeline/ports.ts';
import { kafkaClient } from './kafka/client.ts';
import { Reader } from './kafka/reader.ts';
import { Sender } from './kafka/sender.ts';
import type { DistributedOptions, Log } from './options.ts';
import { Outages } from './outages.ts';
import { PATIENCE_MS } from './patiently.ts';
import { reviewRecord } from './records.ts';
import { openTopics } from './topic-setup.ts';
import type { Topic, Topics } from './topics.ts';

/** What every user of the topics needs. The reader and the sender connect when they are first used. */
export interface Connections {
  kafka: Kafka;
  topics: Topics;
  reader: Reader;
  sender: Sender;
  log: Log;
  outages: Outages;
  submit(entries: readonly Entry[]): Promise<void>;
  close(): Promise<void>;
}

export async function connectKafka(
  options: DistributedOptions,
  wanted: readonly Topic[],
  log: Log,
): Promise<Connections> {
  const kafka = kafkaClient(options, log);
  const topics = await openTopics(kafka, wanted, options, log);
  const reader = new Reader(kafka);
  const sender = new Sender(options, log, topics.maxBytes);
  const outages = new Outages(log);
  return {
    kafka,
    topics,
    reader,
    sender,
    log,
    outages,
    async submit(entries) {
      const records = entries.map((entry) => reviewRecord(topics, entry));
      if (!records.every((record) => topics.fits(record))) {
        throw new InputError(
          `A review is larger than max.message.bytes of ${topics.name('reviews')}, so none was sent. Raise that setting.`,
        );
      }
      try {
        await outages.persist('send reviews', () => sender.send(records), AbortSignal.timeout(PATIENCE_MS));
      } catch (error) {
        throw new UnavailableError(
          `Kafka did not accept the reviews: ${causeOf(error)}. Sending them again is safe.`,
        );
      }
    },
    async close() {
      await Promise.all([reader.close(), sender.close()]);
    },
  };
}

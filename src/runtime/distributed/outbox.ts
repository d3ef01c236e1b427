/** The records that a commit owes to Kafka, as they wait in Redis beside its writes. */
import type { Outgoing } from './kafka/sender.ts';

type Envelope = Omit<Outgoing, 'key' | 'value'> & { key: string | null; rawKey?: string };

/** A line of envelopes, then a line for each value. Values are JSON, so they need no escaping. */
export function packOutbox(records: readonly Outgoing[]): string {
  const envelopes = records.map(({ topic, partition, key, headers }): Envelope => {
    const keys = Buffer.isBuffer(key) ? { key: null, rawKey: key.toString('base64') } : { key };
    return { topic, partition, headers, ...keys };
  });
  return [JSON.stringify(envelopes), ...records.map(({ value }) => value ?? '')].join('\n');
}

export function unpackOutbox(outbox: string): Outgoing[] {
  const [envelopes, ...values] = outbox.split('\n');
  return (JSON.parse(envelopes) as Envelope[]).map(({ key, rawKey, ...envelope }, index) => ({
    ...envelope,
    key: rawKey === undefined ? key : Buffer.from(rawKey, 'base64'),
    value: values[index] || null,
  }));
}

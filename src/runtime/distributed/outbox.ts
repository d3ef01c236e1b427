import type { Publication } from '../../messages/publication.ts';
import { pause } from '../../retry.ts';
import type { Write } from '../../store/store.ts';
import type { Connections } from './connections.ts';
import type { Outgoing, Sender } from './kafka/sender.ts';
import { lastSerials } from './published.ts';
import { publicationRecord, serialOf } from './records.ts';
import { type Claim, CONTROL, type Handover } from './redis/claim.ts';

/**
 * Redis can refuse a stalled ranker, but Kafka cannot. So a publication leaves only this soon after Redis
 * has confirmed the claim, and a successor who finds one unsent waits for longer than that.
 */
const LEASE_MS = 2000;
const LEASE_MARGIN_MS = 500;

type Persist = <Result>(task: string, attempt: (failures: number) => Promise<Result>) => Promise<Result>;

/**
 * Joins a write to Redis with records for Kafka: they are stored with the write, sent, and then cleared.
 * Each publication has a serial number, so the topics themselves tell which ones are still to send.
 */
export class Outbox {
  readonly #partition: number;
  readonly #claim: Claim;
  readonly #connections: Connections & { publisher: Sender };
  readonly #persist: Persist;
  #serial = 0;

  constructor(
    partition: number,
    claim: Claim,
    connections: Connections & { publisher: Sender },
    persist: Persist,
  ) {
    this.#partition = partition;
    this.#claim = claim;
    this.#connections = connections;
    this.#persist = persist;
  }

  /**
   * Finishes the last owner's sending, and says whether Redis is behind what was published. It stays behind
   * until the next publication, so a successor takes up a recovery that was cut short.
   */
  async resume({ published, outbox }: Handover): Promise<{ behind: boolean }> {
    const lastSerial = async () =>
      Math.max(...(await this.#persist('read the published topics', () => this.#sent())).values());
    let seen = await lastSerial();
    if (outbox || seen > published) {
      await pause(LEASE_MS + LEASE_MARGIN_MS);
      seen = await lastSerial();
    }
    const behind = seen > published;
    this.#serial = Math.max(seen, published);
    if (outbox) await this.#deliver(unpack(outbox).filter((record) => !behind || !serialOf(record)));
    return { behind };
  }

  /** Rejects with `OwnershipLost`, even when there is nothing to write, if the claim has ended. */
  async commit(writes: Write[], others: Outgoing[], publications: Publication[] = []): Promise<void> {
    const { topics, log } = this.#connections;
    const records = others
      .concat(publications.map((message) => publicationRecord(topics, message, ++this.#serial)))
      .filter((record) => {
        const { topic, key } = record;
        const fits = topics.fits(record);
        if (!fits) log.error({ topic, key }, 'A message is over max.message.bytes, and is left out');
        return fits;
      });
    if (records.length === 0) return this.#claim.write(writes);

    const control: Write[] = [[CONTROL, 'outbox', pack(records)]];
    if (publications.length > 0) control.push([CONTROL, 'published', String(this.#serial)]);
    const leaseEnds = performance.now() + LEASE_MS;
    await this.#claim.write(writes.concat(control));
    await this.#deliver(records, leaseEnds);
  }

  /** `freshLeaseEnds` is given when none of the records can have been sent before. */
  async #deliver(records: Outgoing[], freshLeaseEnds?: number): Promise<void> {
    const { publisher } = this.#connections;
    // These may come late or twice, and may be too many to send within a lease.
    const others = records.filter((record) => !serialOf(record));
    // What a merge has moved to another partition must be there before a tombstone takes it from this one.
    for (const areTombstones of [false, true]) {
      const group = others.filter(({ value }) => (value === null) === areTombstones);
      await this.#persist('send to Kafka', () => publisher.send(group));
    }

    const publications = records.filter(serialOf);
    await this.#persist('publish', async (failures) => {
      if (freshLeaseEnds && failures === 0) return publisher.send(publications, freshLeaseEnds);
      const sent = await this.#sent();
      const leaseEnds = performance.now() + LEASE_MS;
      await this.#claim.write([]);
      const unsent = publications.filter((record) => serialOf(record) > (sent.get(record.topic) ?? 0));
      return publisher.send(unsent, leaseEnds);
    });
    await this.#claim.write([[CONTROL, 'outbox']]);
  }

  #sent(): Promise<Map<string, number>> {
    return lastSerials(this.#connections, this.#partition);
  }
}

type Envelope = Omit<Outgoing, 'key' | 'value'> & { key: string | null; rawKey?: string };

/** A line of envelopes, then a line for each value. Values are JSON on one line, so they need no escaping. */
function pack(records: readonly Outgoing[]): string {
  const envelopes = records.map(({ topic, partition, key, headers }): Envelope => {
    const keys = Buffer.isBuffer(key) ? { key: null, rawKey: key.toString('base64') } : { key };
    return { topic, partition, headers, ...keys };
  });
  return [JSON.stringify(envelopes), ...records.map(({ value }) => value ?? '')].join('\n');
}

function unpack(outbox: string): Outgoing[] {
  const [envelopes, ...values] = outbox.split('\n');
  return (JSON.parse(envelopes) as Envelope[]).map(({ key, rawKey, ...envelope }, index) => ({
    ...envelope,
    key: rawKey === undefined ? key : Buffer.from(rawKey, 'base64'),
    value: values[index] || null,
  }));
}

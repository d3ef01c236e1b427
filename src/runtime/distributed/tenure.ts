import { setMaxListeners } from 'node:events';
import { causeOf, InputError } from '../../messages/errors.ts';
import { type Commit, type OpinionsBatch, OwnershipLost, type Partition } from '../../pipeline/ports.ts';
import type { Write } from '../../store/store.ts';
import type { Backlog } from './backlog.ts';
import type { Connections } from './connections.ts';
import type { Follower } from './kafka/follower.ts';
import type { Share } from './kafka/membership.ts';
import type { Outgoing, Sender } from './kafka/sender.ts';
import { packOutbox, unpackOutbox } from './outbox.ts';
import { pause, persist } from './persist.ts';
import { lastSerials, readRecovery } from './published.ts';
import { changeRecord, publicationRecord, readChanges, serialOf, tombstoneRecord } from './records.ts';
import { Claim, CONTROL } from './redis/claim.ts';
import type { StoreRedis } from './redis/connect.ts';
import { type Attempt, redisTables } from './redis/tables.ts';
import { Unsettled } from './unsettled.ts';

export interface RankerConnections extends Connections {
  redis: StoreRedis;
  follower: Follower;
  /** Apart from `sender`, since a lapsed lease fails every record of its request. */
  publisher: Sender;
  reviewsBacklog: Backlog;
}

const BATCH_OPINIONS = 1000;
/**
 * Redis can refuse a stalled ranker, but Kafka cannot. So a publication leaves only this soon after Redis
 * has confirmed the claim, and a successor who finds one unsent waits for longer than that.
 */
const LEASE_MS = 2000;
const LEASE_MARGIN_MS = 500;
/** How soon an idle ranker notices that Redis was emptied. */
const CHECK_MS = 2000;

/** Each time that a share's partition is gained or must be rewound, the partition as it then stands. */
export async function* tenures(share: Share, connections: RankerConnections): AsyncIterable<Partition> {
  while (!share.signal.aborted) {
    const tenure = new Tenure(share, connections);
    try {
      yield await tenure.begin();
      await tenure.watch();
    } catch (error) {
      if (!(error instanceof OwnershipLost)) throw error;
    }
    // A ranker that has stalled must not take the partition back before it learns who has it now.
    await share.confirmed();
  }
}

/** One unbroken spell of owning a partition. */
class Tenure {
  readonly #share: Share;
  readonly #connections: RankerConnections;
  readonly #claim: Claim;
  readonly #unsettled: Unsettled;
  readonly #ending = new AbortController();
  readonly #end = () => this.#ending.abort();
  #serial = 0;

  constructor(share: Share, connections: RankerConnections) {
    this.#share = share;
    this.#connections = connections;
    this.#claim = new Claim(connections.topics, share.partition, this.#attempt);
    this.#unsettled = new Unsettled(connections.topics, share);
    setMaxListeners(0, this.#ending.signal);
    share.signal.addEventListener('abort', this.#end, { signal: this.#ending.signal });
  }

  async begin(): Promise<Partition> {
    const { topics, reader, log } = this.#connections;
    const { partition } = this.#share;
    const { position, published, outbox } = await this.#claim.take();
    const lastSerial = () =>
      this.#persist('read the published topics', async () =>
        Math.max(...(await lastSerials(this.#connections, partition)).values()),
      );
    let seen = await lastSerial();
    if (outbox || seen > published) {
      await pause(LEASE_MS + LEASE_MARGIN_MS, this.#ending.signal);
      seen = await lastSerial();
    }
    // Redis stays behind the topics until the first publication, so a successor takes up a broken recovery.
    const behind = seen > published;
    this.#serial = Math.max(seen, published);
    if (behind)
      log.warn({ partition }, 'Redis is behind what was published; rebuilding from the opinions topic');
    if (outbox) await this.#deliver(unpackOutbox(outbox).filter((record) => !behind || !serialOf(record)));

    return this.#persist('read the opinions topic', async () => {
      const recovery = behind ? await readRecovery(this.#connections, partition) : undefined;
      const [[start], [end]] = await Promise.all([
        reader.offsets([this.#share], 'start'),
        reader.offsets([this.#share], 'end'),
      ]);
      if (position !== undefined) this.#share.reach(position);
      return {
        tables: redisTables(topics.prefix, partition, this.#attempt),
        batches: this.#batches(position ?? start, behind ? end : undefined),
        recovery,
        commit: (commit) => this.#commit(commit),
      };
    });
  }

  /** Resolves or rejects when the tenure is over. */
  async watch(): Promise<void> {
    const { signal } = this.#ending;
    for (await pause(CHECK_MS, signal); !signal.aborted; await pause(CHECK_MS, signal)) {
      await this.#claim.write([]).catch((error) => this.#lose(error));
    }
  }

  async *#batches(offset: number, recoversTo?: number): AsyncIterable<OpinionsBatch> {
    const { follower, reviewsBacklog } = this.#connections;
    const { topic, partition } = this.#share;
    let recovering = recoversTo !== undefined;
    if (recoversTo === offset) {
      recovering = false;
      yield { records: [], position: String(offset), lag: 0, caughtUp: true };
    }
    for await (const page of follower.follow(
      { topic, partition, offset },
      BATCH_OPINIONS,
      this.#ending.signal,
    )) {
      this.#unsettled.add(page);
      const caughtUp = recovering && page.next >= (recoversTo ?? 0);
      if (caughtUp) recovering = false;
      void reviewsBacklog.waiting();
      yield {
        records: readChanges(this.#share, page.messages),
        position: String(page.next),
        lag: Math.max(page.end - page.next, 0) + reviewsBacklog.overdue,
        caughtUp,
      };
    }
  }

  async #commit(commit: Commit): Promise<void> {
    const { position, publications = [] } = commit;
    const records = this.#recordsOf(commit);
    const control: Write[] = [];
    if (position !== undefined) control.push([CONTROL, 'position', position]);
    if (publications.length > 0) control.push([CONTROL, 'published', String(this.#serial)]);
    if (records.length > 0) control.push([CONTROL, 'outbox', packOutbox(records)]);

    const leaseEnds = performance.now() + LEASE_MS;
    await this.#claim.write(commit.writes.concat(control)).catch((error) => this.#lose(error));
    if (records.length > 0) await this.#deliver(records, leaseEnds);
    if (position !== undefined) this.#share.reach(Number(position));
  }

  #recordsOf({
    position,
    publications = [],
    deadLetters = [],
    retired = [],
    markers = [],
  }: Commit): Outgoing[] {
    const { topics, log } = this.#connections;
    const records = [
      ...markers.map((marker) => changeRecord(topics, marker)),
      ...retired.map((version) => tombstoneRecord(topics, version)),
      ...this.#unsettled.settle(position, deadLetters),
      ...publications.map((message) => publicationRecord(topics, message, ++this.#serial)),
    ];
    return records.filter((record) => {
      if (topics.fits(record)) return true;
      log.error(
        { topic: record.topic, key: record.key },
        'A message is over max.message.bytes, and is left out',
      );
      return false;
    });
  }

  /** Sends the outbox and clears it. Unless this is the first try, it leaves out what has been published. */
  async #deliver(records: Outgoing[], firstLeaseEnds?: number): Promise<void> {
    const { publisher } = this.#connections;
    // The rest may come late or twice, and may be too much to send within a lease.
    const others = records.filter((record) => !serialOf(record));
    const publications = records.filter(serialOf);
    await this.#persist('send to Kafka', () => publisher.send(others));
    await this.#persist('publish', async (failures) => {
      if (firstLeaseEnds && failures === 0) return publisher.send(publications, firstLeaseEnds);
      const sent = await lastSerials(this.#connections, this.#share.partition);
      const leaseEnds = performance.now() + LEASE_MS;
      await this.#claim.write([]);
      const unsent = publications.filter((record) => serialOf(record) > (sent.get(record.topic) ?? 0));
      return publisher.send(unsent, leaseEnds);
    });
    await this.#claim.write([[CONTROL, 'outbox']]).catch((error) => this.#lose(error));
  }

  get #attempt(): Attempt {
    return (command) => this.#persist('use Redis', () => command(this.#connections.redis));
  }

  #persist<Result>(task: string, attempt: (failures: number) => Promise<Result>): Promise<Result> {
    return persist(task, attempt, this.#ending.signal, this.#connections.log).catch((error) =>
      this.#lose(error),
    );
  }

  #lose(error: unknown): never {
    if (!this.#ending.signal.aborted) {
      this.#connections.log.warn(
        { partition: this.#share.partition, cause: causeOf(error) },
        'Lost a partition',
      );
    }
    this.#end();
    throw error instanceof InputError ? error : new OwnershipLost(causeOf(error));
  }
}

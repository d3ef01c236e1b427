import { setMaxListeners } from 'node:events';
import { causeOf, InputError } from '../../messages/errors.ts';
import { type Commit, type OpinionsBatch, OwnershipLost, type Partition } from '../../pipeline/ports.ts';
import type { Write } from '../../store/store.ts';
import type { Backlog } from './backlog.ts';
import type { Connections } from './connections.ts';
import type { Follower } from './kafka/follower.ts';
import type { Share } from './kafka/membership.ts';
import type { Outgoing, Sender } from './kafka/sender.ts';
import { nudges } from './nudges.ts';
import { Outbox } from './outbox.ts';
import { pause, persist } from './persist.ts';
import { readRecovery } from './published.ts';
import { changeRecord, readChanges, readRetired, tombstoneRecord } from './records.ts';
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
/** How soon an idle ranker notices that Redis was emptied. */
const CHECK_MS = 2000;
const NUDGE_MS = 3_600_000;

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
  readonly #outbox: Outbox;
  readonly #unsettled: Unsettled;
  readonly #ending = new AbortController();
  readonly #attempt: Attempt = (command) =>
    this.#persist('use Redis', () => command(this.#connections.redis));
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(share: Share, connections: RankerConnections) {
    this.#share = share;
    this.#connections = connections;
    this.#claim = new Claim(connections.topics, share.partition, this.#attempt);
    this.#outbox = new Outbox(share.partition, this.#claim, connections, (task, attempt) =>
      this.#persist(task, attempt),
    );
    this.#unsettled = new Unsettled(connections.topics, share);
    const { signal } = this.#ending;
    setMaxListeners(0, signal);
    share.signal.addEventListener('abort', () => this.#ending.abort(), { signal });
  }

  async begin(): Promise<Partition> {
    const { topics, reader, log } = this.#connections;
    const { partition } = this.#share;
    const legacy = await this.#claim.take();
    const { behind } = await this.#outbox.inherit(legacy).catch((error) => this.#lose(error));
    if (behind) log.warn({ partition }, 'Redis is behind the topics; rebuilding from the opinions');
    if (legacy.position !== undefined) this.#share.reach(legacy.position);

    return this.#persist('read the opinions topic', async () => {
      const recovery = behind ? await readRecovery(this.#connections, partition) : undefined;
      const { start, end } = await reader.bounds(this.#share);
      return {
        tables: redisTables(topics.prefix, partition, this.#attempt),
        batches: this.#batches(legacy.position ?? start, behind ? end : undefined),
        recovery,
        keepsLog: true,
        commit: (commit) => this.#inTurn(() => this.#commit(commit)),
      };
    });
  }

  /** Looks after the partition while no input comes. It resolves or rejects when the tenure is over. */
  async watch(): Promise<void> {
    const { signal } = this.#ending;
    const nudgeMs = Math.min(NUDGE_MS, this.#connections.topics.shape('opinions').segmentMs);
    let nudgeAt = performance.now() + Math.random() * nudgeMs;
    for (await pause(CHECK_MS, signal); !signal.aborted; await pause(CHECK_MS, signal)) {
      const due = performance.now() >= nudgeAt;
      if (due) nudgeAt = performance.now() + nudgeMs;
      await this.#inTurn(async () => this.#outbox.commit([], due ? await this.#nudges() : []));
    }
  }

  async *#batches(offset: number, recoversTo?: number): AsyncIterable<OpinionsBatch> {
    const { follower, reviewsBacklog } = this.#connections;
    const { topic, partition } = this.#share;
    if (recoversTo === offset) yield { records: [], position: String(offset), lag: 0, caughtUp: true };
    const pages = follower.follow({ topic, partition, offset }, BATCH_OPINIONS, this.#ending.signal);
    for await (const page of pages) {
      this.#unsettled.add(page);
      void reviewsBacklog.waiting();
      yield {
        records: readChanges(this.#share, page.messages),
        retired: recoversTo === undefined ? undefined : readRetired(page.messages),
        position: String(page.next),
        lag: Math.max(page.end - page.next, 0) + reviewsBacklog.overdue,
        caughtUp: recoversTo !== undefined && page.next >= Math.min(recoversTo, page.end),
      };
    }
  }

  async #commit(commit: Commit): Promise<void> {
    const { writes, position, publications, deadLetters = [], retired = [], logged = [] } = commit;
    const { topics } = this.#connections;
    const moved: Write[] = position === undefined ? [] : [[CONTROL, 'position', position]];
    const records = [
      ...logged.map((change) => changeRecord(topics, change)),
      ...retired.map((version) => tombstoneRecord(topics, version)),
      ...this.#unsettled.settle(position, deadLetters),
    ];
    await this.#outbox.commit(writes.concat(moved), records, publications);
    if (position !== undefined) this.#share.reach(Number(position));
  }

  #nudges(): Promise<Outgoing[]> {
    return this.#persist('read the topics', () => nudges(this.#connections, this.#share.partition));
  }

  /** One at a time, and none after a failure. */
  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#lastTurn = this.#lastTurn.then(work).catch((error) => this.#lose(error));
    return this.#lastTurn;
  }

  #persist<Result>(task: string, attempt: (failures: number) => Promise<Result>): Promise<Result> {
    const { log } = this.#connections;
    return persist(task, attempt, this.#ending.signal, log).catch((error) =>
      this.#lose(error instanceof InputError ? error : new OwnershipLost(causeOf(error))),
    );
  }

  #lose(error: unknown): never {
    const { partition } = this.#share;
    if (!this.#ending.signal.aborted) {
      this.#connections.log.warn({ partition, cause: causeOf(error) }, 'Lost a partition');
    }
    this.#ending.abort();
    throw error;
  }
}

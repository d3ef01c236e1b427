import { setMaxListeners } from 'node:events';
import { causeOf, InputError } from '../../messages/errors.ts';
import {
  type Commit,
  type OpinionsBatch,
  OwnershipLost,
  type Partition,
  type Recovery,
} from '../../pipeline/ports.ts';
import { pause } from '../../retry.ts';
import type { Tables, Write } from '../../store/store.ts';
import type { Backlog } from './backlog.ts';
import type { Connections } from './connections.ts';
import type { Follower } from './kafka/follower.ts';
import type { Share } from './kafka/membership.ts';
import type { Outgoing, Sender } from './kafka/sender.ts';
import { nudges } from './nudges.ts';
import { Outbox } from './outbox.ts';
import { Progress } from './progress.ts';
import { readRecovery } from './published.ts';
import { changeRecord, readChanges, readRetired, tombstoneRecord } from './records.ts';
import { Claim, CONTROL } from './redis/claim.ts';
import type { StoreRedis } from './redis/connect.ts';
import { type Attempt, redisTables } from './redis/tables.ts';
import { isLogged, openAlertRow, readState, stateIn, stateRecords } from './state.ts';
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
export async function* claimRepeatedly(
  share: Share,
  connections: RankerConnections,
): AsyncIterable<Partition> {
  while (!share.signal.aborted) {
    const owner = new PartitionOwner(share, connections);
    try {
      yield await owner.begin();
      await owner.watch();
    } catch (error) {
      if (!(error instanceof OwnershipLost)) throw error;
    }
    // A ranker that has stalled must not take the partition back before it learns who has it now.
    await share.confirmed();
  }
}

/** Owns one partition, from its claim until it is lost or must be rewound. */
class PartitionOwner {
  readonly #share: Share;
  readonly #connections: RankerConnections;
  readonly #claim: Claim;
  readonly #outbox: Outbox;
  readonly #unsettled: Unsettled;
  readonly #ending = new AbortController();
  readonly #attempt: Attempt = (command) =>
    this.#persist('use Redis', () => command(this.#connections.redis));
  readonly #tables: Tables;
  readonly #progress = new Progress();
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(share: Share, connections: RankerConnections) {
    this.#share = share;
    this.#connections = connections;
    this.#claim = new Claim(connections.topics, share.partition, this.#attempt);
    this.#outbox = new Outbox(share.partition, this.#claim, connections, (task, attempt) =>
      this.#persist(task, attempt),
    );
    this.#tables = redisTables(connections.topics.prefix, share.partition, this.#attempt);
    this.#unsettled = new Unsettled(connections.topics, share);
    const { signal } = this.#ending;
    setMaxListeners(0, signal);
    share.signal.addEventListener('abort', () => this.#ending.abort(), { signal });
  }

  async begin(): Promise<Partition> {
    const { reader, log } = this.#connections;
    const { partition } = this.#share;
    const handover = await this.#claim.take();
    if (handover.position !== undefined) {
      // Release 0.1.0 stored no time.
      const [newestAt = Date.now()] = await this.#tables.get(CONTROL, ['newest']);
      this.#progress.position = handover.position;
      this.#progress.newestAt = Number(newestAt);
      await this.#verifyTopic();
      this.#share.reach(handover.position);
    }
    const { behind } = await this.#outbox.resume(handover).catch((error) => this.#lose(error));
    if (behind) log.warn({ partition }, 'Redis is behind the topics; rebuilding from the opinions');
    const recovery = await this.#alignState(behind).catch((error) => this.#lose(error));
    const { start, end } = await this.#persist('read the opinions topic', () => reader.bounds(this.#share));
    return {
      tables: this.#tables,
      batches: this.#batches(handover.position ?? start, behind ? end : undefined),
      recovery,
      keepsLog: true,
      owns: (productId) => this.#connections.topics.placeOf('opinions', productId).partition === partition,
      commit: (commit) => this.#inTurn(() => this.#commit(commit)),
    };
  }

  /** Looks after the partition while no input comes. It resolves or rejects when the partition is lost. */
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

  /** Restores a Redis that is behind from the state topic. Any other may hold rows that the topic lacks. */
  async #alignState(behind: boolean): Promise<Recovery | undefined> {
    const { partition } = this.#share;
    if (!behind) {
      await this.#outbox.commit([], this.#stateRecords(await stateIn(this.#tables)));
      return undefined;
    }
    const state = await this.#persist('read the topics', () => readState(this.#connections, partition));
    await this.#claim.write(state.filter(isLogged));
    return this.#persist('read the topics', () => readRecovery(this.#connections, partition, state));
  }

  #verifyTopic(): Promise<void> {
    const { reader } = this.#connections;
    return this.#persist('read the opinions topic', () => this.#progress.verify(reader, this.#share));
  }

  async *#batches(offset: number, recoversTo?: number): AsyncIterable<OpinionsBatch> {
    const { follower, reviewsBacklog } = this.#connections;
    const { topic, partition } = this.#share;
    if (recoversTo === offset) yield { records: [], position: String(offset), lag: 0, caughtUp: true };
    const pages = follower.follow({ topic, partition, offset }, BATCH_OPINIONS, this.#ending.signal);
    for await (const page of pages) {
      if (page.interrupted) await this.#verifyTopic();
      this.#progress.advance(page);
      this.#unsettled.add(page);
      void reviewsBacklog.waiting();
      yield {
        records: readChanges(this.#share, page.messages),
        retired: recoversTo === undefined ? undefined : readRetired(page.messages),
        position: String(page.next),
        lag: follower.waiting + reviewsBacklog.overdue,
        caughtUp: recoversTo !== undefined && page.next >= recoversTo,
      };
    }
  }

  async #commit(commit: Commit): Promise<void> {
    const { writes, position, publications, deadLetters = [], retired = [], logged = [] } = commit;
    const { topics } = this.#connections;
    const moved: Write[] =
      position === undefined
        ? []
        : [
            [CONTROL, 'position', position],
            [CONTROL, 'newest', String(this.#progress.newestAt)],
          ];
    const records = [
      ...logged.map((change) => changeRecord(topics, change)),
      ...retired.map((version) => tombstoneRecord(topics, version)),
      ...this.#unsettled.settle(position, deadLetters),
      ...this.#stateRecords(writes.filter(isLogged)),
    ];
    await this.#outbox.commit(writes.concat(moved), records, publications);
    if (position !== undefined) this.#share.reach(Number(position));
    // Afterwards, so that no rebuild takes an alert for announced that never was.
    const alerts = publications?.filter((message) => message.type === 'alert') ?? [];
    if (alerts.length > 0) await this.#outbox.commit([], this.#stateRecords(alerts.map(openAlertRow)));
  }

  #stateRecords(rows: readonly Write[]): Outgoing[] {
    return stateRecords(this.#connections.topics, this.#share.partition, rows);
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
    const { outages } = this.#connections;
    return outages
      .persist(task, attempt, this.#ending.signal)
      .catch((error) => this.#lose(error instanceof InputError ? error : new OwnershipLost(causeOf(error))));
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

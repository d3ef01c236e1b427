import { setMaxListeners } from 'node:events';
import type { Consumer, Kafka, KafkaJSProtocolError } from 'kafkajs';
import { defer, firstValueFrom, fromEvent, merge, type Observable, Subject } from 'rxjs';
import { causeOf, InputError } from '../../../messages/errors.ts';
import { pause, retry } from '../../../retry.ts';
import type { Log } from '../options.ts';
import type { Place } from './reader.ts';

/** A partition that the group has given to this member. */
export interface Share extends Place {
  /** Aborts when the partition goes to another member, or this one stops. */
  signal: AbortSignal;
  /** Resolves when the group next shows that it knows this member, or when the share ends. */
  confirmed(): Promise<unknown>;
  /** Has the group's offset moved here shortly. */
  reach(offset: number): void;
}

export interface Group {
  groupId: string;
  topic: string;
  sessionMs: number;
}

const HEARTBEAT_MS = 500;
const COMMIT_AFTER_MS = 250;
const REJOIN = { firstWaitMs: 500, longestWaitMs: 2000 };
/** Longer than a rebalance takes under the default session timeout. */
const SILENCE_MS = 20_000;

/**
 * A place in a consumer group. Its kafkajs consumer stays paused and only sends heartbeats, so no batch can
 * delay them; the messages come through a `Follower`. A partition kept through a rebalance is not disturbed.
 */
export class Membership {
  readonly #kafka: Kafka;
  readonly #group: Group;
  readonly #log: Log;
  readonly #shares = new Subject<Share>();
  readonly #heard = new Subject<void>();
  readonly #held = new Map<number, AbortController>();
  readonly #reached = new Map<number, number>();
  readonly #closing = new AbortController();
  #consumer?: Consumer;
  #running?: Promise<void>;
  #committing?: Promise<void>;
  #stopped = false;
  #heardAt = -Infinity;
  /** Why the group was last left, until it is heard from again. */
  #lostFor?: string = 'it has not joined yet';

  constructor(kafka: Kafka, group: Group, log: Log) {
    this.#kafka = kafka;
    this.#group = group;
    this.#log = log;
    this.#heard.subscribe(() => {
      this.#heardAt = performance.now();
      this.#lostFor = undefined;
    });
  }

  /** Says why, if this process should be in the group and is not. */
  get fault(): string | undefined {
    const silent = performance.now() - this.#heardAt > SILENCE_MS;
    if (!this.#running || !(this.#lostFor || silent)) return undefined;
    return `Not in the group ${this.#group.groupId}: ${this.#lostFor ?? 'it does not answer'}`;
  }

  /** Subscribing joins the group. */
  shares(): Observable<Share> {
    return defer(() => {
      if (!this.#stopped) this.#running ??= this.#run();
      return this.#shares;
    });
  }

  /** Ends the shares but stays in the group, so that their work drains before another member starts. */
  stop(): void {
    this.#stopped = true;
    for (const share of this.#held.values()) share.abort();
    this.#shares.complete();
  }

  async close(): Promise<void> {
    this.stop();
    await this.#committing;
    this.#closing.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const { groupId, sessionMs } = this.#group;
    const { signal } = this.#closing;
    const attempt = async () => {
      const consumer = this.#kafka.consumer({
        groupId,
        sessionTimeout: sessionMs,
        rebalanceTimeout: sessionMs,
        heartbeatInterval: HEARTBEAT_MS / 2,
        maxWaitTimeInMs: HEARTBEAT_MS,
        allowAutoTopicCreation: false,
        retry: { retries: 5, initialRetryTime: 100, restartOnFailure: async () => false },
      });
      await this.#attend(consumer).finally(() => consumer.disconnect().catch(() => {}));
    };
    await retry(attempt, {
      ...REJOIN,
      signal,
      curable: (error) => (error as KafkaJSProtocolError).type !== 'INVALID_SESSION_TIMEOUT',
      onRetry: (error) => {
        this.#lostFor = causeOf(error);
        this.#log.warn({ groupId, cause: this.#lostFor }, 'Lost touch with the group; joining again');
      },
    }).catch(() => {
      const refusal = `The brokers refuse a --session-timeout of ${sessionMs / 1000} seconds.`;
      const remedy =
        'Choose one between their group.min.session.timeout.ms and group.max.session.timeout.ms.';
      if (!signal.aborted) this.#shares.error(new InputError(`${refusal} ${remedy}`));
    });
  }

  /** Resolves at closing, and rejects if the consumer gives up before. */
  async #attend(consumer: Consumer): Promise<void> {
    const { topic } = this.#group;
    const crashed = new Subject<never>();
    consumer.on(consumer.events.CRASH, ({ payload }) => crashed.error(payload.error));
    consumer.on(consumer.events.HEARTBEAT, () => this.#heard.next());
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      this.#consumer = consumer;
      consumer.pause([{ topic }]);
      this.#assign(payload.memberAssignment[topic] ?? []);
    });
    await consumer.connect();
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({ autoCommit: false, eachBatchAutoResolve: false, eachBatch: async () => {} });
    const { signal } = this.#closing;
    if (!signal.aborted) await firstValueFrom(merge(crashed, fromEvent(signal, 'abort')));
  }

  #assign(partitions: number[]): void {
    const { groupId, topic } = this.#group;
    this.#log.info({ groupId, partitions: partitions.toSorted((a, b) => a - b) }, 'Joined the group');
    for (const [partition, share] of this.#held) {
      if (partitions.includes(partition)) continue;
      this.#held.delete(partition);
      this.#reached.delete(partition);
      share.abort();
    }
    for (const partition of partitions) {
      if (this.#held.has(partition) || this.#stopped) continue;
      const share = new AbortController();
      const { signal } = share;
      setMaxListeners(0, signal);
      this.#held.set(partition, share);
      this.#shares.next({
        topic,
        partition,
        signal,
        confirmed: async () =>
          signal.aborted || firstValueFrom(merge(this.#heard, fromEvent(signal, 'abort'))),
        reach: (offset) => {
          if (this.#held.get(partition) !== share) return;
          this.#reached.set(partition, offset);
          this.#committing ??= this.#commitReached();
        },
      });
    }
    this.#heard.next();
  }

  async #commitReached(): Promise<void> {
    const { groupId, topic } = this.#group;
    while (this.#reached.size > 0) {
      await pause(COMMIT_AFTER_MS);
      const reached = [...this.#reached];
      try {
        const offsets = reached.map(([partition, offset]) => ({ topic, partition, offset: String(offset) }));
        await this.#consumer?.commitOffsets(offsets);
        for (const [partition, offset] of reached) {
          if (this.#reached.get(partition) === offset) this.#reached.delete(partition);
        }
      } catch (error) {
        this.#log.debug({ groupId, cause: causeOf(error) }, 'Cannot commit offsets');
        // The next owner repeats a little work, which changes nothing.
        if (this.#stopped) break;
      }
    }
    this.#committing = undefined;
  }
}

import type { Kafka, KafkaJSOffsetOutOfRange, KafkaMessage } from 'kafkajs';
import { pause } from '../../../retry.ts';
import type { Log } from '../options.ts';
import type { Outages } from '../outages.ts';
import { PAGE_BYTES, type Page, type Position, Reader } from './reader.ts';

/** The broker answers as soon as there is a message, so this costs no latency. */
const IDLE_WAIT_MS = 500;
/** Once caught up, messages gather for this long, so that a trickle is not handled one at a time. */
const GATHER_MS = 40;
const UNHURRIED_GATHER_MS = 500;
const RECORD_OVERHEAD_BYTES = 200;

/** One partition as it is being followed; `offset` is where its next fetch starts. */
interface Cursor extends Position {
  end: number;
  fetched: KafkaMessage[];
  bytes: number;
  wake?: () => void;
}

export interface FollowedPage extends Required<Page> {
  /** Fetching has failed since the page before, as it does while a topic is created again. */
  interrupted: boolean;
}

/** Follows many partitions with one fetch for each broker, reading at most two pages ahead of each taker. */
export class Follower {
  readonly #reader: Reader;
  readonly #log: Log;
  readonly #outages: Outages;
  readonly #closing = new AbortController();
  readonly #unhurried: () => boolean;
  readonly #cursors = new Set<Cursor>();
  /** The cursors and the brokers that are in a fetch. */
  readonly #busy = new Set<Cursor | string>();
  #failures = 0;

  /** It is `unhurried` during a backlog further up: latency is lost already, and large batches cost less. */
  constructor(
    { kafka, log, outages }: { kafka: Kafka; log: Log; outages: Outages },
    unhurried = () => false,
  ) {
    this.#unhurried = unhurried;
    this.#reader = new Reader(kafka);
    this.#log = log;
    this.#outages = outages;
  }

  /** The messages of all the followed partitions that nobody has taken yet. */
  get waiting(): number {
    let waiting = 0;
    for (const { end, offset, fetched } of this.#cursors)
      waiting += Math.max(end - offset, 0) + fetched.length;
    return waiting;
  }

  /** Pages of up to `size` messages, until `signal`. One is empty if only the offset has moved. */
  async *follow(from: Position, size: number, signal: AbortSignal): AsyncGenerator<FollowedPage> {
    const cursor: Cursor = { ...from, end: from.offset, fetched: [], bytes: 0 };
    const leave = () => {
      this.#cursors.delete(cursor);
      cursor.wake?.();
    };
    signal.addEventListener('abort', leave);
    this.#cursors.add(cursor);
    void this.#dispatch();
    try {
      for (let next = from.offset, failures = this.#failures; !signal.aborted; ) {
        if (cursor.fetched.length === 0 && cursor.offset === next) {
          await new Promise<void>((resolve) => {
            cursor.wake = resolve;
          });
          continue;
        }
        const wasFull = !hasRoom(cursor);
        const messages = cursor.fetched.splice(0, size);
        cursor.bytes -= bytesOf(messages);
        if (wasFull && hasRoom(cursor)) void this.#dispatch();
        next = cursor.fetched.length > 0 ? Number(cursor.fetched[0].offset) : cursor.offset;
        const interrupted = failures < this.#failures;
        failures = this.#failures;
        yield { messages, next, end: cursor.end, interrupted };
      }
    } finally {
      signal.removeEventListener('abort', leave);
      leave();
    }
  }

  close(): Promise<void> {
    this.#cursors.clear();
    this.#closing.abort();
    return this.#reader.close();
  }

  async #dispatch(): Promise<void> {
    const idle = [...this.#cursors].filter((cursor) => !this.#busy.has(cursor));
    if (!idle.some(hasRoom) || this.#busy.has('leaders')) return;
    this.#busy.add('leaders');
    const leaders = await this.#ask(idle, (followed) => this.#reader.leaders(followed));
    this.#busy.delete('leaders');
    for (const leader of new Set(leaders.values())) {
      const led = idle.filter((cursor) => leaders.get(cursor) === leader);
      if (!this.#busy.has(leader) && led.some(hasRoom)) void this.#fetch(leader, led);
    }
    const missed = [...this.#cursors].some((cursor) => !idle.includes(cursor) && !this.#busy.has(cursor));
    if (missed) void this.#dispatch();
  }

  async #fetch(leader: string, led: Cursor[]): Promise<void> {
    const cursors = led.filter(hasRoom);
    for (const taken of [leader, ...cursors]) this.#busy.add(taken);
    // A cursor that was left out may have room again at any moment.
    const waitMs = cursors.length < led.length ? GATHER_MS : IDLE_WAIT_MS;
    const pages = await this.#ask(cursors, (followed) => this.#reader.fetch(followed, waitMs));
    const moved = [...pages].some(([cursor, { next }]) => next !== cursor.offset);
    for (const [cursor, { messages, next, end = cursor.end }] of pages) {
      cursor.fetched = cursor.fetched.concat(messages);
      cursor.bytes += bytesOf(messages);
      cursor.offset = next;
      cursor.end = end;
      cursor.wake?.();
    }
    if (moved && led.every(({ offset, end }) => offset >= end)) {
      await pause(this.#unhurried() ? UNHURRIED_GATHER_MS : GATHER_MS);
    }
    for (const taken of [leader, ...cursors]) this.#busy.delete(taken);
    void this.#dispatch();
  }

  /** Kafka's answer for each of the cursors that is still followed when it comes, however long that takes. */
  #ask<Answer>(
    cursors: Cursor[],
    request: (followed: Cursor[]) => Promise<Answer[]>,
  ): Promise<Map<Cursor, Answer>> {
    const attempt = async () => {
      const followed = cursors.filter((cursor) => this.#cursors.has(cursor));
      try {
        const answers = followed.length > 0 ? await request(followed) : [];
        return new Map(followed.map((cursor, index) => [cursor, answers[index]]));
      } catch (error) {
        this.#failures++;
        await this.#returnToRange(error as KafkaJSOffsetOutOfRange, followed);
        throw error;
      }
    };
    return this.#outages.persist('fetch from Kafka', attempt, this.#closing.signal).catch(() => new Map());
  }

  async #returnToRange({ name, topic, partition }: KafkaJSOffsetOutOfRange, cursors: Cursor[]) {
    const lost = cursors.find((cursor) => cursor.topic === topic && cursor.partition === partition);
    if (name !== 'KafkaJSOffsetOutOfRange' || !lost) return;
    const [start] = await this.#reader.offsets([lost], 'start');
    if (start === lost.offset) return;
    this.#log.error(
      { topic, partition, wanted: lost.offset, start },
      start > lost.offset
        ? 'Messages expired before they were read; going on from the oldest that is left'
        : 'The topic is shorter than what was read from it',
    );
    lost.offset = start;
  }
}

function hasRoom(cursor: Cursor): boolean {
  return cursor.bytes < PAGE_BYTES;
}

function bytesOf(messages: readonly KafkaMessage[]): number {
  return messages.reduce((sum, { value }) => sum + (value?.length ?? 0) + RECORD_OVERHEAD_BYTES, 0);
}

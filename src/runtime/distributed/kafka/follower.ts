import type { Kafka, KafkaJSOffsetOutOfRange, KafkaMessage } from 'kafkajs';
import { causeOf } from '../../../messages/errors.ts';
import type { Log } from '../options.ts';
import { pause } from '../persist.ts';
import { PAGE_BYTES, type Page, type Position, Reader } from './reader.ts';

/** The broker answers as soon as there is a message, so this costs no latency. */
const IDLE_WAIT_MS = 500;
/** Once caught up, messages gather for this long, so that a trickle is not handled one at a time. */
const GATHER_MS = 40;
const UNHURRIED_GATHER_MS = 500;
const RETRY_MS = 500;
const RECORD_OVERHEAD_BYTES = 200;

/** One partition as it is being followed; `offset` is where its next fetch starts. */
interface Cursor extends Position {
  end: number;
  fetched: KafkaMessage[];
  bytes: number;
  wake?: () => void;
}

/** Follows many partitions with one fetch for each broker, reading at most two pages ahead of each taker. */
export class Follower {
  readonly #reader: Reader;
  readonly #log: Log;
  readonly #unhurried: () => boolean;
  readonly #cursors = new Set<Cursor>();
  /** The cursors and the brokers that are in a fetch. */
  readonly #busy = new Set<Cursor | string>();

  /** It is `unhurried` during a backlog further up: latency is lost already, and large batches cost less. */
  constructor(kafka: Kafka, log: Log, unhurried = () => false) {
    this.#unhurried = unhurried;
    this.#reader = new Reader(kafka);
    this.#log = log;
  }

  /** Pages of up to `size` messages, until `signal`. One is empty if only the offset has moved. */
  async *follow(from: Position, size: number, signal: AbortSignal): AsyncGenerator<Page> {
    const cursor: Cursor = { ...from, end: from.offset, fetched: [], bytes: 0 };
    const leave = () => {
      this.#cursors.delete(cursor);
      cursor.wake?.();
    };
    signal.addEventListener('abort', leave);
    this.#cursors.add(cursor);
    void this.#dispatch();
    try {
      for (let next = from.offset; !signal.aborted; ) {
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
        yield { messages, next, end: cursor.end };
      }
    } finally {
      signal.removeEventListener('abort', leave);
      leave();
    }
  }

  close(): Promise<void> {
    this.#cursors.clear();
    return this.#reader.close();
  }

  async #dispatch(): Promise<void> {
    const idle = [...this.#cursors].filter((cursor) => !this.#busy.has(cursor));
    if (!idle.some(hasRoom) || this.#busy.has('leaders')) return;
    this.#busy.add('leaders');
    const leaders = await this.#reader.leaders(idle).catch((error) => this.#recover(error, idle));
    this.#busy.delete('leaders');
    for (const leader of new Set(leaders ?? [])) {
      const led = idle.filter((_, index) => leaders?.[index] === leader);
      if (!this.#busy.has(leader) && led.some(hasRoom)) void this.#fetch(leader, led);
    }
    const missed = [...this.#cursors].some((cursor) => !idle.includes(cursor) && !this.#busy.has(cursor));
    if (!leaders || missed) void this.#dispatch();
  }

  async #fetch(leader: string, led: Cursor[]): Promise<void> {
    const cursors = led.filter(hasRoom);
    for (const taken of [leader, ...cursors]) this.#busy.add(taken);
    try {
      // A cursor that was left out may have room again at any moment.
      const pages = await this.#reader.fetch(cursors, cursors.length < led.length ? GATHER_MS : IDLE_WAIT_MS);
      const moved = pages.some(({ next }, index) => next !== cursors[index].offset);
      pages.forEach(({ messages, next, end }, index) => {
        const cursor = cursors[index];
        cursor.fetched = cursor.fetched.concat(messages);
        cursor.bytes += bytesOf(messages);
        cursor.offset = next;
        cursor.end = end;
        cursor.wake?.();
      });
      if (moved && led.every(({ offset, end }) => offset >= end)) {
        await pause(this.#unhurried() ? UNHURRIED_GATHER_MS : GATHER_MS);
      }
    } catch (error) {
      await this.#recover(error, cursors);
    }
    for (const taken of [leader, ...cursors]) this.#busy.delete(taken);
    void this.#dispatch();
  }

  async #recover(error: unknown, cursors: Cursor[]): Promise<undefined> {
    if (this.#cursors.size === 0) return;
    const { name, topic, partition } = error as KafkaJSOffsetOutOfRange;
    const lost = cursors.find((cursor) => cursor.topic === topic && cursor.partition === partition);
    if (name !== 'KafkaJSOffsetOutOfRange' || !lost) {
      this.#log.warn({ cause: causeOf(error) }, 'Cannot fetch from Kafka; trying again');
      await pause(RETRY_MS);
      return;
    }
    const [start] = await this.#reader.offsets([lost], 'start').catch(() => [lost.offset]);
    if (start === lost.offset) return this.#recover(causeOf(error), []);
    this.#log.error(
      { topic, partition, wanted: lost.offset, start },
      start > lost.offset
        ? 'Messages expired before they were read; going on from the oldest that is left'
        : 'The topic is shorter than what was read from it; reading it again from its start',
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

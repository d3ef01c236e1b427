import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { audit, interval, type Observable, Subscription, tap, timer } from 'rxjs';
import type { Publication } from '../messages/publication.ts';
import { currentState, type Interest } from '../queries/current-state.ts';
import type { Queries } from '../queries/queries.ts';
import { frameOf, type RecentEvent, RecentEvents } from './recent-events.ts';

const MIN_PAUSE_MS = 20;
const MAX_PAUSE_MS = 5000;
/** Milliseconds of pause for each one spent writing, which caps the share of time that subscribers take. */
const PAUSE_FACTOR = 15;
const CHUNK_BYTES = 256 * 1024;
const HEARTBEAT_MS = 15_000;
/** How long the events may trail the store, from which a subscriber's first state comes. */
const TRAIL_MS = 10_000;

interface Subscriber {
  response: ServerResponse;
  interest: Interest;
  /** The last event that it has been given; absent while it is being sent the current state. */
  cursor?: number;
  /** The versions in that state, which no event may fall behind. */
  versions?: Map<string, number>;
}

interface Chunk {
  bytes: Buffer;
  cursor: number;
}

/** Server-sent events. A subscriber is a cursor into shared events, so a slow one holds no queue. */
export class EventHub {
  readonly #recent = new RecentEvents();
  readonly #subscribers = new Set<Subscriber>();
  readonly #subscription = new Subscription();
  readonly #queries: Queries;
  readonly #logger: Logger;
  /** Subscribers at one cursor with one interest share their bytes. */
  readonly #chunks = new Map<string, Chunk>();
  #pauseMs = MIN_PAUSE_MS;
  #released = 0;

  constructor(publications: Observable<Publication>, queries: Queries, logger: Logger) {
    this.#queries = queries;
    this.#logger = logger;
    const recorded = publications.pipe(tap((message) => this.#recent.add(message)));
    this.#subscription.add(recorded.pipe(audit(() => timer(this.#pauseMs))).subscribe(() => this.#release()));
    this.#subscription.add(interval(HEARTBEAT_MS).subscribe(() => this.#heartbeat()));
  }

  get size(): number {
    return this.#subscribers.size;
  }

  join(response: ServerResponse, interest: Interest, start: { state: boolean; lastEventId?: string }): void {
    const subscriber: Subscriber = { response, interest, cursor: this.#recent.cursorOf(start.lastEventId) };
    this.#subscribers.add(subscriber);
    response.on('close', () => this.#subscribers.delete(subscriber));
    response.on('drain', () => this.#feed(subscriber));
    response.write('retry: 1000\n\n');
    if (subscriber.cursor !== undefined) this.#feed(subscriber);
    else if (start.state || start.lastEventId) void this.#sendState(subscriber, !!start.lastEventId);
    else this.#follow(subscriber, this.#recent.head);
  }

  close(): void {
    this.#subscription.unsubscribe();
    for (const { response } of this.#subscribers) response.destroy();
  }

  #release(): void {
    const started = performance.now();
    this.#released = this.#recent.head;
    this.#chunks.clear();
    for (const subscriber of this.#subscribers) this.#feed(subscriber);
    // Sockets are written to on the next tick, and that is most of the cost.
    process.nextTick(() => {
      const pause = (performance.now() - started) * PAUSE_FACTOR;
      this.#pauseMs = Math.min(Math.max(pause, MIN_PAUSE_MS), MAX_PAUSE_MS);
      this.#chunks.clear();
    });
  }

  #feed(subscriber: Subscriber): void {
    const { response } = subscriber;
    while (subscriber.cursor !== undefined && !response.writableNeedDrain && !response.destroyed) {
      if (!this.#recent.holds(subscriber.cursor)) return void this.#sendState(subscriber, true);
      if (subscriber.cursor >= this.#released) return;
      const { bytes, cursor } = this.#nextChunk(subscriber, subscriber.cursor);
      subscriber.cursor = cursor;
      if (bytes.length > 0) response.write(bytes);
    }
  }

  #nextChunk({ interest, versions }: Subscriber, after: number): Chunk {
    const key = `${after} ${interest.types} ${interest.product ?? ''}`;
    const shared = versions ? undefined : this.#chunks.get(key);
    if (shared) return shared;

    const wanted = ({ type, productId, version = Infinity }: RecentEvent) =>
      interest.types.includes(type) &&
      productId === (interest.product ?? productId) &&
      version >= (versions?.get(productId) ?? 0);
    const frames: Buffer[] = [];
    let cursor = after;
    for (let length = 0; cursor < this.#released && length < CHUNK_BYTES; ) {
      const event = this.#recent.at(++cursor);
      if (!wanted(event)) continue;
      frames.push(event.frame);
      length += event.frame.length;
    }
    const chunk = { bytes: Buffer.concat(frames), cursor };
    if (!versions) this.#chunks.set(key, chunk);
    return chunk;
  }

  async #sendState(subscriber: Subscriber, returning: boolean): Promise<void> {
    const { response, interest } = subscriber;
    const cursor = this.#recent.head;
    const versions = new Map<string, number>();
    const closed = new AbortController();
    response.once('close', () => closed.abort());
    subscriber.cursor = undefined;
    try {
      for await (const message of currentState(this.#queries, interest, returning)) {
        if (message.type === 'ranking') versions.set(message.productId, message.version);
        if (!response.write(frameOf(message))) await once(response, 'drain', { signal: closed.signal });
      }
    } catch (error) {
      if (!closed.signal.aborted) this.#logger.error({ err: error }, 'The current state could not be sent');
      response.destroy();
      return;
    }
    subscriber.versions = versions;
    setTimeout(() => delete subscriber.versions, TRAIL_MS).unref();
    this.#follow(subscriber, cursor);
  }

  #follow(subscriber: Subscriber, cursor: number): void {
    // An event with an id and no data tells the client where to resume.
    subscriber.response.write(`id: ${this.#recent.idOf(cursor)}\n\n`);
    subscriber.cursor = cursor;
    this.#feed(subscriber);
  }

  #heartbeat(): void {
    for (const { response } of this.#subscribers) if (!response.writableNeedDrain) response.write(':\n\n');
  }
}

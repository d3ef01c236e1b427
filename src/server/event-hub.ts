import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import {
  concat,
  defer,
  exhaustMap,
  filter,
  interval,
  merge,
  repeat,
  Subject,
  Subscription,
  takeWhile,
  timer,
} from 'rxjs';
import type { Publication } from '../messages/publication.ts';
import type { Runtime } from '../pipeline/ports.ts';
import { currentState, type Interest } from '../queries/current-state.ts';
import type { Queries } from '../queries/queries.ts';
import { frameOf, type RecentEvent, RecentEvents } from './recent-events.ts';

/** Events gather for this long, so that they go out together. */
const GATHER_MS = 20;
const TURN_MS = 10;
/** Milliseconds of rest for each one spent writing, so that subscribers leave most of the time to reviews. */
const REST = 8;
/** How long events are kept for a subscriber that may come back. */
const RESUME_MS = 10 * 60_000;
const CHUNK_BYTES = 256 * 1024;
const HEARTBEAT_MS = 10_000;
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
  /** The subscribers that may have events to get, longest waiting first. */
  readonly #due = new Set<Subscriber>();
  readonly #wanted = new Subject<void>();
  #released = 0;
  #recordsUntil = 0;

  constructor(runtime: Pick<Runtime, 'publications'>, queries: Queries, logger: Logger) {
    this.#queries = queries;
    this.#logger = logger;
    const turns = defer(() => timer(this.#takeTurn() * REST)).pipe(
      repeat(),
      takeWhile(() => this.#due.size > 0 || this.#released < this.#recent.head),
    );
    const published = runtime.publications().pipe(filter((message) => this.#record(message)));
    const writing = merge(published, this.#wanted).pipe(exhaustMap(() => concat(timer(GATHER_MS), turns)));
    this.#subscription.add(writing.subscribe());
    this.#subscription.add(interval(HEARTBEAT_MS).subscribe(() => this.#heartbeat()));
  }

  get size(): number {
    return this.#subscribers.size;
  }

  join(response: ServerResponse, interest: Interest, start: { state: boolean; lastEventId?: string }): void {
    const subscriber: Subscriber = { response, interest, cursor: this.#recent.cursorOf(start.lastEventId) };
    this.#subscribers.add(subscriber);
    response.on('close', () => {
      this.#subscribers.delete(subscriber);
      this.#recordsUntil = Date.now() + RESUME_MS;
    });
    response.on('drain', () => this.#wake(subscriber));
    response.write('retry: 1000\n\n');
    if (subscriber.cursor !== undefined) this.#wake(subscriber);
    else if (start.state || start.lastEventId) void this.#sendState(subscriber, !!start.lastEventId);
    else this.#follow(subscriber, this.#recent.head);
  }

  close(): void {
    this.#subscription.unsubscribe();
    for (const { response } of this.#subscribers) response.destroy();
  }

  #record(message: Publication): boolean {
    const wanted = this.#subscribers.size > 0 || Date.now() < this.#recordsUntil;
    if (wanted) this.#recent.add(message);
    else this.#recent.skip();
    return wanted;
  }

  #wake(subscriber: Subscriber): void {
    this.#due.add(subscriber);
    this.#wanted.next();
  }

  /** Gives a chunk to each subscriber in turn, and says how many milliseconds that took. */
  #takeTurn(): number {
    const started = performance.now();
    if (this.#released < this.#recent.head) {
      this.#released = this.#recent.head;
      for (const subscriber of this.#subscribers) this.#due.add(subscriber);
    }
    for (const subscriber of this.#due) {
      this.#due.delete(subscriber);
      this.#feed(subscriber);
      if (performance.now() - started > TURN_MS) break;
    }
    this.#chunks.clear();
    return performance.now() - started;
  }

  #feed(subscriber: Subscriber): void {
    const { response, cursor: after } = subscriber;
    if (after === undefined || response.writableNeedDrain || response.destroyed) return;
    if (!this.#recent.holds(after)) return void this.#sendState(subscriber, true);
    if (after >= this.#released) return;
    const { bytes, cursor } = this.#nextChunk(subscriber, after);
    subscriber.cursor = cursor;
    this.#due.add(subscriber);
    if (bytes.length === 0) return;
    // Uncorking sends now, within the turn's account, what would otherwise go on the next tick.
    response.cork();
    response.write(bytes);
    response.uncork();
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
    this.#wake(subscriber);
  }

  #heartbeat(): void {
    for (const { response } of this.#subscribers) if (!response.writableNeedDrain) response.write(':\n\n');
  }
}

import { keyOf, type Publication, serialise } from '../messages/publication.ts';

const MAX_BYTES = 32 * 2 ** 20;
/** What an entry costs besides its frame, so that replaced ones count too. */
const ENTRY_BYTES = 200;

export interface RecentEvent {
  key: string;
  type: Publication['type'];
  productId: string;
  version?: number;
  /** Empty once a later event has replaced this one. */
  frame: Buffer;
}

const NOTHING = Buffer.alloc(0);

export function frameOf(message: Publication, id?: string): string {
  return `${id ? `id: ${id}\n` : ''}event: ${message.type}\ndata: ${serialise(message)}\n\n`;
}

/**
 * The latest publications, numbered, in bounded memory that all subscribers share. Only the last state
 * of each thing is kept, so a reader that is behind skips ahead, and never sees a deleted review's words.
 */
export class RecentEvents {
  /** Numbers mean nothing to another process, so an id names the one that gave it. */
  readonly #process = Math.random().toString(36).slice(2, 10);
  readonly #latest = new Map<string, RecentEvent>();
  #events: RecentEvent[] = [];
  #dropped = 0;
  #bytes = 0;

  /** The number of the last event. */
  get head(): number {
    return this.#dropped + this.#events.length;
  }

  idOf(cursor: number): string {
    return `${this.#process}-${cursor}`;
  }

  cursorOf(id: string | undefined): number | undefined {
    const [process, number] = id?.split('-') ?? [];
    return process === this.#process && /^\d+$/.test(number) ? Number(number) : undefined;
  }

  /** Whether everything after the cursor is still here. */
  holds(cursor: number): boolean {
    return cursor >= this.#dropped && cursor <= this.head;
  }

  at(cursor: number): RecentEvent {
    return this.#events[cursor - this.#dropped - 1];
  }

  add(message: Publication): void {
    const key = keyOf(message);
    const version = message.type === 'alert' ? undefined : message.version;
    const replaced = this.#latest.get(key);
    if (version !== undefined && version <= (replaced?.version ?? -1)) return;
    if (replaced) {
      this.#bytes -= replaced.frame.length;
      replaced.frame = NOTHING;
    }
    const frame = Buffer.from(frameOf(message, this.idOf(this.head + 1)));
    const event = { key, type: message.type, productId: message.productId, version, frame };
    this.#events.push(event);
    this.#latest.set(key, event);
    this.#bytes += ENTRY_BYTES + frame.length;
    if (this.#bytes > MAX_BYTES) this.#dropOldest();
  }

  /** An event goes unrecorded, so nobody can resume from before it. */
  skip(): void {
    this.#dropped = this.head + 1;
    this.#events = [];
    this.#latest.clear();
    this.#bytes = 0;
  }

  #dropOldest(): void {
    let count = 0;
    while (this.#bytes > MAX_BYTES * 0.75) {
      const event = this.#events[count++];
      this.#bytes -= ENTRY_BYTES + event.frame.length;
      if (this.#latest.get(event.key) === event) this.#latest.delete(event.key);
    }
    this.#events = this.#events.slice(count);
    this.#dropped += count;
  }
}

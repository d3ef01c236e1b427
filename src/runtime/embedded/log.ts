import { EventEmitter, once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'lmdb';
import type { Entry, ReviewFeed, ReviewRecord } from '../../pipeline/ports.ts';
import type { Folder } from './folder.ts';

const BATCH_RECORDS = 256;
/** Each page gives other work a turn, and a busy ranker's turns are long. */
const PENDING_RECORDS = 4096;

type Stored = Pick<ReviewRecord, 'value' | 'acceptedAt' | 'stamp'>;

/** The reviews log. A record stays until the ranker has committed what came of it. */
export class ReviewLog {
  readonly #folder: Folder;
  readonly #records: () => Database<Stored, number>;
  readonly #events = new EventEmitter();
  /** The last offset that is on disk, and the last given out. A write that fails leaves a gap. */
  #last: number;
  #given: number;
  #lastAcceptedAt: number;
  #stopped = false;

  constructor(folder: Folder) {
    this.#folder = folder;
    this.#records = folder.database('log', { encoding: 'json' });
    [this.#last = this.consumed] = this.#records().getKeys({ reverse: true, limit: 1 });
    this.#given = this.#last;
    this.#lastAcceptedAt = Number(folder.meta().get('acceptedAt') ?? 0);
  }

  get consumed(): number {
    return Number(this.#folder.meta().get('position') ?? 0);
  }

  /** How many records stand after `position`, gaps included. */
  lag(position = this.consumed): number {
    return this.#last - position;
  }

  async append(entries: readonly Entry[]): Promise<void> {
    // A clock that is set back must not reorder edits.
    const acceptedAt = Math.max(this.#lastAcceptedAt, Date.now());
    this.#lastAcceptedAt = acceptedAt;
    const first = this.#given + 1;
    this.#given += entries.length;
    await this.#folder.write(() => {
      this.#folder.meta().put('acceptedAt', String(acceptedAt));
      for (const [index, { submission, stamp }] of entries.entries()) {
        this.#records().put(first + index, { value: JSON.stringify(submission), acceptedAt, stamp });
      }
    });
    if (entries.length > 0) this.#last = Math.max(this.#last, first + entries.length - 1);
    this.#events.emit('wake');
  }

  async *batches(): ReviewFeed['batches'] {
    let position = this.consumed;
    while (!this.#stopped) {
      const records = this.#after(position);
      if (records.length === 0) {
        await once(this.#events, 'wake');
      } else {
        position = records[records.length - 1].offset;
        yield { records, position: String(position) };
      }
    }
  }

  /** The records that are there now. */
  async *pending(): AsyncIterable<ReviewRecord[]> {
    const last = this.#last;
    for (let position = 0; position < last; await setImmediate()) {
      const records = this.#after(position, PENDING_RECORDS);
      position = records.at(-1)?.offset ?? last;
      yield records;
    }
  }

  #after(position: number, limit = BATCH_RECORDS): ReviewRecord[] {
    return Array.from(
      this.#records().getRange({ start: position + 1, limit }),
      ({ key, value }): ReviewRecord => ({ offset: key, origin: `reviews@${key}`, ...value }),
    );
  }

  /** Drops the records up to `position`. Joins the write in which it is called. */
  consume(position: string): void {
    for (const key of this.#records().getKeys({ end: Number(position) + 1 })) this.#records().remove(key);
    this.#folder.meta().put('position', position);
  }

  stop(): void {
    this.#stopped = true;
    this.#events.emit('wake');
  }
}

import { EventEmitter, once } from 'node:events';
import type { Database } from 'lmdb';
import type { Entry, ReviewFeed, ReviewRecord } from '../../pipeline/ports.ts';
import type { Folder } from './folder.ts';

const BATCH_RECORDS = 256;

type Stored = Pick<ReviewRecord, 'value' | 'acceptedAt' | 'stamp'>;

/** The reviews log. A record stays until the ranker has committed what came of it. */
export class ReviewLog {
  readonly #meta: Folder['meta'];
  readonly #records: Database<Stored, number>;
  readonly #events = new EventEmitter();
  #consumed: number;
  #last: number;
  #lastAcceptedAt = 0;
  #stopped = false;

  constructor({ root, meta }: Folder) {
    this.#meta = meta;
    this.#records = root.openDB({ name: 'log', encoding: 'json' });
    this.#consumed = Number(meta.get('position') ?? 0);
    [this.#last = this.#consumed] = this.#records.getKeys({ reverse: true, limit: 1 });
  }

  /** How many records stand after `position`. */
  lag(position = this.#consumed): number {
    return this.#last - position;
  }

  async append(entries: readonly Entry[]): Promise<void> {
    // A clock that is set back must not reorder edits.
    const acceptedAt = Math.max(this.#lastAcceptedAt, Date.now());
    this.#lastAcceptedAt = acceptedAt;
    await this.#records.batch(() => {
      for (const { submission, stamp } of entries) {
        this.#records.put(++this.#last, { value: JSON.stringify(submission), acceptedAt, stamp });
      }
    });
    this.#events.emit('wake');
  }

  async *batches(): ReviewFeed['batches'] {
    let position = this.#consumed;
    while (!this.#stopped) {
      const records = Array.from(
        this.#records.getRange({ start: position + 1, limit: BATCH_RECORDS }),
        ({ key, value }): ReviewRecord => ({ offset: key, origin: `reviews@${key}`, ...value }),
      );
      if (records.length === 0) {
        await once(this.#events, 'wake');
      } else {
        position = records[records.length - 1].offset;
        yield { records, position: String(position) };
      }
    }
  }

  /** Drops the records up to `position`. Joins the batch in which it is called. */
  consume(position: string): void {
    while (this.#consumed < Number(position)) this.#records.remove(++this.#consumed);
    this.#meta.put('position', position);
  }

  stop(): void {
    this.#stopped = true;
    this.#events.emit('wake');
  }
}

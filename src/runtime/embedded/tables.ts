import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Database } from 'lmdb';
import type { Tables, Write } from '../../store/store.ts';
import { encoded, type Stored, storedOf } from '../../store/stored.ts';
import type { Folder } from './folder.ts';

const PAGE_SIZE = 500;
const MAX_KEY_BYTES = 1978;
/** No UTF-8 text holds this byte, so it sorts after every key of a table. */
const AFTER_ALL = Buffer.from([0xff]);

/** LMDB reuses the bytes that it gives. Copies from Node's pool cost the collector far less than a buffer each. */
const ENCODER = {
  encode: (value: Stored) => Buffer.from(encoded(value)),
  decode: (bytes: Buffer) => storedOf(Buffer.from(bytes.subarray(0, bytes.length))),
};

/** All tables in one LMDB database, each key led by its table's name and that name's length. */
export class LmdbTables implements Tables {
  readonly #database: () => Database<Stored, Buffer>;

  constructor(folder: Folder) {
    this.#database = folder.database('tables', { keyEncoding: 'binary', encoder: ENCODER });
  }

  async get(table: string, keys: readonly string[]): Promise<(Stored | undefined)[]> {
    return keys.map((key) => this.#database().get(storedKey(table, key)));
  }

  async *scan(table: string): AsyncIterable<[string, Stored][]> {
    const prefix = storedKey(table, '');
    const end = Buffer.concat([prefix, AFTER_ALL]);
    let range = { start: prefix, exclusiveStart: false };
    for (;;) {
      const page = Array.from(
        this.#database().getRange({ ...range, end, limit: PAGE_SIZE }),
        ({ key, value }): [string, Stored] => [key.toString('utf8', prefix.length), value],
      );
      yield page;
      if (page.length < PAGE_SIZE) return;
      range = { start: storedKey(table, page[PAGE_SIZE - 1][0]), exclusiveStart: true };
      await setImmediate();
    }
  }

  /** Joins the batch in which it is called. */
  write(writes: readonly Write[]): void {
    for (const [table, key, value] of writes) {
      if (value === undefined) this.#database().remove(storedKey(table, key));
      else this.#database().put(storedKey(table, key), value);
    }
  }
}

/** A key that is too long for LMDB is stored under its hash, which a scan then gives in its place. */
function storedKey(table: string, key: string): Buffer {
  const stored = Buffer.from(`${table.length}:${table}${key}`);
  return stored.length <= MAX_KEY_BYTES
    ? stored
    : Buffer.from(`${table.length}:${table}#${hash('sha256', key)}`);
}

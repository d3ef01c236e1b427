import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { open as openFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Database, type Key, open, type RootDatabase, type RootDatabaseOptions } from 'lmdb';

/**
 * Without overlapping sync, a write's promise resolves only once it is on disk. Batching by turns of the
 * event loop would keep a promise of its own, which nobody could catch when a commit fails.
 */
const OPTIONS = { overlappingSync: false, eventTurnBatching: false };
const RAW = { encoding: 'binary', keyEncoding: 'binary' } as const;
const ENTRIES_PER_COPY = 2000;

/** For LMDB's first pages and its lock files, with some to spare. */
const ROOM_BYTES = 128 * 1024;

/** Call it before LMDB creates a file. It maps a new lock file without writing it, and so dies of SIGBUS on a full disk. */
export function requireRoom(folder: string): void {
  const probe = join(folder, 'room');
  try {
    writeFileSync(probe, Buffer.alloc(ROOM_BYTES));
  } finally {
    rmSync(probe, { force: true });
  }
}

/** LMDB's file, which can be replaced by a fresh copy while it is in use. */
export class DataFile {
  readonly #path: string;
  #root: RootDatabase;
  #databases = new Map<string, Database>();
  #rewriting?: Promise<unknown>;
  #lastWrite?: Promise<unknown>;

  constructor(path: string) {
    this.#path = path;
    this.#root = open({ ...OPTIONS, path });
  }

  /** Call what it gives at each use: a rewrite replaces the database. */
  database<Value, Id extends Key>(name: string, options: RootDatabaseOptions): () => Database<Value, Id> {
    const opened = () => {
      const database = this.#databases.get(name) ?? this.#root.openDB({ ...options, name });
      this.#databases.set(name, database);
      return database as Database<Value, Id>;
    };
    opened();
    return opened;
  }

  async write(changes: () => void): Promise<void> {
    while (this.#rewriting) await this.#rewriting;
    const written = this.#root.batch(changes);
    this.#lastWrite = written.catch(() => {});
    await written;
  }

  /**
   * Replaces the file by one that holds only its present entries, and whatever `finish` then writes to it. Reads
   * go on meanwhile, and writes wait. If it fails or is killed, the old file stays.
   */
  async rewrite(finish: (copy: RootDatabase) => Promise<unknown>): Promise<void> {
    const rewritten = this.#rewrite(finish);
    this.#rewriting = rewritten.catch(() => {}).then(() => (this.#rewriting = undefined));
    await rewritten;
  }

  async close(): Promise<void> {
    await this.#rewriting;
    await this.#root.close();
  }

  async #rewrite(finish: (copy: RootDatabase) => Promise<unknown>): Promise<void> {
    await this.#lastWrite;
    const draft = `${this.#path}.new`;
    const discardDraft = () => {
      for (const path of [draft, `${draft}-lock`]) rmSync(path, { force: true });
    };
    discardDraft();
    requireRoom(dirname(draft));
    try {
      const copy = open({ ...OPTIONS, path: draft, noSync: true });
      await copyEntries(this.#root, copy)
        .then(() => finish(copy))
        .catch(async (error) => Promise.reject((await commitFailureOf(error)) ?? error))
        .finally(() => copy.close());
      await sync(draft);
      renameSync(draft, this.#path);
      // A backup may still be reading the old file, and keeps the old lock file with it. A new one would need room.
      renameSync(`${draft}-lock`, `${this.#path}-lock`);
    } finally {
      discardDraft();
    }
    const old = this.#root;
    this.#root = open({ ...OPTIONS, path: this.#path });
    this.#databases = new Map();
    await sync(dirname(this.#path));
    await old.close();
  }
}

/** Why a commit failed, if that is what `error` tells of. Ask at once: LMDB gives the cause as a rejected promise. */
export async function commitFailureOf(error: unknown): Promise<unknown> {
  return (error as { commitError?: Promise<never> }).commitError?.catch((cause) => cause);
}

/** Entry by entry: LMDB's own compacting copy takes large values by whole pages, whose unused ends hold old bytes. */
async function copyEntries(from: RootDatabase, to: RootDatabase): Promise<void> {
  for (const name of [...from.getKeys()].map(String)) {
    const [source, target] = [from, to].map((root) => root.openDB<Buffer, Buffer>({ ...RAW, name }));
    for (let start: Buffer | undefined; ; ) {
      const page = [
        ...source.getRange({ start, exclusiveStart: start !== undefined, limit: ENTRIES_PER_COPY }),
      ];
      if (page.length === 0) break;
      await to.batch(() => {
        for (const { key, value } of page) target.put(key, value);
      });
      start = page[page.length - 1].key;
    }
  }
}

async function sync(path: string): Promise<void> {
  const file = await openFile(path);
  await file.sync().finally(() => file.close());
}

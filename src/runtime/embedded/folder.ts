import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Database, open } from 'lmdb';
import { causeOf, InputError, UnavailableError } from '../../messages/errors.ts';
import { STORE_FORMAT } from '../../store/layout.ts';
import { refuseDamaged } from './damage.ts';
import { commitFailureOf, DataFile, requireRoom } from './data-file.ts';

export const DATA_FILE = 'data.mdb';
export const LETTERS_FILE = 'dead-letters.jsonl';
const OWNER_FILE = 'owner.mdb';

type Meta = Database<string, 'format' | 'position' | 'acceptedAt' | 'deletedAt'>;
const META = ['meta', { encoding: 'string' }] as const;

export interface Folder {
  path: string;
  database: DataFile['database'];
  meta(): Meta;
  /** Makes the puts and removals of `changes` durable, or rejects with an `UnavailableError` and makes none. */
  write(changes: () => void): Promise<void>;
  /** Writes the data file afresh. `finish` runs while writes wait, and may change the new file's notes. */
  rewrite(finish: (meta: Meta) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** Opens a data folder for this process alone, creating it if need be. */
export async function openFolder(path: string): Promise<Folder> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 });
    if (![OWNER_FILE, DATA_FILE].every((name) => existsSync(join(path, `${name}-lock`)))) requireRoom(path);
  } catch (error) {
    throw new InputError(
      `Cannot use ${path} as the data folder: ${causeOf(error)}. Check the room and the rights there, or choose another with --data.`,
    );
  }
  const unlock = await lock(path);
  const file = join(path, DATA_FILE);
  await refuseDamaged(file).catch((error) => unlock().then(() => Promise.reject(error)));
  const data = new DataFile(file);
  const write = async (changes: () => void) => {
    try {
      await data.write(changes);
    } catch (error) {
      const cause = await commitFailureOf(error);
      throw cause ? unwritable(path, cause) : error;
    }
  };
  const meta: Folder['meta'] = data.database(...META);
  const close = async () => {
    await data.close();
    await unlock();
  };

  const format = meta().get('format');
  if (!(Number(format ?? 0) <= STORE_FORMAT)) {
    await close();
    throw new InputError(
      `${path} holds data of format ${format}, and this release reads format ${STORE_FORMAT}. Upgrade aspectrank.`,
    );
  }
  if (format !== String(STORE_FORMAT)) {
    await write(() => {
      meta().put('format', String(STORE_FORMAT));
      // Format 1 is read in place, but its file still holds what was deleted.
      if (format !== undefined) meta().put('deletedAt', String(Date.now()));
    });
  }
  return {
    path,
    database: (name, options) => data.database(name, options),
    meta,
    write,
    rewrite: (finish) => data.rewrite((copy) => finish(copy.openDB(...META))),
    close,
  };
}

export function unwritable(path: string, error: unknown): UnavailableError {
  return new UnavailableError(
    `Cannot write to the data folder ${path}: ${causeOf(error)}. Its disk may be full: make room there.`,
  );
}

/**
 * The lock is a read transaction held open on an empty database. LMDB ties each reader to a lock of the
 * operating system, so a killed owner frees the folder at once, and a reused process id cannot hold it.
 */
async function lock(path: string): Promise<() => Promise<void>> {
  const database = open({ path: join(path, OWNER_FILE) });
  database.readerCheck();
  database.getKeysCount();
  const reading = database.useReadTransaction();
  const unlock = () => {
    reading.done();
    return database.close();
  };
  const readers = database.readerList().match(/^\s*\d+ /gm) ?? [];
  if (readers.length <= 1) return unlock;
  await unlock();
  throw new InputError(
    `Another aspectrank process is using the data folder ${path}. Stop it, or choose another folder with --data.`,
  );
}

import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Database, open, type RootDatabase } from 'lmdb';
import { causeOf, InputError } from '../../messages/errors.ts';
import { STORE_FORMAT } from '../../store/layout.ts';

export interface Folder {
  path: string;
  root: RootDatabase;
  meta: Database<string, 'format' | 'position' | 'analyzer'>;
  close(): Promise<void>;
}

/** Opens a data folder for this process alone, creating it if need be. */
export async function openFolder(path: string): Promise<Folder> {
  try {
    await mkdir(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(
      `Cannot use ${path} as the data folder: ${causeOf(error)}. Choose another with --data.`,
    );
  }
  const unlock = await lock(path);
  // Without overlapping sync, a write's promise resolves only once it is on disk.
  const root = open({ path: join(path, 'data.mdb'), overlappingSync: false });
  const meta: Folder['meta'] = root.openDB({ name: 'meta', encoding: 'string' });
  const close = async () => {
    await root.close();
    await unlock();
  };

  const format = meta.get('format');
  if (format === undefined) {
    await meta.put('format', String(STORE_FORMAT));
  } else if (format !== String(STORE_FORMAT)) {
    await close();
    throw new InputError(
      `${path} holds data of format ${format}, and this release reads format ${STORE_FORMAT}. Upgrade aspectrank.`,
    );
  }
  return { path, root, meta, close };
}

/**
 * The lock is a read transaction held open on an empty database. LMDB ties each reader to a lock of the
 * operating system, so a killed owner frees the folder at once, and a reused process id cannot hold it.
 */
async function lock(path: string): Promise<() => Promise<void>> {
  const database = open({ path: join(path, 'owner.mdb') });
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

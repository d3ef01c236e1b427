import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, open as openFile, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { open } from 'lmdb';
import { causeOf, InputError } from '../../messages/errors.ts';
import { refuseDamaged } from './damage.ts';
import { DATA_FILE, LETTERS_FILE } from './folder.ts';

/**
 * Makes a new data folder that holds what `from` held at one moment, whether or not a server is using it.
 * It gets its name only once it is whole and on disk.
 */
export async function backUp(from: string, to: string): Promise<void> {
  const source = join(from, DATA_FILE);
  if (!existsSync(source)) throw new InputError(`There is no data folder ${from}. Name one with --data.`);
  if (existsSync(to)) throw new InputError(`${to} exists already. Name a new folder for the backup.`);
  await refuseDamaged(source);
  let draft: string | undefined;
  try {
    await mkdir(dirname(to), { recursive: true });
    draft = await mkdtemp(`${resolve(to)}.partial-`);
    const root = open({ path: source, readOnly: true });
    // Compacting leaves out the free pages.
    await root.backup(join(draft, DATA_FILE), true).finally(() => root.close());
    const letters = join(from, LETTERS_FILE);
    if (existsSync(letters)) await copyFile(letters, join(draft, LETTERS_FILE));
    for (const name of await readdir(draft)) {
      const file = await openFile(join(draft, name), 'r+');
      await file.sync().finally(() => file.close());
    }
    await rename(draft, to);
  } catch (error) {
    if (draft) await rm(draft, { recursive: true, force: true });
    throw new InputError(
      `Cannot write a backup to ${to}: ${causeOf(error)}. Check the space and the rights there.`,
    );
  }
}

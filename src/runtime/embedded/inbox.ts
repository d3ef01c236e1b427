/** How a command hands entries to the owner of a data folder, whether that runs now or later: as files. */
import { randomUUID } from 'node:crypto';
import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf, InputError } from '../../messages/errors.ts';
import type { Entry } from '../../pipeline/ports.ts';

const INBOX = 'inbox';

export async function leaveInInbox(folder: string, entries: readonly Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const draft = join(folder, `${INBOX}-${randomUUID()}`);
  try {
    await writeFile(draft, JSON.stringify(entries), { flush: true });
    await rename(draft, `${draft}.json`);
  } catch (error) {
    await rm(draft, { force: true });
    throw new InputError(`Cannot write to the data folder ${folder}: ${causeOf(error)}.`);
  }
}

/** A file goes once its entries are submitted. */
export async function emptyInbox(folder: string, submit: (entries: Entry[]) => Promise<void>): Promise<void> {
  for (const name of await readdir(folder)) {
    if (!name.startsWith(INBOX) || !name.endsWith('.json')) continue;
    await submit(JSON.parse(await readFile(join(folder, name), 'utf8')));
    await rm(join(folder, name));
  }
}

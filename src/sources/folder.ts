/** A folder into which exports are dropped. Each file is imported once, and again whenever it changes. */
import { hash } from 'node:crypto';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { NameOption } from '../intake/option-names.ts';
import { choicesOf } from '../intake/options.ts';
import { causeOf, InputError, UnavailableError, UsageError } from '../messages/errors.ts';
import { pause } from '../retry.ts';
import { type Destination, every, Name, type Source } from './source.ts';

/** Hidden files, and those that an editor or a download is still working on. */
const UNFINISHED = /^[.~]|\.(part|partial|tmp|crdownload|download|gstmp)$|^(Thumbs\.db|desktop\.ini)$/i;
/** A file that has changed more recently than this may still be being written. */
const SETTLED_MS = 2000;

/** By file name: the size and time of change that it was read at, and why it could not be, if so. */
const Files = z.record(z.string(), z.object({ state: z.string(), fault: z.string().optional() })).catch({});

const asField: NameOption = (name, value) =>
  `the source's ${value === undefined ? name : `"${name}: ${value}"`}`;

const Entry = z.strictObject({
  kind: z.literal('folder'),
  path: z.string().min(1),
  name: z.string(),
  product: Name.optional(),
  map: z.preprocess((value) => [value ?? []].flat(), z.array(z.string())),
  scale: z.string().optional(),
  dateOrder: z.string().optional(),
  sheet: Name.optional(),
  encoding: z.string().optional(),
  every: every('10s'),
});

export const folder = Entry.transform(({ kind, path, name, every, ...given }): Source => {
  // As for any source, `product` is where the reviews go, whatever a file calls it.
  const map = given.product === undefined ? given.map : ['productId=', 'productName=', ...given.map];
  const options = { ...given, map, nameOption: asField };
  choicesOf(options);
  return {
    name,
    kind,
    productId: options.product,
    everyMs: every,
    async poll(destination) {
      const known = Files.parse(await destination.position('files'));
      const states = await settledStates(path, destination);
      const files = Object.fromEntries(Object.entries(known).filter(([file]) => states.has(file)));
      for (const [file, found] of states) {
        // A file is read again when its options are corrected, too.
        const state = `${found} ${hash('sha1', JSON.stringify(options), 'base64url').slice(0, 8)}`;
        if (found === undefined || known[file]?.state === state) continue;
        const fault = await destination.importFile(join(path, file), options).then(() => undefined, faultOf);
        files[file] = { state, fault };
        await destination.move('files', files);
      }
      const faults = Object.entries(files).flatMap(([file, { fault }]) => (fault ? `${file}: ${fault}` : []));
      if (faults.length > 0) throw new InputError(faults.slice(0, 3).join('; '));
    },
  };
});

/** What is wrong with the file itself. Any other failure ends the poll, and the file is tried again. */
function faultOf(error: unknown): string {
  const isFault = error instanceof InputError || error instanceof UsageError;
  if (!isFault || error instanceof UnavailableError) throw error;
  return error.message;
}

/** Each file's state, oldest file first, or nothing for one that is still changing. */
async function settledStates(
  path: string,
  { signal }: Destination,
): Promise<Map<string, string | undefined>> {
  const first = await filesIn(path);
  const youngest = Math.min(...first.map(({ changed }) => Math.abs(Date.now() - changed)));
  if (youngest >= SETTLED_MS) return new Map(first.map(({ name, state }) => [name, state]));
  await pause(SETTLED_MS - youngest, signal);
  const later = new Map((await filesIn(path)).map(({ name, state }) => [name, state]));
  return new Map(first.map(({ name, state }) => [name, later.get(name) === state ? state : undefined]));
}

async function filesIn(path: string) {
  const names = await readdir(path).catch((error) => {
    throw new InputError(`the folder cannot be read: ${causeOf(error)}. Check its path.`);
  });
  const files = [];
  for (const name of names.filter((each) => !UNFINISHED.test(each)).sort()) {
    const stats = await stat(join(path, name)).catch(() => undefined);
    if (!stats?.isFile()) continue;
    files.push({
      name,
      state: `${stats.size} ${stats.mtimeMs}`,
      modified: stats.mtimeMs,
      changed: stats.ctimeMs,
    });
  }
  return files.sort((a, b) => a.modified - b.modified);
}

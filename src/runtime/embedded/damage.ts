import { execFile } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { InputError } from '../../messages/errors.ts';

const INSPECT = fileURLToPath(new URL('../../../dist/runtime/embedded/inspect.js', import.meta.url));

/** Refuses a data file that is empty, cut short or not LMDB's. One that does not exist is a new store's. */
export async function refuseDamaged(file: string): Promise<void> {
  const size = (await stat(file).catch(() => undefined))?.size;
  if (size === undefined) return;
  const damage = size === 0 ? 'it is empty' : await inspect(file);
  if (!damage) return;
  throw new InputError(
    `Cannot open ${file}: ${damage}. It was left as it is. ` +
      'Restore the folder from a backup, or move it away to start with no reviews and import them again.',
  );
}

/** LMDB maps its file into memory, so reading a page that is missing kills the reader: hence another process. */
function inspect(file: string): Promise<string | undefined> {
  return promisify(execFile)(process.execPath, [INSPECT, file]).then(
    ({ stdout }) => stdout.trim(),
    (error) => {
      if (!error.signal) throw error;
      return 'it is cut short or damaged';
    },
  );
}

import { setImmediate } from 'node:timers/promises';
import { importFile } from '../imports/import-file.ts';
import type { Imports } from '../imports/imports.ts';
import { CHUNK_BYTES } from '../intake/bytes.ts';
import { inWords } from '../intake/option-names.ts';
import { ProductFilter } from '../intake/product-filter.ts';
import type { RowListeners } from '../intake/read-rows.ts';
import { InputError } from '../messages/errors.ts';
import type { ImportOptions, ImportReceipt, Reading } from '../messages/imports.ts';
import { TEXT_FIELDS } from '../messages/review.ts';
import { HttpError } from './errors.ts';
import { checkEntryCount } from './posted-reviews.ts';

/** A compressed file can hold far more than its size. */
const MAX_CHARACTERS = 64 * 2 ** 20;

/** Imports a posted file as `feed` would, within a request's limits. A file that is refused stores nothing. */
export async function importPosted(
  imports: Imports,
  file: Buffer,
  { name, ...options }: ImportOptions & { name: string; preview: boolean; reading: Reading },
): Promise<ImportReceipt> {
  const filter = new ProductFilter(options.product);
  const settings = {
    ...options,
    filter,
    nameOption: inWords,
    atOnce: true,
    onDrafts: withinLimits(),
    onWaiting: checkEntryCount,
  };
  const work = () => importFile({ name, bytes: inChunks(file) }, imports, settings);
  const receipt = await (options.preview ? work() : imports.inTurn(work));
  filter.finish();
  if (receipt.accepted === 0 && receipt.skips.length === 0) throw new InputError('the file has no rows');
  return receipt;
}

/** Lets other requests be answered while a large file is read. */
async function* inChunks(file: Buffer): AsyncIterable<Buffer> {
  for (let start = 0; start < file.length; start += CHUNK_BYTES) {
    await setImmediate();
    yield file.subarray(start, start + CHUNK_BYTES);
  }
}

/** Refuses a file as soon as it passes a limit, and not once its rows have waited for its end. */
function withinLimits(): RowListeners['onDrafts'] {
  let rows = 0;
  let characters = 0;
  return (drafts) => {
    rows += drafts.length;
    checkEntryCount(rows);
    for (const { value } of drafts)
      for (const field of TEXT_FIELDS) characters += String(value?.fields[field] ?? '').length;
    if (characters > MAX_CHARACTERS)
      throw new HttpError(413, 'The file holds over 64 MiB of text. Send it with the feed command.');
  };
}

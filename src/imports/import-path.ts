import { createReadStream } from 'node:fs';
import type { IntakeOptions } from '../intake/options.ts';
import { ProductFilter } from '../intake/product-filter.ts';
import { InputError } from '../messages/errors.ts';
import type { ImportReceipt } from '../messages/imports.ts';
import { importFile } from './import-file.ts';
import type { Imports } from './imports.ts';

/** Imports a file that the service can open itself. */
export async function importPath(
  imports: Imports,
  path: string,
  options: IntakeOptions,
): Promise<ImportReceipt> {
  const filter = new ProductFilter(options.product);
  const receipt = await imports.inTurn(async () => {
    const bytes = createReadStream(path);
    try {
      return await importFile({ name: path, bytes }, imports, { ...options, filter });
    } finally {
      bytes.destroy();
    }
  });
  filter.finish();
  if (receipt.accepted === 0)
    throw new InputError(`there is no usable row${receipt.skips[0] ? `: ${receipt.skips[0].cause}` : ''}`);
  return receipt;
}

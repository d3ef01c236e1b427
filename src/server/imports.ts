import { Readable } from 'node:stream';
import { z } from 'zod';
import { inWords } from '../intake/option-names.ts';
import { ProductFilter } from '../intake/product-filter.ts';
import { InputError } from '../messages/errors.ts';
import { Id } from '../messages/review.ts';
import { Posted } from './posted.ts';

export const ImportQuery = z.object({
  name: z.string().min(1).max(255).describe("The file's name"),
  product: Id.optional(),
  scale: z.string().optional(),
  dateOrder: z.string().optional(),
  sheet: z.string().optional(),
  encoding: z.string().optional(),
  map: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('field=column; may be repeated'),
});

/** Reads a posted file as the commands would. */
export async function readImport(
  file: Buffer,
  { name, map = [], ...options }: z.infer<typeof ImportQuery>,
): Promise<{ posted: Posted; products: string[]; notes: string[] }> {
  const { readReviews } = await import('../intake/read-reviews.ts');
  const notes: string[] = [];
  const posted = new Posted();
  const filter = new ProductFilter(options.product);
  const batches = readReviews(
    { name, bytes: Readable.from([file]) },
    { ...options, map: [map].flat(), nameOption: inWords, onNote: (note) => notes.push(note) },
  );
  for await (const { submissions, rejected } of batches) {
    for (const submission of filter.keep(submissions)) posted.add({ submission });
    for (const { cause, line } of rejected) posted.add({ cause }, line);
  }
  filter.finish();
  if (posted.size === 0) throw new InputError('the file has no rows');
  return { posted, products: [...new Set(posted.submissions.map(({ productId }) => productId))], notes };
}

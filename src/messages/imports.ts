import { z } from 'zod';
import { Receipt } from './api.ts';
import { Id, RatingScale, Review, Time } from './review.ts';

/** The options of an import, as a person types them. */
export const ImportOptions = z.object({
  product: Id.optional(),
  map: z.array(z.string().max(1024)).max(100).optional().describe('Each is field=column'),
  scale: z.string().max(100).optional(),
  dateOrder: z.string().max(100).optional(),
  sheet: z.string().max(255).optional(),
  encoding: z.string().max(100).optional(),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

/** How a file was understood, as far as it could be read. */
export const Reading = z.object({
  format: z.string().optional(),
  sheets: z.array(z.string()).optional(),
  sheet: z.string().optional(),
  columns: z.array(z.string()).optional(),
  fields: z.record(z.string(), z.string()).optional().describe('The column of each field'),
  attributes: z.record(z.string(), z.string()).optional().describe('The column of each attribute'),
  fileProduct: z.string().optional().describe('The product of a file that has no column for it'),
  dateOrder: z.string().optional().describe('Absent where no date could be read in two ways'),
});
export type Reading = z.infer<typeof Reading>;

export const Outcome = z.object({
  effect: z.enum(['added', 'changed', 'unchanged', 'skipped']),
  cause: z.string().optional().describe('Of a skip'),
});
export type Outcome = z.infer<typeof Outcome>;

export const ReceiptWithOutcomes = Receipt.extend({
  outcomes: z.array(Outcome).optional().describe('If asked for: what each accepted entry does'),
});

const Count = z.int().optional().describe('Absent where the store could not be asked');
const ImportCounts = z.object({ added: Count, changed: Count, unchanged: Count, skipped: Count });
export type ImportCounts = z.infer<typeof ImportCounts>;

export const ImportReceipt = Receipt.extend({
  id: z.string(),
  ...ImportCounts.shape,
  skips: z
    .array(z.object({ cause: z.string(), count: z.int(), lines: z.array(z.int()).describe('The first ten') }))
    .describe('Why rows were skipped'),
  replaces: z
    .array(z.string())
    .describe('Imports of the same bytes with other options, which this one undoes'),
  products: z.array(z.string()),
  notes: z.array(z.string()).describe('How the file was understood, in words'),
  reading: Reading,
  sample: z.array(Review).describe('The first reviews'),
});
export type ImportReceipt = z.infer<typeof ImportReceipt>;

/** An import as the history lists it. It holds no review's words. */
export const ImportRecord = z.object({
  id: Id,
  name: z.string().max(255),
  importedAt: Time,
  options: ImportOptions,
  digest: z.string().max(64).optional().describe("SHA-256 of the file's bytes"),
  ...Reading.pick({ sheet: true, fileProduct: true }).shape,
  products: z.array(Id),
  accepted: z.int().optional().describe('Absent until the whole file has been sent'),
  ...ImportCounts.shape,
  undoneAt: Time.optional(),
  replacedBy: Id.optional(),
});
export type ImportRecord = z.infer<typeof ImportRecord>;

/** What the history's log carries: a record comes in parts, as the import goes on. Products add up. */
export const ImportEntry = ImportRecord.partial().extend({
  id: Id,
  codes: z
    .array(z.tuple([Id, Id]))
    .optional()
    .describe('Products, each with a code by which files know it'),
  turnUntil: Time.nullish().describe(
    'Until then it keeps its place in the queue of imports; null gives that up',
  ),
});
export type ImportEntry = z.infer<typeof ImportEntry>;

export const HeldProduct = z.object({
  productId: Id,
  codes: z.array(Id).optional(),
  ratingScale: RatingScale.optional(),
  isGone: z.boolean().optional().describe('All its reviews have been deleted'),
});
export type HeldProduct = z.infer<typeof HeldProduct>;

/** A review that counts, or one that was deleted singly. */
export type HeldReview =
  Review | (Pick<Review, 'productId' | 'id' | 'source'> & { deleted: true; contentKey?: string });

/** Some reviews of the product that was asked for or, if that is merged, of its destination. */
export interface HeldPage {
  productId: string;
  destination: string;
  reviews: HeldReview[];
}

import { z } from 'zod';
import { Quotation } from './opinions.ts';
import { Id, RatingScale, Time } from './review.ts';

export function Page<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    total: z.int(),
    next: z.int().nullable().describe('The offset of the next page; null on the last'),
  });
}
export interface Page<Item> {
  items: Item[];
  total: number;
  next: number | null;
}

/** A product as a list shows it. */
export const ProductCard = z.object({
  productId: Id,
  productName: z.string().optional(),
  category: z.string().optional(),
  version: z.int(),
  reviews: z.int(),
  meanRating: z.number().nullable(),
  ratingScale: RatingScale,
  openAlerts: z.int().describe('Those that nobody has acknowledged or muted'),
  leadingAspects: z.array(z.string()),
});
export type ProductCard = z.infer<typeof ProductCard>;

const Counted = z.array(z.object({ name: z.string(), reviews: z.int() }));

/** The ways in which a product's reviews can be sliced. */
export const Facets = z.object({
  from: Time.optional(),
  to: Time.optional(),
  undated: z.int().default(0).describe('Reviews with no date, which are in no trend or alert'),
  sources: Counted,
  versions: Counted,
  languages: Counted.default([]),
  attributes: z.array(z.object({ name: z.string(), values: Counted })).default([]),
});
export type Facets = z.infer<typeof Facets>;

const TermQuotation = Quotation.extend({
  term: z.object({ from: z.int(), to: z.int() }).describe('The term, as offsets into the same field'),
});

/** One review's words on an aspect: there is one of these behind each unit of a ranking's counts. */
export const MentionQuotation = TermQuotation.extend({
  opposite: TermQuotation.optional().describe('The other side, where the review both praises and complains'),
  rating: z.number().optional(),
  ratingScale: RatingScale.optional(),
  createdAt: Time.optional().describe("The review's `updatedAt`, where it has no other date"),
});
export type MentionQuotation = z.infer<typeof MentionQuotation>;

export const Receipt = z.object({
  accepted: z.int(),
  rejected: z.array(
    z.object({
      index: z.int().describe('Its place in the body, from 0'),
      line: z.int().optional().describe('Its line, in JSON Lines or a file'),
      cause: z.string(),
    }),
  ),
  unlisted: z.int().optional().describe('Further rejected entries, past the first 1,000'),
});
export type Receipt = z.infer<typeof Receipt>;

export const ApiError = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    mergedInto: z.string().optional().describe("Where a product's reviews have gone"),
  }),
});
export type ApiError = z.infer<typeof ApiError>;

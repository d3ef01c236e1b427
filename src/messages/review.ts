import { z } from 'zod';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from './limits.ts';
import { compareNames } from './names.ts';

export const TEXT_FIELDS = ['title', 'text', 'pros', 'cons'] as const;
export const TextField = z.enum(TEXT_FIELDS);
export type TextField = z.infer<typeof TextField>;

export const Id = z.string().min(1).max(MAX_ID_LENGTH);
export const Time = z.string().meta({ format: 'date-time', description: 'ISO 8601, in UTC' });

export const Language = z.string().describe('ISO 639-1; detected unless given');

export const RatingScale = z.object({ min: z.number(), max: z.number() });
export type RatingScale = z.infer<typeof RatingScale>;
export const DEFAULT_SCALE: RatingScale = Object.freeze({ min: 1, max: 5 });

/** A review as it was accepted: it has an id, its times are in UTC, and a rating comes with its scale. */
export const Review = z.object({
  type: z.literal('review'),
  productId: Id,
  id: Id,
  productName: z.string().max(MAX_NAME_LENGTH).optional(),
  category: Id.optional(),
  source: Id.optional(),
  rating: z.number().optional(),
  ratingScale: RatingScale.optional(),
  title: z.string().optional(),
  text: z.string().optional(),
  pros: z.string().optional(),
  cons: z.string().optional(),
  version: Id.optional().describe('The version of the product that was reviewed'),
  language: Language.optional(),
  createdAt: Time.optional(),
  updatedAt: Time.optional(),
  attributes: z.record(z.string(), z.string()).optional().describe('Free labels to slice by'),
  importId: Id.optional().describe('The import that brought this version, and can take it back'),
});
export type Review = z.infer<typeof Review>;

export const Deletion = Review.pick({
  type: true,
  productId: true,
  id: true,
  source: true,
  createdAt: true,
  updatedAt: true,
  importId: true,
}).extend({ deleted: z.literal(true) });
export type Deletion = z.infer<typeof Deletion>;

export const ProductDeletion = Review.pick({ productId: true, importId: true })
  .extend({ type: z.literal('product-deletion') })
  .describe('Deletes every review of the product that the log accepted before this message');

export const ProductRename = z.object({
  type: z.literal('product-rename'),
  productId: Id,
  productName: z.string().min(1).max(MAX_NAME_LENGTH).describe('Shown in place of the name in its reviews'),
});

export const ProductMerge = z.object({
  type: z.literal('product-merge'),
  productId: Id,
  into: Id.describe("The product that takes this one's reviews, and those sent under its id from now on"),
  keepApart: z.boolean().optional().describe('The two products use the same ids for different reviews'),
});
export type ProductMerge = z.infer<typeof ProductMerge>;

export const ImportUndo = z.object({
  type: z.literal('import-undo'),
  productId: Id,
  importId: Id.describe('All that it brought to this product counts as never sent'),
});

/** A message about a whole product. */
export const ProductCommand = z.discriminatedUnion('type', [
  ProductDeletion,
  ProductRename,
  ProductMerge,
  ImportUndo,
]);
export type ProductCommand = z.infer<typeof ProductCommand>;

/** What the reviews log carries. */
export type Submission = Review | Deletion | ProductCommand;

export function isReview(submission: Submission): submission is Review {
  return submission.type === 'review' && !('deleted' in submission);
}

/** When the review was written, in Unix milliseconds. Windows, slices and trends count by this. */
export function reviewTime({
  createdAt,
  updatedAt,
}: Pick<Review, 'createdAt' | 'updatedAt'>): number | undefined {
  const time = createdAt ?? updatedAt;
  return time === undefined ? undefined : Date.parse(time);
}

export function textLength(review: Pick<Review, TextField>): number {
  return TEXT_FIELDS.reduce((sum, field) => sum + (review[field]?.length ?? 0), 0);
}

/** Breaks a tie between two reviews of one product. */
export function compareReviews(a: Pick<Review, 'id' | 'source'>, b: Pick<Review, 'id' | 'source'>): number {
  return compareNames(a.id, b.id) || compareNames(a.source ?? '', b.source ?? '');
}

/** From 0 at the bottom of its scale to 1 at the top. */
export function unitRating({
  rating,
  ratingScale = DEFAULT_SCALE,
}: Pick<Review, 'rating' | 'ratingScale'>): number | undefined {
  return rating === undefined ? undefined : (rating - ratingScale.min) / (ratingScale.max - ratingScale.min);
}

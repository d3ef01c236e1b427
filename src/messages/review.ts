import { z } from 'zod';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from './limits.ts';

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
});
export type Review = z.infer<typeof Review>;

export const Deletion = Review.pick({
  type: true,
  productId: true,
  id: true,
  createdAt: true,
  updatedAt: true,
}).extend({ deleted: z.literal(true) });
export type Deletion = z.infer<typeof Deletion>;

/** Deletes every review of the product that the log accepted before this message. */
export const ProductDeletion = z.object({ type: z.literal('product-deletion'), productId: Id });
export type ProductDeletion = z.infer<typeof ProductDeletion>;

/** What the reviews log carries. */
export type Submission = Review | Deletion | ProductDeletion;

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

export function textLength(review: Review): number {
  return TEXT_FIELDS.reduce((sum, field) => sum + (review[field]?.length ?? 0), 0);
}

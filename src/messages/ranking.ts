import { z } from 'zod';
import { Id, RatingScale, Time } from './review.ts';

export const METHODS = ['em', 'paper', 'frequency', 'correlation', 'hybrid'] as const;
export const Method = z.enum(METHODS);
export type Method = z.infer<typeof Method>;

export const RankedAspect = z.object({
  id: z.string(),
  terms: z.array(z.string()).describe('The words most used for it'),
  importance: z.number().describe('Its share among the ranked aspects, 0 to 1'),
  interval: z.tuple([z.number(), z.number()]).describe('The 90% range of its importance'),
  impact: z.number().describe('Signed stars that it adds to the mean rating'),
  gain: z.number().describe('Stars associated with its complaints: what fixing them might win'),
  reviews: z.int(),
  positive: z.int(),
  negative: z.int(),
  neutral: z.int(),
  evidence: z.enum(['enough', 'thin']).describe('Thin where the data cannot yet support its position'),
});
export type RankedAspect = z.infer<typeof RankedAspect>;

export const Ranking = z.object({
  type: z.literal('ranking'),
  productId: Id,
  version: z.int().describe('Only ever grows for a product'),
  productName: z.string().optional(),
  category: z.string().optional(),
  method: Method,
  reviews: z.int().describe("All of the product's current reviews"),
  ratedReviews: z.int(),
  foreignReviews: z
    .int()
    .describe('Reviews in a language that is not read: they count toward the rating only'),
  meanRating: z.number().nullable(),
  ratingScale: RatingScale.describe("The product's own scale, on which meanRating, impact and gain stand"),
  window: z
    .object({ from: Time, to: Time, reviews: z.int() })
    .optional()
    .describe('The review time that was ranked, when that is not all of it'),
  aspects: z.array(RankedAspect),
  correlations: z
    .array(z.object({ aspects: z.tuple([z.string(), z.string()]), value: z.number() }))
    .describe('Pairs of aspects that the same reviewers care about more, or less, than others do'),
});
export type Ranking = z.infer<typeof Ranking>;

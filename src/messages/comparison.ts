import { z } from 'zod';
import { Ranking } from './ranking.ts';
import { Id } from './review.ts';

/** A set of reviews: a product's or a category's, narrowed by any of the other fields. */
export const Slice = z.object({
  productId: Id.optional(),
  category: Id.optional(),
  from: z.string().optional().describe('First day or moment of review time, ISO 8601'),
  to: z.string().optional().describe('Last day or moment of review time, ISO 8601'),
  source: Id.optional(),
  version: Id.optional(),
});
export type Slice = z.infer<typeof Slice>;

const Difference = z.object({ a: z.number(), b: z.number(), beyondNoise: z.boolean() });

export const Comparison = z.object({
  type: z.literal('comparison'),
  a: z.object({ slice: Slice, ranking: Ranking }),
  b: z.object({ slice: Slice, ranking: Ranking }),
  meanRating: Difference.nullable(),
  aspects: z.array(
    z.object({
      id: z.string(),
      importance: Difference,
      impact: Difference,
      praiseShare: Difference,
      complaintShare: Difference,
    }),
  ),
});
export type Comparison = z.infer<typeof Comparison>;

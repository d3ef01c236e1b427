import { z } from 'zod';
import { Explanation } from './explanation.ts';
import { MAX_CONDITIONS } from './limits.ts';
import { Ranking } from './ranking.ts';
import { Id, RatingScale } from './review.ts';
import { Theme } from './themes.ts';

/** A set of reviews: a product's or a category's, narrowed by any of the other fields. */
export const Slice = z.object({
  productId: Id.optional(),
  category: Id.optional(),
  from: z.string().optional().describe('First year, month, day or moment of review time, ISO 8601'),
  to: z.string().optional().describe('Last year, month, day or moment of review time, ISO 8601'),
  source: Id.optional(),
  version: Id.optional().describe('One version, or a range such as `3.0..3.4` with either end left open'),
  where: z
    .union([z.string(), z.array(z.string()).max(MAX_CONDITIONS)], 'expected KEY=VALUE, or a list of those')
    .optional()
    .describe(
      'An attribute or the language, as in `country=DE` or `language=de`. Repeated, a review needs one of the values given for each key',
    ),
});
export type Slice = z.infer<typeof Slice>;

/** A slice of a product that is named apart from it. */
export const Narrowing = Slice.omit({ productId: true, category: true });

/** Here `from` and `to` choose whole periods, so the slice's own dates have other names. */
export const TrendFilter = Narrowing.extend({
  from: Slice.shape.from.describe('The earliest start of a period'),
  to: Slice.shape.to.describe('The latest start of a period'),
  reviewsFrom: Slice.shape.from,
  reviewsTo: Slice.shape.to,
  aspect: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('Aspects to give though they are not among the 100 most mentioned'),
});
export type TrendFilter = z.infer<typeof TrendFilter>;

export const Difference = z.object({
  a: z.number(),
  b: z.number(),
  beyondNoise: z
    .boolean()
    .describe('Between two sides that are alike, about 1 comparison in 20 marks anything'),
});
export type Difference = z.infer<typeof Difference>;

export const Comparison = z.object({
  type: z.literal('comparison'),
  a: z.object({ slice: Slice, ranking: Ranking }),
  b: z.object({ slice: Slice, ranking: Ranking }),
  ratingScale: RatingScale.describe("Side a's scale, on which meanRating and impact stand for both sides"),
  overlap: z.int().default(0).describe('The reviews that are on both sides'),
  meanRating: Difference.nullable(),
  explanation: Explanation.nullable().describe(
    'Why the mean rating differs; null where a side has no ratings',
  ),
  aspects: z
    .array(
      z.object({
        id: z.string(),
        importance: Difference,
        impact: Difference,
        praiseShare: Difference,
        complaintShare: Difference,
      }),
    )
    .describe('The leading aspects of either side, most important first'),
  themes: z
    .array(Theme.pick({ id: true, name: true, kind: true }).extend({ share: Difference }))
    .describe('The commonest problems and requests of either side; none where a side is a category'),
});
export type Comparison = z.infer<typeof Comparison>;

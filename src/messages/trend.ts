import { z } from 'zod';
import { Id, RatingScale, Time } from './review.ts';

export const PERIODS = ['day', 'week', 'month'] as const;
export const Period = z.enum(PERIODS);
export type Period = z.infer<typeof Period>;

const TrendAspect = z.object({
  id: z.string(),
  positive: z.int(),
  negative: z.int(),
  neutral: z.int(),
  complaintShare: z.number().describe("The share of the period's reviews that complain of it, 0 to 1"),
  impact: z.number().describe("Signed stars that it adds to the period's mean rating"),
});

export const Trend = z.object({
  type: z.literal('trend'),
  productId: Id,
  version: z.int(),
  period: Period,
  start: Time.describe('Midnight in UTC; a week starts on Monday'),
  reviews: z.int().describe('0 once the last review of the period is deleted or moved'),
  meanRating: z.number().nullable(),
  ratingScale: RatingScale.describe("The period's most used scale, on which meanRating and impact stand"),
  aspects: z
    .array(TrendAspect)
    .describe('The most mentioned first; 100 at most, and any that were asked for'),
});
export type Trend = z.infer<typeof Trend>;

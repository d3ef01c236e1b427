import { z } from 'zod';
import { Id, Time } from './review.ts';

export const PERIODS = ['day', 'week', 'month'] as const;
export const Period = z.enum(PERIODS);
export type Period = z.infer<typeof Period>;

export const Trend = z.object({
  type: z.literal('trend'),
  productId: Id,
  version: z.int(),
  period: Period,
  start: Time,
  reviews: z.int(),
  meanRating: z.number().nullable(),
  aspects: z.array(
    z.object({ id: z.string(), positive: z.int(), negative: z.int(), neutral: z.int(), impact: z.number() }),
  ),
});
export type Trend = z.infer<typeof Trend>;

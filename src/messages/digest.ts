import { z } from 'zod';
import { Alert } from './alert.ts';
import { Explanation } from './explanation.ts';
import { Id, RatingScale } from './review.ts';
import { Theme } from './themes.ts';

export const DIGEST_PERIODS = ['week', 'day'] as const;
export const DigestPeriod = z.enum(DIGEST_PERIODS);
export type DigestPeriod = z.infer<typeof DigestPeriod>;

export const DigestRequest = z.object({
  period: DigestPeriod.default('week'),
  on: z.iso
    .date('expected a day such as 2026-03-09')
    .optional()
    .describe('Any day of the period. Without it, the last whole period that has reviews'),
});
export type DigestRequest = z.infer<typeof DigestRequest>;

export const DigestTheme = Theme.pick({
  id: true,
  name: true,
  reviews: true,
  cost: true,
  quotes: true,
}).extend({
  expected: z.number().nullable().describe('The reviews that its share of the four weeks before would give'),
});
export type DigestTheme = z.infer<typeof DigestTheme>;

const Figures = z.object({ reviews: z.int(), meanRating: z.number().nullable() });

export const Digest = z.object({
  type: z.literal('digest'),
  productId: Id,
  productName: z.string().optional(),
  period: DigestPeriod,
  from: z.iso.date().describe('Its first day, in UTC; a week starts on Monday'),
  to: z.iso.date().describe('Its last day'),
  ...Figures.shape,
  ratingScale: RatingScale,
  before: Figures.describe('Of the period before'),
  explanation: Explanation.nullable().describe('Of the change in the rating since the period before'),
  newProblems: z.array(DigestTheme),
  growingProblems: z.array(DigestTheme),
  otherProblems: z.array(DigestTheme).describe('The costliest of the rest'),
  improved: z.array(DigestTheme).describe('Problems that are rarer than they were'),
  requests: z.array(DigestTheme),
  alerts: z.array(Alert).describe('Those that count a review of the period'),
});
export type Digest = z.infer<typeof Digest>;

import { z } from 'zod';
import { Polarity, Quotation } from './opinions.ts';

const Shares = z.object({ a: z.number(), b: z.number() });

export const Part = z.object({
  kind: z.enum(['theme', 'aspect', 'mix', 'unexplained']),
  id: z.string().optional().describe("The theme's or the aspect's"),
  name: z.string(),
  polarity: Polarity.optional().describe('Whether a theme or an aspect is praised or complained of'),
  stars: z.number().describe('Its signed part of the change'),
  share: Shares.optional().describe("Of each side's rated reviews, those that it is about"),
  quotes: z.array(Quotation).describe('From the side on which it is commoner'),
});
export type Part = z.infer<typeof Part>;

export const Explanation = z.object({
  change: z.number().describe("Side b's mean rating less side a's"),
  parts: z.array(Part).describe('They add up to the change. The largest comes first'),
  release: z
    .object({
      version: z.string(),
      share: Shares,
      meanRating: z.number().describe('Of its reviews on side b'),
    })
    .optional()
    .describe('A version that is new on side b, and whose reviews hold a third of the change or more'),
});
export type Explanation = z.infer<typeof Explanation>;

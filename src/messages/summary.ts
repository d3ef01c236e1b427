import { z } from 'zod';
import { Difference, Slice } from './comparison.ts';
import { Explanation } from './explanation.ts';
import { Quotation } from './opinions.ts';
import { Id } from './review.ts';
import { Theme } from './themes.ts';

/** The length of a summary or an answer. */
export const DEFAULT_WORDS = 100;

export const SUMMARIZERS = ['balanced', 'SR', 'GB', 'SR_AR', 'GB_AR'] as const;
export type Summarizer = (typeof SUMMARIZERS)[number];

export const ANSWER_METHODS = ['semantic', 'PPM', 'GOSM', 'OPM', 'tf-idf', 'lexicon'] as const;
export type AnswerMethod = (typeof ANSWER_METHODS)[number];

export const Query = z.string().trim().min(1).max(1000);
/** This many sentences are read and ranked for a question, however many match. */
export const MOST_MATCHES = 1000;

export const Summary = z.object({
  type: z.literal('summary'),
  productId: Id,
  version: z.int(),
  sentences: z.array(Quotation),
  aspects: z
    .array(z.object({ id: z.string(), praise: Quotation.optional(), complaint: Quotation.optional() }))
    .describe("Each leading aspect's most typical praise and complaint"),
});
export type Summary = z.infer<typeof Summary>;

export const Subject = z.enum([
  'topic',
  'problems',
  'requests',
  'praise',
  'rivals',
  'leaving',
  'change',
  'overview',
]);
export type Subject = z.infer<typeof Subject>;

export const AnswerTheme = Theme.pick({
  id: true,
  name: true,
  kind: true,
  reviews: true,
  cost: true,
  quotes: true,
});
export type AnswerTheme = z.infer<typeof AnswerTheme>;

export const Answer = z.object({
  type: z.literal('answer'),
  productId: Id,
  query: z.string(),
  about: Subject.describe(
    'What the question was taken to ask about: one topic, or a side of the whole product',
  ),
  aspect: z
    .string()
    .optional()
    .describe("Where the topic is a ranked aspect. The counts are then the ranking's"),
  slice: Slice.describe('The reviews that were asked, with any time or version that the question names'),
  reviews: z.int().describe('How many reviews say what the question asks about'),
  positive: z.int().describe('How many of those reviews praise it'),
  negative: z.int().describe('How many complain of it'),
  themes: z.array(AnswerTheme).describe('Those that answer it, or that bear on its topic'),
  change: z
    .object({ before: Slice, meanRating: Difference, explanation: Explanation })
    .optional()
    .describe('For a question on a change in the rating: from the reviews `before` to those of `slice`'),
  sentences: z.array(Quotation),
  matches: z.array(Quotation),
});
export type Answer = z.infer<typeof Answer>;

import { z } from 'zod';
import { Narrowing } from './comparison.ts';
import { Polarity } from './opinions.ts';
import { Review } from './review.ts';
import { Query } from './summary.ts';
import { Theme } from './themes.ts';

/** The reviews behind a count. A review must meet every field that is given. */
export const ReviewFilter = Narrowing.extend({
  aspect: z.string().optional(),
  polarity: Polarity.optional().describe(
    "The review's opinion on the question or the aspect or, with neither given, its verdict",
  ),
  theme: z.string().optional().describe("A theme's id or name, or `unexplained`"),
  alert: z.string().optional().describe("An alert's id"),
  question: Query.optional().describe('A question, for the reviews that its answer counts'),
  search: Query.optional().describe('Words that the review holds in any order, or a "quoted phrase"'),
});
export type ReviewFilter = z.infer<typeof ReviewFilter>;

/** A whole review, with what it counts toward. */
export const FoundReview = Review.extend({
  verdict: Polarity.describe('The sentiment of the whole review, judged from its words alone'),
  themes: z.array(Theme.pick({ id: true, name: true, kind: true })),
  aspects: z.array(z.object({ id: z.string(), polarity: Polarity })),
});
export type FoundReview = z.infer<typeof FoundReview>;

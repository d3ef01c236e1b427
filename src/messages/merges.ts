import { z } from 'zod';

/** Two ranked aspects that may be one. */
export const LikelyMerge = z.object({
  aspect: z.string(),
  into: z.string().describe('The one that more reviews mention'),
});
export type LikelyMerge = z.infer<typeof LikelyMerge>;

export const LikelyMerges = z.object({ items: z.array(LikelyMerge).describe('The likeliest first') });
export type LikelyMerges = z.infer<typeof LikelyMerges>;

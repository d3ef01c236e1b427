import { z } from 'zod';
import { Time } from './review.ts';

/** How the polling of one source is going. */
export const SourceStatus = z.object({
  name: z.string(),
  kind: z.string(),
  productId: z.string().optional().describe('Absent for a folder whose files name their products'),
  reviews: z.int().describe('The new, edited and deleted reviews that it has handed over, in all'),
  lastSuccess: Time.optional().describe('When a poll last ended well'),
  error: z.string().optional().describe('Why the last poll failed, and what to do'),
  skipped: z
    .int()
    .describe(
      'The entries that were no valid reviews, in the last poll that met anything new; the log says why',
    ),
});
export type SourceStatus = z.infer<typeof SourceStatus>;

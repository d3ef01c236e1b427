import { z } from 'zod';
import { describeIssues, UsageError } from '../messages/errors.ts';
import { Method } from '../messages/ranking.ts';
import { DEFAULT_WORDS, SUMMARIZERS } from '../messages/summary.ts';

/** Everything besides the reviews that a product's ranking and summary depend on. */
const RankerSettings = z.object({
  method: Method.default('em'),
  /** Milliseconds of review time to rank, back from a product's newest review. All of it when absent. */
  window: z.int().positive().max(1e14).optional(),
  /** The summary's length. */
  words: z.int().positive().default(DEFAULT_WORDS),
  summarizer: z.enum(SUMMARIZERS).default(SUMMARIZERS[0]),
});
export type RankerSettings = z.infer<typeof RankerSettings>;

export function rankerSettings(given: Partial<RankerSettings> = {}): RankerSettings {
  const { data, error } = RankerSettings.safeParse(given);
  if (!data) throw new UsageError(describeIssues(error));
  return data;
}

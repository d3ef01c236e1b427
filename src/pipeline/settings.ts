import { z } from 'zod';
import { type AnalyzerOptions, resolveOptions } from '../language/analyzer-options.ts';
import { describeIssues, UsageError } from '../messages/errors.ts';
import { Method } from '../messages/ranking.ts';
import { DEFAULT_WORDS, SUMMARIZERS } from '../messages/summary.ts';
import type { DefinedTheme } from '../messages/themes.ts';
import { encodeDefinitions } from '../themes/definitions.ts';

/** Everything besides the reviews that a product's ranking, themes and summary depend on. */
const RankerOptions = z.object({
  method: Method.default('em'),
  /** Milliseconds of review time to rank, back from a product's newest review. All of it when absent. */
  window: z.int().positive().max(1e14).optional(),
  /** The summary's length. */
  words: z.int().positive().default(DEFAULT_WORDS),
  summarizer: z.enum(SUMMARIZERS).default(SUMMARIZERS[0]),
});
export type RankerOptions = z.input<typeof RankerOptions> & Pick<AnalyzerOptions, 'taxonomy'>;
export type RankerSettings = z.infer<typeof RankerOptions> & { themes: DefinedTheme[] };

export function rankerSettings(given: RankerOptions = {}): RankerSettings {
  const { data, error } = RankerOptions.safeParse(given);
  if (!data) throw new UsageError(describeIssues(error));
  return { ...data, themes: [] };
}

/** The same, with the themes that the taxonomy defines. */
export async function loadRankerSettings(given: RankerOptions): Promise<RankerSettings> {
  const settings = rankerSettings(given);
  if (given.taxonomy === undefined) return settings;
  const { taxonomy } = await resolveOptions({ taxonomy: given.taxonomy });
  return { ...settings, themes: await encodeDefinitions(taxonomy?.themes ?? []) };
}

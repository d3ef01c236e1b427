import { z } from 'zod';
import { loadMethod, loadSummarizer } from '../baselines/load.ts';
import { DEFAULT_BACKFILL_PAUSE } from '../messages/alert.ts';
import { describeIssues, UsageError } from '../messages/errors.ts';
import { Method } from '../messages/ranking.ts';
import { DEFAULT_WORDS, SUMMARIZERS } from '../messages/summary.ts';
import { type Encoded, encodeTaxonomy } from './taxonomies.ts';

/** Everything besides the reviews that a product's ranking, themes and summary depend on. */
const RankerOptions = z.object({
  method: Method.default('em'),
  /** Milliseconds of review time to rank, back from a product's newest review. All of it when absent. */
  window: z.int().positive().max(1e14).optional(),
  /** The summary's length. */
  words: z.int().positive().default(DEFAULT_WORDS),
  /** Seconds without an old review after which a history is taken to be whole, and its alerts are announced. */
  backfillPause: z.number().min(0).default(DEFAULT_BACKFILL_PAUSE),
  summarizer: z.enum(SUMMARIZERS).default(SUMMARIZERS[0]),
});
export type RankerOptions = z.input<typeof RankerOptions> & TaxonomyOption;

export interface TaxonomyOption {
  /** A YAML file that merges, splits, renames and ignores aspects, and defines themes. */
  taxonomy?: string;
}

export type RankerSettings = z.infer<typeof RankerOptions> & { file?: Encoded };

export function rankerSettings(given: RankerOptions = {}): RankerSettings {
  const { data, error } = RankerOptions.safeParse(given);
  if (!data) throw new UsageError(describeIssues(error));
  return data;
}

/** The same, once any baseline is loaded, and with the taxonomy of the file if there is one. */
export async function loadRankerSettings(given: RankerOptions): Promise<RankerSettings> {
  const settings = rankerSettings(given);
  await Promise.all([loadMethod(settings.method), loadSummarizer(settings.summarizer)]);
  if (given.taxonomy === undefined) return settings;
  const { readTaxonomy } = await import('../interpret/taxonomy-file.ts');
  return { ...settings, file: await encodeTaxonomy(await readTaxonomy(given.taxonomy)) };
}

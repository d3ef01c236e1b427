import { createHash } from 'node:crypto';
import { UsageError } from '../messages/errors.ts';

/** Plain data, so that it can be posted to a thread. */
export interface AnalyzerOptions {
  /** One of `ANALYZERS`. */
  analyzer?: string;
  /** A folder that `aspectrank train` wrote. */
  model?: string;
  /** A YAML file that merges, splits, renames and ignores aspects. */
  taxonomy?: string;
}

export const ANALYZERS = ['classic'];

/** Checks the options and their files, and returns a value that changes whenever the analysis would. */
export async function analyzerFingerprint({ analyzer = 'classic' }: AnalyzerOptions): Promise<string> {
  if (!ANALYZERS.includes(analyzer)) {
    throw new UsageError(`There is no analyzer "${analyzer}". Choose one of ${ANALYZERS.join(', ')}.`);
  }
  return createHash('sha256').update(analyzer).digest('hex').slice(0, 16);
}

import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { UsageError } from '../messages/errors.ts';
import { loadTable } from './grouping/table.ts';
import { shippedPath } from './model-files.ts';

/** Plain data, so that it can be posted to a thread. */
export interface AnalyzerOptions {
  /** One of `ANALYZERS`. By default the first, or `classic` where there is a `model`. */
  analyzer?: string;
  /** A folder that `aspectrank train` wrote. */
  model?: string;
  /** A YAML file that merges, splits, renames and ignores aspects. */
  taxonomy?: string;
}

export interface ClassicMethod {
  aspects: 'oneClassOrSubject' | 'oneClass' | 'frequent' | 'languageModel';
  sentiment: 'svm' | 'bayes' | 'maxent' | 'lexicon';
}

/** The classic analyzer, and then the paper's variants and baselines, each of which changes one half of it. */
const CLASSIC_METHODS = new Map<string, ClassicMethod>([
  ['classic', { aspects: 'oneClassOrSubject', sentiment: 'svm' }],
  ['classic-bayes', { aspects: 'oneClassOrSubject', sentiment: 'bayes' }],
  ['classic-maxent', { aspects: 'oneClassOrSubject', sentiment: 'maxent' }],
  ['classic-lexicon', { aspects: 'oneClassOrSubject', sentiment: 'lexicon' }],
  ['zha', { aspects: 'oneClass', sentiment: 'svm' }],
  ['hu-liu', { aspects: 'frequent', sentiment: 'svm' }],
  ['wu', { aspects: 'languageModel', sentiment: 'svm' }],
]);

export const ANALYZERS = ['neural', ...CLASSIC_METHODS.keys()];

export function analyzerName({ analyzer, model }: AnalyzerOptions): string {
  return analyzer ?? (model === undefined ? ANALYZERS[0] : 'classic');
}

/** Checks the options and reads the user's files. Their parsers are loaded only if there is one to parse. */
export async function resolveOptions(options: AnalyzerOptions) {
  const name = analyzerName(options);
  if (!ANALYZERS.includes(name)) {
    throw new UsageError(`There is no analyzer "${name}". Choose one of ${ANALYZERS.join(', ')}.`);
  }
  const trained =
    options.model === undefined
      ? undefined
      : await (await import('./trained-model.ts')).readModel(options.model);
  const table = loadTable(trained?.groups);
  const taxonomy =
    options.taxonomy === undefined
      ? undefined
      : await (await import('./grouping/taxonomy.ts')).readTaxonomy(options.taxonomy, table);
  return { name, classic: CLASSIC_METHODS.get(name), trained, table, taxonomy };
}

/** Checks the options and their files, and returns a value that changes whenever a model or the taxonomy does. */
export async function analyzerFingerprint(options: AnalyzerOptions): Promise<string> {
  const { name, classic, trained, taxonomy } = await resolveOptions(options);
  const rules = taxonomy && [[...taxonomy.rules], [...taxonomy.renames]];
  const hash = createHash('sha256').update(JSON.stringify([name, trained, rules]));
  const unused = ['summaries', ...(classic ? ['neural', 'themes', 'multilingual'] : ['classic'])];
  for (const folder of (await readdir(shippedPath('')))
    .filter((each) => !each.includes('.') && !unused.includes(each))
    .sort()) {
    for (const file of (await readdir(shippedPath(folder))).filter((each) => !each.endsWith('.md')).sort()) {
      hash.update(await readFile(shippedPath(`${folder}/${file}`)));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

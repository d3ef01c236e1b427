import { UsageError } from '../messages/errors.ts';

/** Plain data, so that it can be posted to a thread. */
export interface AnalyzerOptions {
  /** One of `ANALYZERS`. By default the first, or `classic` where there is a `model`. */
  analyzer?: string;
  /** A folder that `aspectrank train` wrote. */
  model?: string;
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

/** Checks the options and reads the user's model. Its parser is loaded only if there is one. */
export async function resolveOptions(options: AnalyzerOptions) {
  const name = analyzerName(options);
  if (!ANALYZERS.includes(name)) {
    throw new UsageError(`There is no analyzer "${name}". Choose one of ${ANALYZERS.join(', ')}.`);
  }
  const trained =
    options.model === undefined
      ? undefined
      : await (await import('./trained-model.ts')).readModel(options.model);
  return { name, classic: CLASSIC_METHODS.get(name), trained };
}
export type ResolvedOptions = Awaited<ReturnType<typeof resolveOptions>>;

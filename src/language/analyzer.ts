import { firstValueFrom, of, pipe } from 'rxjs';
import type { Analysis, Opinions } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { type AnalyzerOptions, resolveOptions } from './analyzer-options.ts';
import { judgeSentiment } from './stages/judge-sentiment.ts';
import { splitSentences } from './stages/split-sentences.ts';
import { tagAspects } from './stages/tag-aspects.ts';

export type { AnalyzerOptions };

export interface Analyzer {
  /** One analysis per review, in order. None depends on the other reviews of the batch. */
  analyze(reviews: readonly Review[]): Promise<Analysis[]>;
}

/** The three language stages in a row, as a worker runs them. Its first batch loads the models. */
export async function loadAnalyzer(given: AnalyzerOptions = {}): Promise<Analyzer> {
  const options = await resolveOptions(given);
  const stages = pipe(splitSentences(options), tagAspects(options), judgeSentiment());
  return { analyze: async (reviews) => (await firstValueFrom(stages(of(reviews)))).map(analysisOf) };
}

function analysisOf({
  verdict,
  language,
  foreign,
  sentences,
  mentions,
  unnamed,
  clauses,
  analyzer,
}: Opinions): Analysis {
  return { verdict, language, foreign, sentences, mentions, unnamed, clauses, analyzer };
}

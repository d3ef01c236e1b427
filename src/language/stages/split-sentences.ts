import { concatMap, type OperatorFunction } from 'rxjs';
import type { Opinions } from '../../messages/opinions.ts';
import type { Review } from '../../messages/review.ts';
import type { ResolvedOptions } from '../analyzer-options.ts';
import { OTHER_LANGUAGES } from '../detect.ts';
import { readableOf } from '../readable.ts';
import type { Sentence } from '../sentences.ts';

export interface SplitReview extends Omit<Review, 'type'>, Pick<Opinions, 'foreign' | 'languageGiven'> {
  type: 'sentences';
  sentences: Sentence[];
}

/** Cuts each review of a batch into sentences, and detects their language. */
export function splitSentences({
  classic,
}: ResolvedOptions): OperatorFunction<readonly Review[], SplitReview[]> {
  const others = classic ? new Set<string>() : OTHER_LANGUAGES;
  async function split(review: Review): Promise<SplitReview> {
    const { language, sentences } = await readableOf(review, others);
    const found = { type: 'sentences' as const, language, sentences: sentences ?? [] };
    const result: SplitReview = Object.assign({}, review as Omit<Review, 'type'>, found);
    if (!sentences) result.foreign = true;
    if (review.language) result.languageGiven = true;
    return result;
  }
  return concatMap((reviews) => Promise.all(reviews.map(split)));
}

import { type Opinions, textOf } from '../messages/opinions.ts';
import type { Place } from '../messages/taxonomy.ts';
import { wordsDigest } from '../messages/words-digest.ts';

/** The index of the sentence in which a place starts, or -1 if it is not in this review as that now reads. */
export function sentenceAt(review: Opinions, place: Place): number {
  const { reviewId, source = review.source, field, from, to, digest } = place;
  if (reviewId !== review.id || source !== review.source || from >= to) return -1;
  if (to > (review[field]?.length ?? 0)) return -1;
  if (digest !== undefined && digest !== wordsDigest(textOf(review, place))) return -1;
  return review.sentences.findIndex((span) => span.field === field && span.from < to && from < span.to);
}

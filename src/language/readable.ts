import type { Review, TextField } from '../messages/review.ts';
import { foreignAmong } from './detect.ts';
import { type Sentence, splitReview } from './sentences.ts';
import { versionsOf } from './translations.ts';

/** What can be read of a review. */
export interface Readable {
  /** Nothing for a review with no words, or in a language that the detector does not know. */
  language: string | undefined;
  /** Nothing where the review is set aside. A sentence that is not in English has its `language`. */
  sentences: Sentence[] | undefined;
}

/** Beside English, the languages in `others` are read. A store's translation stands in only for one that is not. */
export async function readableOf(review: Review, others: ReadonlySet<string>): Promise<Readable> {
  const { original, translation } = versionsOf(review);
  const own = await sentencesOf(original, review.language, others);
  const { sentences } =
    !own.sentences && translation ? await sentencesOf(translation, undefined, others) : own;
  return { language: review.language ?? own.language, sentences };
}

async function sentencesOf(
  texts: Pick<Review, TextField>,
  given: string | undefined,
  others: ReadonlySet<string>,
): Promise<Readable> {
  const all = splitReview(texts);
  const foreign = await foreignAmong(all, given);
  if (!foreign) return { language: all.length > 0 ? 'en' : undefined, sentences: all };
  const language = foreign.isMost ? foreign.language : 'en';
  if (others.has(foreign.language ?? '')) {
    for (const sentence of foreign.sentences) sentence.language = foreign.language;
    return { language, sentences: all };
  }
  const unread = new Set(foreign.sentences);
  return {
    language,
    sentences: foreign.isMost ? undefined : all.filter((sentence) => !unread.has(sentence)),
  };
}

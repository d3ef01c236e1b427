/** How near sentences are to a topic, by the vectors that themes are made of, which all languages share. */
import { clausesOf } from '../language/themes/clause.ts';
import { cosineOf } from '../language/themes/vector.ts';
import { languageAt, type Opinions } from '../messages/opinions.ts';
import type { Word } from './words.ts';

type Asked = { words: readonly Pick<Word, 'text'>[] };

/** Below this cosine, many of a bank's real reviews were on a neighbouring matter. */
const SAME_MATTER = 0.8;

/** Gives each sentence of a review the cosine of its nearest clause with the words. */
export async function matterOf({ words }: Asked): Promise<(review: Opinions) => number[]> {
  const { encode } = await import('../language/themes/encoder.ts');
  const [asked] = await encode([words.map(({ text }) => text).join(' ')]);
  return (review) => {
    const cosines = review.sentences.map(() => 0);
    for (const { sentence, vector } of clausesOf(review))
      for (const each of asked)
        cosines[sentence] = Math.max(cosines[sentence], cosineOf(each.vector, vector));
    return cosines;
  };
}

/** Gives a review's sentences that say nearly what the question does, but in another language. */
export async function foreignFinder(question: Asked): Promise<(review: Opinions) => number[]> {
  const cosinesOf = await matterOf(question);
  return (review) => {
    const foreign = [...review.sentences.keys()].filter((at) => languageAt(review, at) !== 'en');
    const cosines = foreign.length > 0 ? cosinesOf(review) : [];
    return foreign.filter((at) => cosines[at] >= SAME_MATTER);
  };
}

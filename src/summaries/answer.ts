import { type Opinions, quote } from '../messages/opinions.ts';
import type { Figures } from '../messages/publication.ts';
import type { Answer, AnswerMethod } from '../messages/summary.ts';
import { lengthOf, wordList, wordsOf } from './words.ts';

export interface AnswerOptions {
  words: number;
  top: number;
  method?: AnswerMethod;
}

const ASKING = wordList('asking');

export class AnswerIndex {
  readonly reviews = new Set<Opinions>();

  add(opinions: Opinions): void {
    this.reviews.add(opinions);
  }

  remove(opinions: Opinions): void {
    this.reviews.delete(opinions);
  }
}

export async function answer(
  index: AnswerIndex,
  query: string,
  { words, top }: AnswerOptions,
): Promise<Figures<Answer>> {
  const topic = wordsOf(query).filter(({ text, content }) => content && !ASKING.has(text));
  const found = [...index.reviews]
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap((opinions) => opinions.sentences.map((_, sentence) => quote(opinions, sentence)))
    .map((quotation) => {
      const stems = new Set(wordsOf(quotation.text).map(({ stem }) => stem));
      return { quotation, score: topic.filter(({ stem }) => stems.has(stem)).length };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ quotation }) => quotation);
  let used = 0;
  const sentences = found.filter(({ text }) => {
    used += lengthOf(text);
    return used <= words;
  });
  const reviews = new Set(found.map(({ reviewId }) => reviewId)).size;
  return { query, reviews, sentences, matches: found.slice(0, top) };
}

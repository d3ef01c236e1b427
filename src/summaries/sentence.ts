import { type Mention, netPolarity, type Opinions, type Polarity, textOf } from '../messages/opinions.ts';
import { clarityOf } from './clarity.ts';
import { lengthOf, type Word, wordsOf } from './words.ts';

export type Side = Exclude<Polarity, 'neutral'>;

/** A sentence of a review, read once for everything that choosing it depends on. */
export interface Sentence {
  opinions: Opinions;
  /** Its place among the review's sentences. */
  at: number;
  words: Word[];
  /** In words, as a length limit counts them. */
  length: number;
  mentions: readonly Mention[];
  polarity: Polarity;
  /** 0 to 1: how well it reads with nothing around it. */
  clarity: number;
}

export function readSentence(opinions: Opinions, at: number): Sentence {
  const mentions = opinions.mentions.filter(({ sentence }) => sentence === at);
  const text = textOf(opinions, opinions.sentences[at]);
  const words = wordsOf(text);
  const clarity = clarityOf(text, words, mentions, opinions);
  return { opinions, at, words, length: lengthOf(text), mentions, polarity: netPolarity(mentions), clarity };
}

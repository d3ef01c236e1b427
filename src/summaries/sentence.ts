import { type Mention, netPolarity, type Opinions, type Polarity, textOf } from '../messages/opinions.ts';
import { T } from './tune.ts';
import { lengthOf, type Word, wordList, wordsOf } from './words.ts';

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

const PERSONAL = wordList('personal');
const LEANING = wordList('leaning');
const ABSENT = wordList('absent');
const POINTING = wordList('pointing');

function clarityOf(text: string, words: Word[], mentions: readonly Mention[]): number {
  if (words.length === 0) return 0;
  let clarity = 1;
  if (LEANING.has(words[0].text)) clarity *= 0.25;
  if (POINTING.has(words[0].text)) clarity *= T.point;
  if (words.some((word) => ABSENT.has(word.text))) clarity *= 0.25;
  if (words.some((word) => PERSONAL.has(word.text))) clarity *= T.personal;
  if (!mentions.some(({ polarity }) => polarity !== 'neutral')) clarity *= T.plain;
  else if (mentions.every(({ kind }) => kind === 'general')) clarity *= T.gen;
  if (/[?:,]\s*$/.test(text)) clarity *= 0.25;
  if (!/^\p{Lu}.*\p{Ll}/u.test(text)) clarity *= 0.6;
  if (words.length < T.short) clarity *= T.shortp;
  return clarity * Math.min(1, T.longAt / words.length) ** T.long;
}

export function mentionsBySentence({ sentences, mentions }: Opinions): Mention[][] {
  const lists = sentences.map((): Mention[] => []);
  for (const mention of mentions) lists[mention.sentence].push(mention);
  return lists;
}

export function readSentence(
  opinions: Opinions,
  at: number,
  mentions: readonly Mention[] = opinions.mentions.filter(({ sentence }) => sentence === at),
): Sentence {
  const text = textOf(opinions, opinions.sentences[at]);
  const words = wordsOf(text);
  const clarity = clarityOf(text, words, mentions);
  return { opinions, at, words, length: lengthOf(text), mentions, polarity: netPolarity(mentions), clarity };
}

/** Whether the shorter of two sentences adds little to the other. */
export function saysTheSame(a: Sentence, b: Sentence): boolean {
  const [short, long] = a.words.length <= b.words.length ? [a, b] : [b, a];
  const content = short.words.filter((word) => word.content);
  const shared = content.filter(({ hash }) => long.words.some((word) => word.hash === hash));
  return shared.length >= 0.7 * content.length;
}

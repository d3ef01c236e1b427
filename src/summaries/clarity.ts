import { type Mention, netPolarity, type Opinions, SIGN } from '../messages/opinions.ts';
import { unitRating } from '../messages/review.ts';
import { type Word, wordList } from './words.ts';

const PERSONAL = wordList('personal');
const LEANING = wordList('leaning');
const ABSENT = wordList('absent');
const POINTING = wordList('pointing');
const ADDING = wordList('adding');
const TRAILING = wordList('trailing');
const UNFINISHED = /[?:,;]$/;
const SENTENCE_CASE = /^\p{Lu}.*\p{Ll}/u;
const SHORTEST = 4;
const EASY_LENGTH = 12;

/** What each fault leaves of a sentence's clarity. */
const LEFT_BY = {
  noOpinion: 0.2,
  needingContext: 0.25,
  hintingAtContext: 0.6,
  fewWords: 0.5,
  noAspect: 0.5,
  againstLexicon: 0.5,
  againstReview: 0.6,
  bothSides: 0.6,
  ownStory: 0.6,
  oddCase: 0.6,
};

/** From -1 to 1. A review's verdict stands in for a missing rating. */
export function overallOpinion(review: Opinions): number {
  const rating = unitRating(review);
  return rating === undefined ? SIGN[review.verdict] : 2 * rating - 1;
}

/** From 0 to 1: how well a sentence serves as a quotation, with nothing around it. */
export function clarityOf(
  text: string,
  words: readonly Word[],
  mentions: readonly Mention[],
  review: Opinions,
): number {
  if (words.length === 0) return 0;
  const holds = (list: ReadonlySet<string>) => words.some((word) => list.has(word.text));
  const [first, last] = [words[0].text, words[words.length - 1].text];
  const points = POINTING.has(first) && !mentions.some(({ kind }) => kind === 'aspect');

  let clarity = Math.min(1, EASY_LENGTH / words.length);
  if (words.length < SHORTEST) clarity *= LEFT_BY.fewWords;
  if (LEANING.has(first) || holds(ABSENT) || UNFINISHED.test(text)) clarity *= LEFT_BY.needingContext;
  if (points || holds(ADDING) || TRAILING.has(last)) clarity *= LEFT_BY.hintingAtContext;
  if (holds(PERSONAL)) clarity *= LEFT_BY.ownStory;
  if (!SENTENCE_CASE.test(text)) clarity *= LEFT_BY.oddCase;

  const stated = mentions.filter(({ polarity }) => polarity !== 'neutral');
  if (stated.length === 0) return clarity * LEFT_BY.noOpinion;
  if (stated.every(({ kind }) => kind === 'general')) clarity *= LEFT_BY.noAspect;
  if (stated.some(({ polarity }) => polarity !== stated[0].polarity)) clarity *= LEFT_BY.bothSides;
  // A sentence shown as a complaint had better be one, so the lexicon and the review give their views.
  const side = SIGN[netPolarity(stated)];
  const lexicon = words.reduce((sum, { sentiment }) => sum + sentiment, 0);
  if (lexicon * side < 0) clarity *= LEFT_BY.againstLexicon;
  if (overallOpinion(review) * side < -0.75) clarity *= LEFT_BY.againstReview;
  return clarity * Math.max(...stated.map(({ confidence }) => confidence));
}

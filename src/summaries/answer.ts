import type { Resolved } from '../interpret/resolved.ts';
import { quote } from '../messages/opinions.ts';
import { type Answer, type AnswerMethod, DEFAULT_WORDS } from '../messages/summary.ts';
import { BaselineSlot } from '../ranking/baseline-slot.ts';
import { AnswerIndex } from './answer-index.ts';
import { foreignFinder } from './matter.ts';
import { readQuestion } from './question.ts';
import { type Found, type Match, search } from './search.ts';
import { rankByMeaning, typicalAnswer } from './semantic.ts';
import type { Sentence } from './sentence.ts';
import { Topic } from './topic.ts';
import { loadVectors, type WordVectors } from './vectors.ts';
import { wordsOf } from './words.ts';

export { AnswerIndex };

export interface AnswerOptions {
  /** The most words in `sentences`. */
  words?: number;
  /** The most sentences in `matches`. */
  top?: number;
  method?: AnswerMethod;
}

export type BaselineAnswer = (
  matches: Match[],
  asked: { method: Exclude<AnswerMethod, 'semantic'>; topic: Topic; words: number },
  index: AnswerIndex,
  vectors: WordVectors,
) => [ranked: Match[], chosen: Match[]];
export const answerBaseline = new BaselineSlot<BaselineAnswer>();

interface Within {
  among?: (review: Resolved) => boolean;
  /** The ranked aspects. A question about one of them is counted as the ranking counts it. */
  aspects?: Iterable<string>;
}

export interface Searched extends Pick<Answer, 'aspect' | 'sentences' | 'matches'>, Pick<Found, 'counted'> {
  /** Those that surely are about the topic, in no order of merit. */
  sure: Sentence[];
}

export function tallyOf(counted: Found['counted']): Pick<Answer, 'reviews' | 'positive' | 'negative'> {
  const counts = { positive: 0, negative: 0, neutral: 0 };
  for (const polarity of counted.values()) counts[polarity]++;
  return { reviews: counted.size, positive: counts.positive, negative: counts.negative };
}

function quoteMatch({ sentence: { opinions, at }, polarity }: Match) {
  return { ...quote(opinions, at), polarity };
}

/** Quotes the sentences that speak to a question's topic. */
export async function answer(
  index: AnswerIndex,
  query: string,
  { words = DEFAULT_WORDS, top = 0, method = 'semantic', aspects, among }: AnswerOptions & Within,
): Promise<Searched> {
  if (wordsOf(query).length === 0) return { counted: new Map(), sure: [], sentences: [], matches: [] };
  const vectors = await loadVectors();
  const question = readQuestion(query);
  const topic = new Topic(question, index, vectors, aspects);
  // A question on an aspect is counted as the ranking counts it, in every language.
  const alsoAbout = index.foreignSentences > 0 && !topic.aspect ? await foreignFinder(question) : undefined;
  const { matches, counted } = search(index, topic, { side: question.side, among, alsoAbout });

  const reply = (ranked: Match[], chosen: Match[]) => ({
    aspect: topic.aspect,
    counted,
    sure: matches.flatMap(({ sure, sentence }) => (sure ? sentence : [])),
    sentences: chosen.map(quoteMatch),
    matches: ranked.slice(0, top).map(quoteMatch),
  });
  if (method === 'semantic') {
    const ranked = await rankByMeaning(matches, topic, index, vectors);
    const { positive, negative } = tallyOf(counted);
    return reply(ranked, typicalAnswer(ranked, negative / (positive + negative || 1), words));
  }
  return reply(...answerBaseline.method(matches, { method, topic, words }, index, vectors));
}

import { quote } from '../messages/opinions.ts';
import type { Figures } from '../messages/publication.ts';
import { type Answer, type AnswerMethod, DEFAULT_WORDS } from '../messages/summary.ts';
import { AnswerIndex } from './answer-index.ts';
import { marginalAnswer, rankByWalk } from './opinion-graph.ts';
import { readQuestion } from './question.ts';
import { type Match, search } from './search.ts';
import { rankByMeaning, typicalAnswer } from './semantic.ts';
import { Topic } from './topic.ts';
import { loadVectors } from './vectors.ts';
import { wordsOf } from './words.ts';

export { AnswerIndex };

export interface AnswerOptions {
  /** The most words in `sentences`. */
  words?: number;
  /** The most sentences in `matches`. */
  top?: number;
  method?: AnswerMethod;
}

export function noAnswer(query: string): Figures<Answer> {
  return { query, reviews: 0, positive: 0, negative: 0, sentences: [], matches: [] };
}

function quoteMatch({ sentence: { opinions, at }, polarity }: Match) {
  return { ...quote(opinions, at), polarity };
}

export async function answer(
  index: AnswerIndex,
  query: string,
  { words = DEFAULT_WORDS, top = 0, method = 'semantic' }: AnswerOptions,
): Promise<Figures<Answer>> {
  if (wordsOf(query).length === 0) return noAnswer(query);
  const vectors = await loadVectors();
  const question = readQuestion(query);
  const topic = new Topic(question, index, vectors);
  const { matches, tally } = search(index, topic, question.side);

  const reply = (ranked: Match[], chosen: Match[]) => ({
    query,
    ...tally,
    sentences: chosen.map(quoteMatch),
    matches: ranked.slice(0, top).map(quoteMatch),
  });
  if (method === 'semantic') {
    const ranked = rankByMeaning(matches, topic, index, vectors);
    return reply(
      ranked,
      typicalAnswer(ranked, tally.negative / (tally.positive + tally.negative || 1), words),
    );
  }
  const ranked = rankByWalk(matches, method, topic, index, vectors);
  return reply(ranked, marginalAnswer(ranked, words));
}

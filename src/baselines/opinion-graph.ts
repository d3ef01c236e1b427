/** Query-driven opinion summarisation as in Kam-Fai Wong's slides, and its baselines. */

import type { BaselineAnswer } from '../summaries/answer.ts';
import { type AnswerIndex, stemsOf } from '../summaries/answer-index.ts';
import { Said } from '../summaries/said.ts';
import type { Match } from '../summaries/search.ts';
import type { Topic } from '../summaries/topic.ts';
import type { WordVectors } from '../summaries/vectors.ts';
import { type PairMethod, pairsOf, pairWeights } from './pairs.ts';
import { cosine, rescale, unitVector, type Vector, walk } from './walk.ts';

const DAMPING = 0.8;
const RELEVANCE_SHARE = 0.5;

export interface Node extends Match {
  vector: Vector;
  /** From 0 to 1. */
  score: number;
}

/** OPM has no pairs: its graph joins sentences by tf-idf, and its walk leans toward sentiment words too. */
function wordGraph(matches: readonly Match[], index: AnswerIndex) {
  return matches.map(({ sentence: { words, mentions }, coverage }) => {
    const subjective = words.filter(({ sentiment }) => sentiment !== 0).length / (words.length || 1);
    return {
      vector: unitVector([...stemsOf(words, mentions)].map((stem) => [stem, index.rarity(stem)])),
      bias: coverage * (1 + subjective),
    };
  });
}

/** Sentences that share pairs are joined, and the walk leans toward the question and toward heavy pairs. */
function pairGraph(
  matches: readonly Match[],
  method: Exclude<PairMethod, 'OPM'>,
  topic: Topic,
  index: AnswerIndex,
  vectors: WordVectors,
) {
  const pairs = matches.map(({ sentence }) => pairsOf(sentence, topic));
  const weightOf = pairWeights(method, pairs.flat(), index, vectors);
  const weighted = matches.map(({ sentence }, at) =>
    pairs[at].map((pair) => [pair.join(' '), weightOf(pair, sentence)] as const),
  );
  const masses = rescale(weighted.map((each) => each.reduce((sum, [, weight]) => sum + weight, 0)));
  return matches.map(({ coverage }, at) => ({
    vector: unitVector(weighted[at]),
    bias: coverage * (1 + masses[at]),
  }));
}

function rankByWalk(
  matches: readonly Match[],
  method: PairMethod,
  topic: Topic,
  index: AnswerIndex,
  vectors: WordVectors,
): Node[] {
  const graph =
    method === 'OPM' ? wordGraph(matches, index) : pairGraph(matches, method, topic, index, vectors);
  const scores = walk(
    graph.map(({ vector }) => vector),
    graph.map(({ bias }) => bias),
    DAMPING,
  );
  return rescale(scores)
    .map((score, at) => ({ ...matches[at], vector: graph[at].vector, score }))
    .sort((a, b) => b.score - a.score);
}

/** Maximal marginal relevance: each time, the most θ · score − (1 − θ) · (greatest cosine with the chosen). */
export function marginalAnswer(ranked: readonly Node[], words: number): Match[] {
  const chosen: Match[] = [];
  let open = ranked.filter(({ sure }) => sure).map((node) => ({ node, likeness: 0 }));
  const margin = ({ node, likeness }: (typeof open)[number]) =>
    RELEVANCE_SHARE * node.score - (1 - RELEVANCE_SHARE) * likeness;
  const said = new Said();
  let left = words;
  for (;;) {
    open = open.filter(({ node }) => node.sentence.length <= left);
    if (open.length === 0) return chosen;
    const { node: best } = open.reduce((leader, each) => (margin(each) > margin(leader) ? each : leader));
    chosen.push(best);
    left -= best.sentence.length;
    said.add(best.sentence, best.polarity);
    open = open.filter(({ node }) => !said.isRepeatedBy(node.sentence, node.polarity));
    for (const each of open) each.likeness = Math.max(each.likeness, cosine(each.node.vector, best.vector));
  }
}

export const answerByWalk: BaselineAnswer = (matches, { method, topic, words }, index, vectors) => {
  const ranked = rankByWalk(matches, method, topic, index, vectors);
  return [ranked, marginalAnswer(ranked, words)];
};

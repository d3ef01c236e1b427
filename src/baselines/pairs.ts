/** Wong's topical opinions: pairs of a topic word and a sentiment word, and the ways to weigh them. */
import type { AnswerMethod } from '../messages/summary.ts';
import { type AnswerIndex, stemsOf } from '../summaries/answer-index.ts';
import type { Sentence } from '../summaries/sentence.ts';
import type { Topic } from '../summaries/topic.ts';
import type { WordVectors } from '../summaries/vectors.ts';

export type PairMethod = Exclude<AnswerMethod, 'semantic'>;
export type Pair = readonly [topic: string, sentiment: string];

/** A word at least this close to the question's is a topic word. */
const TOPIC_CLOSENESS = 0.25;
/** GOSM's one trade-off between the topic word and the sentiment word. */
const GOSM_TOPIC_SHARE = 0.5;

/** Each topic word of a sentence, with the sentiment word nearest to it. */
export function pairsOf({ words, mentions }: Sentence, topic: Topic): Pair[] {
  const aspects = stemsOf([], mentions);
  const isTopic = (stem: string) =>
    topic.words.length > 0 ? topic.closeness(stem) >= TOPIC_CLOSENESS : aspects.has(stem);
  const sentiments = [...words.keys()].filter((at) => words[at].sentiment !== 0);
  if (sentiments.length === 0) return [];
  return [...stemsOf(words, mentions)].filter(isTopic).map((stem) => {
    const place = words.findIndex((word) => word.stem === stem);
    const nearest = sentiments.reduce((a, b) => (Math.abs(b - place) < Math.abs(a - place) ? b : a));
    return [stem, words[nearest].stem];
  });
}

/** I(X; Y) = Σ p(x, y) · ln(p(x, y) / (p(x) · p(y))), over the presence and absence of two words in a sentence. */
export function mutualInformation(both: number, first: number, second: number, total: number): number {
  const cell = (joint: number, row: number, column: number) =>
    joint > 0 ? (joint / total) * Math.log((joint * total) / (row * column)) : 0;
  return (
    cell(both, first, second) +
    cell(first - both, first, total - second) +
    cell(second - both, total - first, second) +
    cell(total - first - second + both, total - first, total - second)
  );
}

/**
 * PPM: weight(t, o) = I(t; o) · (μ(t) · Inf(t) + μ(o) · Inf(o)), where
 * μ(w) = Σ p(w, v) · I(w; v) over the words v paired with w, and
 * Inf(w) = ln(P(w | sentences that hold w) / P(w)) = ln(all words / words of the sentences that hold w).
 * The slides print Inf with a minus sign, against their own text. Counts are over the whole product.
 */
function ppm(pairs: readonly Pair[], index: AnswerIndex): (pair: Pair) => number {
  const live = index.slotsOf(pairs.flat());
  const information = new Map<string, number>();
  const strengths = new Map<string, number>();
  for (const pair of pairs) {
    if (information.has(pair.join(' '))) continue;
    const [first, second] = pair.map((stem) => live.get(stem) ?? []);
    const both = countShared(first, second);
    const mutual = mutualInformation(both, first.length, second.length, index.sentences);
    information.set(pair.join(' '), mutual);
    for (const stem of pair)
      strengths.set(stem, (strengths.get(stem) ?? 0) + (both / index.sentences) * mutual);
  }
  const weightOf = (stem: string) =>
    (strengths.get(stem) ?? 0) * Math.log(index.words / (index.vocabulary.find(stem)?.words ?? index.words));
  return (pair) => (information.get(pair.join(' ')) ?? 0) * (weightOf(pair[0]) + weightOf(pair[1]));
}

/** Of two ascending lists. */
function countShared(a: readonly number[], b: readonly number[]): number {
  let shared = 0;
  for (let left = 0, right = 0; left < a.length && right < b.length; ) {
    if (a[left] === b[right]) shared++;
    if (a[left] < b[right]) left++;
    else right++;
  }
  return shared;
}

/** The weight of a pair in a sentence. `pairs` holds those of every sentence to be ranked. */
export function pairWeights(
  method: Exclude<PairMethod, 'OPM'>,
  pairs: readonly Pair[],
  index: AnswerIndex,
  vectors: WordVectors,
): (pair: Pair, sentence: Sentence) => number {
  if (method === 'PPM') return ppm(pairs, index);
  // The lexicon gives no strengths, so a word's weight in the vector table stands in.
  if (method === 'lexicon') return ([, sentiment]) => vectors.weight(sentiment);
  const tfIdf = (stem: string, { words }: Sentence) =>
    Math.max(1, words.filter((word) => word.stem === stem).length) * index.rarity(stem);
  if (method === 'tf-idf') return ([, sentiment], sentence) => tfIdf(sentiment, sentence);
  return ([topic, sentiment], sentence) =>
    (GOSM_TOPIC_SHARE * tfIdf(topic, sentence) + (1 - GOSM_TOPIC_SHARE) * tfIdf(sentiment, sentence)) /
    sentence.opinions.sentences.length;
}

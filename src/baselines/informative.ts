/** The four summarizers of Zha, Yu, Tang, Wang and Chua (2014), section 4.2. */
import type { RankedAspect } from '../messages/ranking.ts';
import type { Summarizer } from '../messages/summary.ts';
import { overallOpinion } from '../summaries/clarity.ts';
import type { Sentence } from '../summaries/sentence.ts';
import { cosine, rescale, unitVector, walk } from './walk.ts';

const DAMPING = 0.85;
const REDUNDANCY = 10;

/** 0.5 · aspects + 0.5 · (0.6 · subjectivity + 0.4 · consistency), each term rescaled to run from 0 to 1. */
export function informativeness(sentences: readonly Sentence[], weights: Map<string, number>): number[] {
  const onAspects = sentences.map(({ mentions }) => {
    const named = new Set(mentions.filter(({ kind }) => kind !== 'general').map(({ aspect }) => aspect));
    return [...named].reduce((sum, aspect) => sum + (weights.get(aspect) ?? 0), 0);
  });
  const subjective = sentences.map(({ words }) => words.filter(({ sentiment }) => sentiment !== 0).length);
  const consistent = sentences.map((sentence, at) => {
    const polarity =
      sentence.words.reduce((sum, { sentiment }) => sum + sentiment, 0) / (subjective[at] || 1);
    return -((overallOpinion(sentence.opinions) - polarity) ** 2);
  });
  const [aspects, subjectivity, consistency] = [onAspects, subjective, consistent].map(rescale);
  return aspects.map((aspect, at) => 0.5 * aspect + 0.5 * (0.6 * subjectivity[at] + 0.4 * consistency[at]));
}

function shareAnAspect(a: Sentence, b: Sentence): boolean {
  return a.mentions.some(({ aspect }) => b.mentions.some((each) => each.aspect === aspect));
}

export function informative(
  sentences: readonly Sentence[],
  aspects: readonly RankedAspect[],
  words: number,
  summarizer: Exclude<Summarizer, 'balanced'>,
): Sentence[] {
  // Whole percents, so that the last digits of a fit seldom change a summary.
  const weights = new Map(
    aspects.map(({ id, importance, reviews }) => [
      id,
      summarizer.endsWith('_AR') ? Math.round(importance * 100) : reviews,
    ]),
  );
  const vectors = sentences.map((each) =>
    unitVector(each.words.filter(({ content }) => content).map(({ stem }) => [stem, 1])),
  );
  let scores = informativeness(sentences, weights);
  if (summarizer.startsWith('GB')) scores = walk(vectors, scores, DAMPING);

  const chosen: Sentence[] = [];
  let open = [...sentences.keys()];
  let left = words;
  for (;;) {
    open = open.filter((at) => sentences[at].length <= left && vectors[at].size > 0);
    if (open.length === 0) return chosen;
    const best = open.reduce((leader, at) => (scores[at] > scores[leader] ? at : leader));
    chosen.push(sentences[best]);
    left -= sentences[best].length;
    open = open.filter((at) => {
      const similarity = cosine(vectors[best], vectors[at]);
      if (shareAnAspect(sentences[best], sentences[at])) scores[at] *= Math.exp(-REDUNDANCY * similarity);
      return similarity < 0.999;
    });
  }
}

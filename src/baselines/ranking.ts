import { canExplainRatings, designOf } from '../ranking/design.ts';
import type { BaselineScores } from '../ranking/rank.ts';
import { correlationScores, frequencyScores, hybridScores } from './counts.ts';
import { paperScores } from './paper.ts';

/** A method that needs ratings falls back to frequency where they say nothing. */
export const baselineScores: BaselineScores = (method, table, sources, aspects) => {
  const frequency = frequencyScores(aspects, table.reviews);
  if (method === 'frequency') return frequency;
  const design = designOf(table, sources, aspects);
  if (!canExplainRatings(design)) return frequency;
  const scores = method === 'paper' ? paperScores(design, aspects) : correlationScores(design, table.reviews);
  if (!scores.some(({ value }) => value > 0)) return frequency;
  return method === 'hybrid' ? hybridScores(frequency, scores) : scores;
};

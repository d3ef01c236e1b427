import { type Design, levelledRatings, sumOf } from '../ranking/design.ts';
import { countVariance, type Score } from '../ranking/estimate.ts';
import type { Tally } from '../ranking/opinion-table.ts';

/** A rating this near the middle of its scale is neither good nor bad. */
const UNDECIDED = 0.05;

/** By the number of reviews that mention the aspect. */
export function frequencyScores(aspects: readonly Tally[], reviews: number): Score[] {
  return aspects.map((aspect) => countScore(aspect.reviews, reviews));
}

/** By the number of reviews whose opinion of the aspect agrees with their rating. */
export function correlationScores(design: Design, reviews: number): Score[] {
  const { rows, start, column, opinion } = design;
  const ratings = levelledRatings(design);
  const agreeing = new Array<number>(design.columns).fill(0);
  for (let row = 0; row < rows; row++) {
    for (let entry = start[row]; entry < start[row + 1]; entry++) {
      if (opinion[entry] * (ratings[row] - 0.5) > UNDECIDED + 1e-9)
        agreeing[column[entry]] += design.reviews[row];
    }
  }
  return agreeing.slice(0, -1).map((count) => countScore(count, reviews));
}

/** The mean of an aspect's shares by two methods, which count much the same reviews and so err together. */
export function hybridScores(first: readonly Score[], second: readonly Score[]): Score[] {
  const [a, b] = [first, second].map((scores) => sumOf(scores.map(({ value }) => value)) || 1);
  return first.map((score, place) => {
    const variance = (Math.sqrt(score.variance) / a + Math.sqrt(second[place].variance) / b) ** 2;
    return { value: score.value / a + second[place].value / b, variance, withTotal: variance };
  });
}

function countScore(count: number, reviews: number): Score {
  const variance = countVariance(count, reviews);
  return { value: count, variance, withTotal: variance };
}

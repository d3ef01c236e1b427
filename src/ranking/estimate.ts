/** A number that is known only so well. */
export interface Estimate {
  value: number;
  variance: number;
}

/** An aspect's claim to importance. It may be below zero, and then has no share. */
export interface Score extends Estimate {
  /** Its covariance with the sum of all scores. */
  withTotal: number;
}

/** The normal deviate that leaves 5% on each side. */
export const Z_90 = 1.645;

/** Each score's share of all. For a share p = g/T, var p = (var g − 2p·cov(g, T) + p²·var T) / T². */
export function sharesOf(scores: readonly Score[]): Estimate[] {
  const total = scores.reduce((sum, { value }) => sum + Math.max(value, 0), 0);
  if (!(total > 0)) return scores.map(() => ({ value: 1 / scores.length, variance: 1 }));
  const totalVariance = scores.reduce((sum, { withTotal }) => sum + withTotal, 0);
  return scores.map(({ value, variance, withTotal }) => {
    const share = Math.max(value, 0) / total;
    const spread = variance - 2 * share * withTotal + share * share * totalVariance;
    return { value: share, variance: Math.max(spread, 0) / (total * total) };
  });
}

/** The variance of how many of `reviews` do something that `count` of them did. Never zero. */
export function countVariance(count: number, reviews: number): number {
  return ((count + 1) * (reviews - count + 1)) / (reviews + 2);
}

/** Anscombe's transform of a share, which is near normal even where counts are small. */
export function shareEstimate(count: number, reviews: number): Estimate {
  return { value: Math.asin(Math.sqrt((count + 0.375) / (reviews + 0.75))), variance: 1 / (4 * reviews) };
}

/** How many standard deviations lie between two independent estimates. */
export function deviationsOf(a: Estimate, b: Estimate): number {
  return Math.abs(a.value - b.value) / Math.sqrt(a.variance + b.variance);
}

/** The chance of so many deviations or more, either way. What cannot be measured may well be chance. */
export function twoSidedChance(deviations: number): number {
  return Number.isFinite(deviations) ? 2 * upperTail(Math.abs(deviations)) : 1;
}

/** The chance that a normal variable is further than `z` deviations above its mean, to within 1e-7. */
export function upperTail(z: number): number {
  // Abramowitz and Stegun, formula 26.2.17.
  const t = 1 / (1 + 0.2316419 * Math.abs(z));
  const series =
    t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return z >= 0 ? density(z) * series : 1 - density(z) * series;
}

/** The mean of a normal variable, given that it is positive. */
export function truncatedMean({ value, variance }: Estimate): number {
  const deviation = Math.sqrt(variance);
  const z = value / deviation;
  if (z > -2) return value + (deviation * density(z)) / upperTail(-z);
  // Far below zero that ratio loses its digits, and Laplace's continued fraction takes over.
  let fraction = -z;
  for (let term = 40; term > 1; term--) fraction = term / fraction - z;
  return deviation / fraction;
}

function density(z: number): number {
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
}

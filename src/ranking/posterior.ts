import { sumOf } from './design.ts';
import { type Estimate, truncatedMean } from './estimate.ts';
import type { Parameters, RatingModel } from './rating-model.ts';

/** Doubt about a weight that the data says nothing of, as a share of the usual weight. */
export const UNKNOWN_WEIGHT = 0.8;
/** The share of aspects thought, before any review is read, to have no weight. */
const WEIGHTLESS = 0.15;
/** τ over the mean weight. Weights this alike keep their normal prior, and weights this unlike are skewed. */
const VARIATION = { alike: 0.45, unlike: 0.95 };
const LEAST_MEAN_WEIGHT = 0.005;

/** What is known of the weights once the model is fitted. */
export class Posterior {
  /** By column, and never negative. */
  readonly weights: number[];
  /** The weight of the average opinion. */
  readonly usual: number;
  /** The variance of a weight that the data says nothing of. */
  readonly spread: number;
  /** By row: the rating less what the model expects. */
  readonly residuals: Float64Array;
  /** By place in the model's means. */
  readonly variances: Float64Array;
  /** Turns the slopes of a quantity, by place, into its covariance with each of the means. */
  readonly covariances: (slopes: Float64Array) => Float64Array;

  constructor(model: RatingModel, parameters: Parameters) {
    const { opinions, typical } = model;
    const fitted = Array.from(opinions, (_, column) => Math.max(parameters.means[column], 0));
    this.usual = sumOf(fitted.map((weight, column) => weight * opinions[column])) / sumOf(opinions);
    // τ² can be small merely because the data cannot tell aspects apart, which is no ground for confidence.
    this.spread = Math.max(parameters.spread, (UNKNOWN_WEIGHT * this.usual) ** 2);
    this.residuals = new Float64Array(model.design.rows);
    const { gradient, precision } = model.linearize({ ...parameters, spread: this.spread }, this.residuals);
    const means = precision.solve(gradient).map((step, place) => parameters.means[place] + step);
    this.variances = precision.variances();
    this.covariances = (slopes) => precision.solve(slopes);

    // Each weight's normal prior is divided out, which leaves what the data says, and a skewed one is put in.
    const meanWeight = Math.max(sumOf(fitted) / fitted.length, LEAST_MEAN_WEIGHT);
    const variation = Math.sqrt(parameters.spread) / meanWeight;
    const skew = Math.min(
      Math.max((variation - VARIATION.alike) / (VARIATION.unlike - VARIATION.alike), 0),
      1,
    );
    const fromPrior = 1 / (this.spread + this.variances[typical]);
    this.weights = fitted.map((normal, column) => {
      const known = 1 / this.variances[column];
      const fromData = Math.max(known - fromPrior, fromPrior / 10);
      const value = (known * means[column] - (known - fromData) * means[typical]) / fromData;
      return (1 - skew) * normal + skew * skewedMean({ value, variance: 1 / fromData }, meanWeight);
    });
  }
}

/**
 * Weights that differ widely are not normal: none is negative, some are nothing and a few are large. This is the
 * posterior mean of a measured weight whose prior is zero with some chance, and else exponential.
 */
function skewedMean({ value, variance }: Estimate, meanWeight: number): number {
  const rate = (1 - WEIGHTLESS) / meanWeight;
  const centre = value - rate * variance;
  const ifAny = truncatedMean({ value: centre, variance });
  const oddsOfNone = (WEIGHTLESS / (1 - WEIGHTLESS)) * ((ifAny - centre) / (rate * variance));
  return ifAny / (1 + oddsOfNone);
}

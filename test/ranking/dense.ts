// The methods as their equations are written: whole vectors and matrices, one review at a time.
import { EigenvalueDecomposition, inverse, Matrix, solve } from 'ml-matrix';
import type { RatedOpinions } from '../../src/ranking/opinion-table.ts';
import { PRIORS } from '../../src/ranking/priors.ts';

export interface DenseReview {
  opinions: Matrix;
  rating: number;
}

/** For reviews from 1 to 5 that mention an aspect once at most. */
export function denseOf(reviews: readonly RatedOpinions[], ids: readonly string[]): DenseReview[] {
  return reviews.map(({ rating = 3, mentions }) => {
    const signs = new Map(mentions.map(({ aspect, polarity }) => [aspect, polarity === 'positive' ? 1 : -1]));
    return { opinions: Matrix.columnVector(ids.map((id) => signs.get(id) ?? 0)), rating: (rating - 1) / 4 };
  });
}

const outer = (vector: Matrix) => vector.mmul(vector.transpose());

/** Equation 9 of the paper: one review's weights. */
export function printedWeights(
  { opinions, rating }: DenseReview,
  mean: Matrix,
  precision: Matrix,
  noise: number,
): Matrix {
  return solve(
    outer(opinions).div(noise).add(precision),
    Matrix.mul(opinions, rating / noise).add(precision.mmul(mean)),
  );
}

/** Algorithm 1 of the paper, with equations 9 and 13. Returns each aspect's score. */
export function densePaper(reviews: readonly DenseReview[], rounds: number, phi = 100): number[] {
  const count = reviews.length;
  const size = reviews[0].opinions.rows;
  const identity = Matrix.eye(size);
  const mentions = reviews.reduce(
    (sum, { opinions }) => sum.add(Matrix.abs(opinions)),
    Matrix.zeros(size, 1),
  );
  const prior = Matrix.div(mentions, mentions.sum());
  let [mean, covariance, noise, sum] = [prior, identity, 1, prior];
  for (let round = 0; round < rounds; round++) {
    const precision = inverse(covariance);
    const weights = reviews.map((review) => printedWeights(review, mean, precision, noise));
    sum = weights.reduce((total, each) => total.add(each), Matrix.zeros(size, 1));
    mean = solve(
      Matrix.mul(precision, count).add(Matrix.mul(identity, phi)),
      precision.mmul(sum).add(Matrix.mul(prior, phi)),
    );
    const scatter = weights.reduce(
      (total, each) => total.add(outer(Matrix.sub(each, mean))),
      Matrix.zeros(size, size),
    );
    const offset = (count - phi) / (2 * phi);
    const square = new EigenvalueDecomposition(scatter.div(phi).add(Matrix.mul(identity, offset ** 2)));
    const vectors = square.eigenvectorMatrix;
    const root = vectors.mmul(Matrix.diag(square.realEigenvalues.map(Math.sqrt))).mmul(vectors.transpose());
    covariance = root.sub(Matrix.mul(identity, offset));
    noise =
      reviews.reduce(
        (total, { opinions, rating }, r) => total + (rating - weights[r].dot(opinions)) ** 2,
        0,
      ) / count;
  }
  return Matrix.div(sum, mentions).to1DArray();
}

/**
 * The `em` model for one source, by plain alternation: the weights by generalised least squares with
 * their prior as a full covariance, and c, γ and ρ each by a search along the log posterior.
 */
export function denseEm(reviews: readonly DenseReview[], rounds: number) {
  const count = reviews.length;
  const opinions = new Matrix(reviews.map((review) => review.opinions.to1DArray()));
  const mentioned = Matrix.abs(opinions);
  const size = opinions.columns;
  const ratings = Matrix.columnVector(reviews.map(({ rating }) => rating));
  const lengths = mentioned.sum('row');
  const usualLength = Math.exp(lengths.reduce((sum, n) => sum + n * Math.log(n || 1), 0) / mentioned.sum());
  const featuresOf = (c: number, gamma: number) =>
    Matrix.sub(opinions, Matrix.mul(mentioned, c))
      .mulColumnVector(lengths.map((n) => ((n || 1) / usualLength) ** -gamma))
      .addColumn(new Array(count).fill(1));

  const { typical, intercept, dilution, asymmetry } = PRIORS;
  let [c, gamma, taste, spread, noise] = [0, dilution.mean, PRIORS.taste, 0.05 ** 2, PRIORS.noise.value];
  const priorMean = Matrix.columnVector([...new Array(size).fill(typical.mean), intercept.mean]);

  /** The best weights and intercept for a c and γ, with the log posterior that they reach. */
  const solveFor = (c: number, gamma: number) => {
    const priorCovariance = Matrix.eye(size + 1, size + 1, spread).set(size, size, intercept.deviation ** 2);
    priorCovariance.setSubMatrix(Matrix.eye(size, size, spread).add(typical.deviation ** 2), 0, 0);
    const priorPrecision = inverse(priorCovariance);
    const features = featuresOf(c, gamma);
    const variances = lengths.map((n) => noise * (1 + taste * n));
    const weighted = features.clone().divColumnVector(variances).transpose();
    const means = solve(
      weighted.mmul(features).add(priorPrecision),
      weighted.mmul(ratings).add(priorPrecision.mmul(priorMean)),
    );
    const residuals = Matrix.sub(ratings, features.mmul(means)).to1DArray();
    const away = Matrix.sub(means, priorMean);
    const logPosterior =
      -residuals.reduce((sum, e, r) => sum + e ** 2 / variances[r], 0) / 2 -
      away.dot(priorPrecision.mmul(away)) / 2 -
      ((gamma - dilution.mean) / dilution.deviation) ** 2 / 2 +
      (asymmetry.weight + asymmetry.perReview * count) * Math.log(1 - (c / asymmetry.most) ** 2);
    return { weights: means.to1DArray().slice(0, size), residuals, logPosterior };
  };

  for (let round = 0; round < rounds; round++) {
    c = climb((value) => solveFor(value, gamma).logPosterior, c);
    gamma = climb((value) => solveFor(c, value).logPosterior, gamma);
    const { weights, residuals } = solveFor(c, gamma);
    const squaresAt = (rho: number) =>
      residuals.reduce((sum, e, r) => sum + e ** 2 / (1 + rho * lengths[r]), 0);
    const tasteFit = (log: number) =>
      -(count / 2) * Math.log(squaresAt(Math.exp(log)) + count * PRIORS.leastNoise) -
      lengths.reduce((sum, n) => sum + Math.log(1 + Math.exp(log) * n), 0) / 2 -
      (log - Math.log(PRIORS.taste)) ** 2 / 2;
    taste = Math.exp(climb(tasteFit, Math.log(taste)));

    const sum = weights.reduce((a, b) => a + b);
    const centre =
      (sum / spread + typical.mean / typical.deviation ** 2) / (size / spread + 1 / typical.deviation ** 2);
    const perOpinion =
      lengths.reduce((total, n) => total + n / (noise * (1 + taste * n)), 0) / mentioned.sum();
    const decided = mentioned
      .sum('column')
      .reduce((total, n) => total + 1 - 1 / (1 + n * perOpinion * spread), 0);
    const scatter = weights.reduce((total, weight) => total + (weight - centre) ** 2, 0);
    spread =
      (scatter + PRIORS.spread.weight * (PRIORS.spread.least + (PRIORS.spread.share * centre) ** 2)) /
      (decided + PRIORS.spread.weight);
    noise =
      (squaresAt(taste) + PRIORS.noise.weight * PRIORS.noise.value) /
        (count - decided + PRIORS.noise.weight) +
      PRIORS.leastNoise;
  }
  return { weights: solveFor(c, gamma).weights, c, gamma, taste, spread, noise };
}

/** One Newton step up a function of one number, with its slopes taken by differences. */
function climb(height: (value: number) => number, from: number): number {
  const step = 1e-4;
  const [below, here, above] = [from - step, from, from + step].map(height);
  const move = ((above - below) / 2 / Math.abs(2 * here - above - below)) * step;
  return from + Math.min(Math.max(move, -0.2), 0.2);
}

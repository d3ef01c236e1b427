import { EigenvalueDecomposition, Matrix, solve } from 'ml-matrix';
import { type Design, levelledRatings, sumOf } from '../ranking/design.ts';
import type { Score } from '../ranking/estimate.ts';
import type { Tally } from '../ranking/opinion-table.ts';

/** φ, the weight of the prior. The paper gives no value. */
const PRIOR_WEIGHT = 100;
/** Σ collapses and μ freezes in about ten rounds, so the likelihood, which grows without bound, is no guide. */
const MOST_ROUNDS = 20;
const FROZEN = 1e-9;
const LEAST_NOISE = 1e-12;

interface State {
  mean: number[];
  covariance: Matrix;
  noise: number;
}

/**
 * Algorithm 1 of Zha and others (2014) as printed, on sparse rows. It starts from μ₀, Σ = I and σ² = 1.
 * An aspect's score is the sum of its weight over all reviews, divided by the reviews that mention it.
 */
export function paperScores(design: Design, aspects: readonly Tally[], rounds = MOST_ROUNDS): Score[] {
  const ratings = levelledRatings(design);
  const size = aspects.length;
  const reviews = sumOf(design.reviews);
  const mentions = sumOf(aspects.map((aspect) => aspect.reviews));
  const prior = aspects.map((aspect) => aspect.reviews / mentions);
  let state: State = { mean: prior, covariance: Matrix.eye(size), noise: 1 };
  let weightSums: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const { shift, scatter, squares } = expect(design, ratings, state);
    weightSums = state.mean.map((mean, k) => reviews * mean + shift.get(k, 0));

    // Equation 13, times Σ so that nothing is inverted: (|R|·I + φΣ)·μ = Σ_r ω + φΣμ₀.
    const target = state.covariance
      .mmul(Matrix.columnVector(prior))
      .mul(PRIOR_WEIGHT)
      .addColumnVector(weightSums);
    const system = Matrix.mul(state.covariance, PRIOR_WEIGHT).add(Matrix.eye(size, size, reviews));
    const mean = solve(system, target);

    // The scatter about the new μ, from that about the old.
    const moved = Matrix.columnVector(state.mean).sub(mean);
    if (moved.norm() < FROZEN) break;
    const mixed = shift.mmul(moved.transpose());
    scatter.add(mixed).add(mixed.transpose()).add(moved.mmul(moved.transpose()).mul(reviews));
    const offset = (reviews - PRIOR_WEIGHT) / (2 * PRIOR_WEIGHT);
    state = {
      mean: mean.to1DArray(),
      covariance: applyToEigenvalues(
        scatter,
        (value) => Math.sqrt(Math.max(value, 0) / PRIOR_WEIGHT + offset ** 2) - offset,
      ),
      noise: Math.max(squares / reviews, LEAST_NOISE),
    };
  }
  // The paper gives no doubt. This is that of the count alone.
  return aspects.map((aspect, k) => {
    const value = weightSums[k] / aspect.reviews;
    const variance = value ** 2 / aspect.reviews;
    return { value, variance, withTotal: variance };
  });
}

/**
 * Equation 9 with no inverse: ω − μ = Σo·e/s, where e = y − μᵀo and s = σ² + oᵀΣo. Returns the sums over
 * reviews of ω − μ, of its outer product, and of the squared residual y − ωᵀo.
 */
function expect(design: Design, ratings: Float64Array, { mean, covariance, noise }: State) {
  const { rows, start, column, opinion, reviews } = design;
  const size = mean.length;
  const pulls = new Matrix(size, 1);
  const outer = new Matrix(size, size);
  let squares = 0;
  for (let row = 0; row < rows; row++) {
    // The shared column comes last in a row, and the paper has no place for it.
    let end = start[row + 1];
    while (end > start[row] && column[end - 1] === size) end--;
    let residual = ratings[row];
    let variance = noise;
    for (let i = start[row]; i < end; i++) {
      residual -= mean[column[i]] * opinion[i];
      for (let j = start[row]; j < end; j++)
        variance += opinion[i] * opinion[j] * covariance.get(column[i], column[j]);
    }
    const pull = residual / Math.max(variance, noise);
    squares += reviews[row] * (pull * noise) ** 2;
    for (let i = start[row]; i < end; i++) {
      pulls.set(column[i], 0, pulls.get(column[i], 0) + reviews[row] * pull * opinion[i]);
      for (let j = start[row]; j < end; j++) {
        const product = reviews[row] * pull * pull * opinion[i] * opinion[j];
        outer.set(column[i], column[j], outer.get(column[i], column[j]) + product);
      }
    }
  }
  return { shift: covariance.mmul(pulls), scatter: covariance.mmul(outer).mmul(covariance), squares };
}

function applyToEigenvalues(symmetric: Matrix, apply: (value: number) => number): Matrix {
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(symmetric, {
    assumeSymmetric: true,
  });
  return eigenvectorMatrix
    .clone()
    .mulRowVector(realEigenvalues.map(apply))
    .mmul(eigenvectorMatrix.transpose());
}

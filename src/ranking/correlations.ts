import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Ranking } from '../messages/ranking.ts';
import type { Tally } from './opinion-table.ts';
import type { Parameters, RatingModel } from './rating-model.ts';

const LEADING = 10;
/** A pair needs this many reviews that agree on its two aspects, and as many that differ on them. */
const LEAST_REVIEWS = 30;
/** Deviations from zero. Among 45 pairs, about one product in fifty shows one by chance. */
const LEAST_DEVIATIONS = 3.5;
const LEAST_CORRELATION = 0.2;

/** The features that a squared residual is regressed on, before one for each leading aspect. */
const CONTROLS = 4;

/**
 * Correlations between reviewers' weights for the most mentioned aspects. A squared residual has the
 * mean σ² + xᵀΣx, so its regression on each x² gives Σ's diagonal, and what is left, regressed on the
 * product of two opinions, gives their covariance. The fitted rating and its square are regressed
 * out first: ratings vary less at the ends of the scale, which would make every pair look opposed.
 */
export function correlationsOf(
  model: RatingModel,
  parameters: Parameters,
  residuals: Float64Array,
  chosen: readonly Tally[],
): Ranking['correlations'] {
  const leading = Math.min(chosen.length, LEADING);
  const pairs = supportedPairs(model, leading);
  if (pairs.length === 0) return [];

  const { rows, start, column, opinion, praises, complaints, rating, reviews } = model.design;
  const c = parameters.means[model.asymmetry];
  const dilutions = model.dilutions(parameters);
  const size = CONTROLS + leading;
  const places = new Int32Array(size).map((_, place) => place);
  const features = new Float64Array(size);
  const x = new Float64Array(size);
  /** Reads one row into `places`, `features` and `x`, and returns how many places it fills. */
  const read = (row: number): number => {
    const scale = dilutions[praises[row] + complaints[row]];
    const fitted = rating[row] - residuals[row];
    features[0] = 1;
    features[1] = fitted;
    features[2] = fitted * fitted;
    features[3] = scale * scale * ((1 - c) ** 2 * praises[row] + (1 + c) ** 2 * complaints[row]);
    let count = CONTROLS;
    for (let entry = start[row]; entry < start[row + 1]; entry++) {
      if (column[entry] >= leading) continue;
      x[count] = scale * (opinion[entry] - c);
      features[count] = x[count] * x[count];
      features[3] -= features[count];
      places[count++] = CONTROLS + column[entry];
    }
    return count;
  };

  const gram = new Float64Array(size * size);
  const moments = new Float64Array(size);
  for (let row = 0; row < rows; row++) {
    const count = read(row);
    for (let i = 0; i < count; i++) {
      const weighted = reviews[row] * features[i];
      moments[places[i]] += weighted * residuals[row] * residuals[row];
      for (let j = 0; j < count; j++) gram[places[i] * size + places[j]] += weighted * features[j];
    }
  }
  const ridged = Matrix.from1DArray(size, size, gram).add(Matrix.eye(size, size, 1e-3));
  const symmetric = Matrix.add(ridged, ridged.transpose()).div(2);
  const slopes = new CholeskyDecomposition(symmetric).solve(Matrix.columnVector(moments)).to1DArray();

  const [cross, crossSquares, norm] = [0, 1, 2].map(() => new Float64Array(size * size));
  for (let row = 0; row < rows; row++) {
    const count = read(row);
    let left = residuals[row] * residuals[row];
    for (let i = 0; i < count; i++) left -= slopes[places[i]] * features[i];
    for (let i = CONTROLS; i < count; i++) {
      for (let j = CONTROLS; j < i; j++) {
        const pair = Math.min(places[i], places[j]) * size + Math.max(places[i], places[j]);
        const product = 2 * x[i] * x[j];
        cross[pair] += reviews[row] * product * left;
        crossSquares[pair] += reviews[row] * (product * left) ** 2;
        norm[pair] += reviews[row] * product * product;
      }
    }
  }

  return pairs.flatMap(([a, b]): Ranking['correlations'] => {
    const pair = (CONTROLS + a) * size + CONTROLS + b;
    const [varianceA, varianceB] = [slopes[CONTROLS + a], slopes[CONTROLS + b]];
    const value = cross[pair] / norm[pair] / Math.sqrt(varianceA * varianceB);
    const supported =
      Math.min(varianceA, varianceB) > parameters.noise / 50 &&
      Math.abs(cross[pair]) >= LEAST_DEVIATIONS * Math.sqrt(crossSquares[pair]) &&
      Math.abs(value) >= LEAST_CORRELATION;
    if (!supported) return [];
    return [
      {
        aspects: [chosen[a].id, chosen[b].id],
        value: Math.round(100 * Math.min(1, Math.max(-1, value))) / 100,
      },
    ];
  });
}

function supportedPairs({ design, reviews: all }: RatingModel, leading: number): [number, number][] {
  if (all < 2 * LEAST_REVIEWS) return [];
  const { rows, start, column, opinion, reviews } = design;
  const agreeing = new Float64Array(leading * leading);
  const differing = new Float64Array(leading * leading);
  for (let row = 0; row < rows; row++) {
    for (let i = start[row]; i < start[row + 1]; i++) {
      if (column[i] >= leading) continue;
      for (let j = start[row]; j < start[row + 1]; j++) {
        if (column[j] >= column[i]) continue;
        (opinion[i] === opinion[j] ? agreeing : differing)[column[j] * leading + column[i]] += reviews[row];
      }
    }
  }
  const pairs: [number, number][] = [];
  for (let pair = 0; pair < agreeing.length; pair++) {
    if (Math.min(agreeing[pair], differing[pair]) >= LEAST_REVIEWS)
      pairs.push([Math.floor(pair / leading), pair % leading]);
  }
  return pairs;
}

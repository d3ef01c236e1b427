import { Matrix, solve } from 'ml-matrix';
import type { Ranking } from '../messages/ranking.ts';
import type { Design } from './design.ts';
import type { Tally } from './opinion-table.ts';
import { addOuterProduct, wholeOf } from './precision.ts';
import type { Parameters, RatingModel } from './rating-model.ts';

const LEADING = 10;
/** A pair needs this many reviews that agree on its two aspects, and as many that differ on them. */
const LEAST_REVIEWS = 30;
/** Deviations from zero. Among 45 pairs, about one product in fifty shows one by chance. */
const LEAST_DEVIATIONS = 3.5;
const LEAST_CORRELATION = 0.2;
/** A weight that varies less than this share of σ² has too little variance to share. */
const LEAST_VARIANCE = 0.02;

/** A squared residual is regressed on these many features, and then one for each leading aspect. */
const CONTROLS = 4;
const SIZE = CONTROLS + LEADING;
const pairAt = (a: number, b: number) => Math.min(a, b) * LEADING + Math.max(a, b);

/**
 * Correlations between reviewers' weights for the most mentioned aspects. A squared residual has the
 * mean σ² + xᵀΣx, so its regression on each x² gives Σ's diagonal, and what is left, regressed on the
 * product of two opinions, gives their covariance. The fitted rating and its square are regressed
 * out too: ratings vary less at the ends of the scale, which would make every pair look opposed.
 */
export function correlationsOf(
  model: RatingModel,
  parameters: Parameters,
  residuals: Float64Array,
  chosen: readonly Tally[],
): Ranking['correlations'] {
  const { rows, reviews } = model.design;
  if (model.reviews < 2 * LEAST_REVIEWS) return [];
  const leading = Math.min(chosen.length, LEADING);
  const { pairs, pairedRows } = supportedPairs(model.design, leading);
  if (pairs.length === 0) return [];
  const { read, places, features, x } = rowReader(model, parameters, residuals, leading);

  const half = new Float64Array(SIZE * SIZE);
  const moments = new Float64Array(SIZE);
  for (let row = 0; row < rows; row++) {
    const count = read(row);
    addOuterProduct(half, SIZE, places, features, count, reviews[row]);
    const square = reviews[row] * residuals[row] * residuals[row];
    for (let i = 0; i < count; i++) moments[places[i]] += square * features[i];
  }
  const gram = wholeOf(half, SIZE).add(Matrix.eye(SIZE, SIZE, 1e-3));
  const slopes = solve(gram, Matrix.columnVector(moments)).to1DArray();

  const [cross, crossSquares, norm] = [0, 1, 2].map(() => new Float64Array(LEADING * LEADING));
  for (const row of pairedRows) {
    const count = read(row);
    let unexplained = residuals[row] * residuals[row];
    for (let i = 0; i < count; i++) unexplained -= slopes[places[i]] * features[i];
    for (let i = CONTROLS; i < count; i++) {
      for (let j = CONTROLS; j < i; j++) {
        const pair = pairAt(places[i] - CONTROLS, places[j] - CONTROLS);
        const product = 2 * x[i] * x[j];
        cross[pair] += reviews[row] * product * unexplained;
        crossSquares[pair] += reviews[row] * product * unexplained * product * unexplained;
        norm[pair] += reviews[row] * product * product;
      }
    }
  }

  return pairs.flatMap((pair): Ranking['correlations'] => {
    const [a, b] = [Math.floor(pair / LEADING), pair % LEADING];
    const [varianceA, varianceB] = [slopes[CONTROLS + a], slopes[CONTROLS + b]];
    const correlation = cross[pair] / norm[pair] / Math.sqrt(varianceA * varianceB);
    const supported =
      Math.min(varianceA, varianceB) > LEAST_VARIANCE * parameters.noise &&
      Math.abs(cross[pair]) >= LEAST_DEVIATIONS * Math.sqrt(crossSquares[pair]) &&
      Math.abs(correlation) >= LEAST_CORRELATION;
    const value = Math.round(100 * Math.min(1, Math.max(-1, correlation))) / 100;
    return supported ? [{ aspects: [chosen[a].id, chosen[b].id], value }] : [];
  });
}

/** The pairs with enough reviews, and the rows that speak of two leading aspects or more. */
function supportedPairs({ rows, start, column, opinion, reviews }: Design, leading: number) {
  const agreeing = new Float64Array(LEADING * LEADING);
  const differing = new Float64Array(LEADING * LEADING);
  const pairedRows: number[] = [];
  const entries = new Int32Array(LEADING);
  for (let row = 0; row < rows; row++) {
    let count = 0;
    for (let entry = start[row]; entry < start[row + 1]; entry++) {
      if (column[entry] >= leading) continue;
      for (let i = 0; i < count; i++) {
        const counts = opinion[entry] === opinion[entries[i]] ? agreeing : differing;
        counts[pairAt(column[entry], column[entries[i]])] += reviews[row];
      }
      entries[count++] = entry;
    }
    if (count > 1) pairedRows.push(row);
  }
  const pairs = [...agreeing.keys()].filter(
    (pair) => Math.min(agreeing[pair], differing[pair]) >= LEAST_REVIEWS,
  );
  return { pairs, pairedRows };
}

/** `read` puts one row's features, their places and its x into the arrays, and returns how many there are. */
function rowReader(model: RatingModel, parameters: Parameters, residuals: Float64Array, leading: number) {
  const { start, column, opinion, praises, complaints, rating } = model.design;
  const c = parameters.means[model.asymmetry];
  const dilutions = model.dilutions(parameters);
  const places = new Int32Array(SIZE).map((_, place) => place);
  const features = new Float64Array(SIZE);
  const x = new Float64Array(SIZE);
  const read = (row: number): number => {
    const scale = dilutions[praises[row] + complaints[row]];
    const fitted = rating[row] - residuals[row];
    let ofOthers = scale * scale * ((1 - c) * (1 - c) * praises[row] + (1 + c) * (1 + c) * complaints[row]);
    let count = CONTROLS;
    for (let entry = start[row]; entry < start[row + 1]; entry++) {
      if (column[entry] >= leading) continue;
      x[count] = scale * (opinion[entry] - c);
      features[count] = x[count] * x[count];
      ofOthers -= features[count];
      places[count++] = CONTROLS + column[entry];
    }
    features[0] = 1;
    features[1] = fitted;
    features[2] = fitted * fitted;
    features[3] = ofOthers;
    return count;
  };
  return { read, places, features, x };
}

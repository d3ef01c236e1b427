import { Accelerator } from './accelerator.ts';
import { sumOf } from './design.ts';
import type { Precision } from './precision.ts';
import { priorSpread } from './priors.ts';
import type { Expectations, Parameters, RatingModel } from './rating-model.ts';
import type { Steps } from './steps.ts';

/**
 * With few rows, or with opinions that hardly explain the ratings, the posterior can have two peaks,
 * and a warm start would choose between them. Such a product is always fitted cold.
 */
const WARM_FROM_ROWS = 600;
const WARM_FROM_SIGNAL = 50;
const FAST_ROUNDS = 30;
const STEADY_ROUNDS = 200;
/** Runs from different starts must meet, far closer than the digits that are published. */
const TIGHT = 1e-7;
const LOOSE = 2e-5;
/** Rounds that change no parameter by this much are near their end. */
const NEAR = 0.15;
const LONGEST_STEP = 0.3;

export interface Fit {
  parameters: Parameters;
  rounds: number;
}

export function usesWarmStart({ design }: RatingModel): boolean {
  return design.rows >= WARM_FROM_ROWS;
}

export function coldStart({
  design,
  priors,
  size,
  asymmetry,
  dilution,
  firstIntercept,
  reviews,
}: RatingModel): Parameters {
  const means = new Float64Array(size).fill(priors.typical.mean);
  means[asymmetry] = 0;
  means[dilution] = priors.dilution.mean;
  let excess = 0;
  for (let row = 0; row < design.rows; row++) {
    const net = design.praises[row] - design.complaints[row];
    excess += design.reviews[row] * (design.rating[row] - priors.typical.mean * net);
  }
  means.fill(excess / reviews, firstIntercept);
  return {
    means,
    spread: priorSpread(priors, priors.typical.mean),
    noise: priors.noise.value,
    taste: priors.taste,
  };
}

/** Fits the model. Rounds that are slow to settle are on flat ground, and give way to a safer start. */
export function* fitModel(model: RatingModel, warm?: Parameters): Steps<Fit> {
  const tolerance = usesWarmStart(model) ? TIGHT : LOOSE;
  const warmed = warm && (yield* runFast(model, warm, tolerance));
  if (warmed && signalOf(model, warmed.parameters) >= WARM_FROM_SIGNAL) return warmed;
  return (yield* runFast(model, coldStart(model), tolerance)) ?? (yield* runSteadily(model, tolerance));
}

/** About the sum of the weights' squared z-scores. */
function signalOf({ opinions }: RatingModel, { means, noise }: Parameters): number {
  return opinions.reduce((sum, count, column) => sum + count * means[column] ** 2, 0) / noise;
}

/**
 * The precision only steers the rounds, and has no say in where they end. So once they are near
 * the end they keep the last one, and are accelerated.
 */
function* runFast(model: RatingModel, start: Parameters, tolerance: number): Steps<Fit | undefined> {
  let parameters = start;
  let near: { precision: Precision; accelerator: Accelerator } | undefined;
  for (let rounds = 1; rounds <= FAST_ROUNDS; rounds++) {
    yield;
    let expectations: Expectations;
    if (near) {
      expectations = model.expect(parameters);
    } else {
      const linear = model.linearize(parameters);
      expectations = linear;
      near = { precision: linear.precision, accelerator: new Accelerator() };
    }
    const next = maximize(model, parameters, expectations, near.precision);
    const [from, to] = [toVector(parameters), toVector(next)];
    const change = distance(from, to);
    if (change <= tolerance) return { parameters: next, rounds };

    const leap = near.accelerator.next(from, to);
    const inRange = Math.abs(leap[model.asymmetry]) < model.priors.asymmetry.most;
    const trusted = inRange && change < NEAR && distance(to, leap) < NEAR;
    parameters = trusted ? fromVector(leap) : next;
    if (!trusted) near = undefined;
  }
  return undefined;
}

/** Each round goes only halfway, so that none overshoots. */
function* runSteadily(model: RatingModel, tolerance: number): Steps<Fit> {
  let parameters = coldStart(model);
  for (let rounds = 1; ; rounds++) {
    yield;
    const linear = model.linearize(parameters);
    const [from, to] = [parameters, maximize(model, parameters, linear, linear.precision)].map(toVector);
    parameters = fromVector(from.map((value, place) => (value + to[place]) / 2));
    if (distance(from, to) <= tolerance || rounds === STEADY_ROUNDS) return { parameters, rounds };
  }
}

/**
 * The M step. The means take a Gauss-Newton step: least squares, weighted by each review's precision.
 * With d = the share of a weight that the data decides rather than the prior,
 *
 *   τ² ← (Σ (μ − m)² + prior) / (Σ d + prior)        σ² ← (Σ e²/t + prior) / (reviews − Σ d + prior)
 *
 * and log ρ takes a scoring step. EM's plain updates end at the same place, but take hundreds of rounds.
 */
export function maximize(
  model: RatingModel,
  { means, spread, noise, taste }: Parameters,
  { gradient, squares, load, loadedSquares, squaredLoad }: Expectations,
  precision: Precision,
): Parameters {
  const { typical, asymmetry, opinions, reviews, priors } = model;
  const step = precision.solve(gradient);
  const room = priors.asymmetry.most - Math.sign(step[asymmetry]) * means[asymmetry];
  const stride = Math.min(
    1,
    room / 2 / Math.abs(step[asymmetry]),
    LONGEST_STEP / Math.abs(step[model.dilution]),
  );
  const next = step;
  for (let place = 0; place < next.length; place++) next[place] = means[place] + stride * step[place];

  const informationPerOpinion = load / noise / sumOf(opinions);
  let decided = 0;
  let scatter = 0;
  for (let place = 0; place < typical; place++) {
    const information = opinions[place] * informationPerOpinion;
    decided += information / (information + 1 / spread);
    scatter += (next[place] - next[typical]) ** 2;
  }

  // ρ is judged at the σ² that suits it best, so that the two do not chase each other.
  const score = (taste * (loadedSquares * (reviews / (squares + reviews * priors.leastNoise)) - load)) / 2;
  const information = (taste ** 2 * (squaredLoad - load ** 2 / reviews)) / 2;
  const pull = score - Math.log(taste / priors.taste);
  const tasteStep = pull / (information + 1 + Math.abs(score));
  const freedom = Math.max(reviews - decided, 0) + priors.noise.weight;
  return {
    means: next,
    spread:
      (scatter + priors.spread.weight * priorSpread(priors, next[typical])) /
      (decided + priors.spread.weight),
    noise: (squares + priors.noise.weight * priors.noise.value) / freedom + priors.leastNoise,
    taste: taste * Math.exp(tasteStep),
  };
}

/** A variance's logarithm counts for a tenth, since the weights depend on it so much less than on each other. */
function toVector({ means, spread, noise, taste }: Parameters): number[] {
  const vector = [];
  for (let place = 0; place < means.length; place++) vector.push(means[place]);
  vector.push(Math.log(spread) / 10, Math.log(noise) / 10, Math.log(taste) / 10);
  return vector;
}

function fromVector(vector: number[]): Parameters {
  const [spread, noise, taste] = vector.slice(-3).map((value) => Math.exp(10 * value));
  return { means: new Float64Array(vector.slice(0, -3)), spread, noise, taste };
}

function distance(a: readonly number[], b: readonly number[]): number {
  return a.reduce((largest, value, place) => Math.max(largest, Math.abs(value - b[place])), 0);
}

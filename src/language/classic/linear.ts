import { z } from 'zod';

/** A sparse vector, by feature name. */
export type Features = ReadonlyMap<string, number>;

export interface Example {
  features: Features;
  positive: boolean;
  /** How many times it was seen. */
  count: number;
}

export type Weights = Map<string, number>;
export const StoredWeights = z.array(z.tuple([z.string(), z.number()]));

const ROUNDS = 20;

export function scoreOf(weights: Weights, features: Features): number {
  let score = 0;
  for (const [name, value] of features) score += (weights.get(name) ?? 0) * value;
  return score;
}

export function increment(counts: Map<string, number>, key: string, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

function addTo(weights: Weights, features: Features, step: number): void {
  if (step === 0) return;
  for (const [name, value] of features) increment(weights, name, step * value);
}

/** Each round's order of visits: a prime stride mixes pros with cons, and needs no random numbers. */
function* visits(size: number): Generator<[index: number, round: number]> {
  const stride = size % 7919 === 0 ? 7907 : 7919;
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < size; step++) yield [(round + step * stride) % size, round];
  }
}

/**
 * Minimises ½‖w‖² + cost · Σ count · max(0, 1 − y·w·x) by coordinate descent on the dual.
 * With positive examples alone this is the one-class SVM, its offset scaled to 1.
 */
export function trainSvm(examples: readonly Example[], cost: number): Weights {
  const weights: Weights = new Map();
  const duals = new Float64Array(examples.length);
  const squares = examples.map(({ features }) => [...features.values()].reduce((sum, x) => sum + x * x, 0));
  for (const [index] of visits(examples.length)) {
    const { features, positive, count } = examples[index];
    if (squares[index] === 0) continue;
    const sign = positive ? 1 : -1;
    const shortfall = 1 - sign * scoreOf(weights, features);
    const dual = Math.min(Math.max(duals[index] + shortfall / squares[index], 0), cost * count);
    addTo(weights, features, sign * (dual - duals[index]));
    duals[index] = dual;
  }
  return weights;
}

/** Multinomial naive Bayes with add-one smoothing and equal priors, as log-odds per feature. */
export function trainBayes(examples: readonly Example[]): Weights {
  const [pros, cons]: Weights[] = [new Map(), new Map()];
  for (const { features, positive, count } of examples) addTo(positive ? pros : cons, features, count);
  const names = new Set([...pros.keys(), ...cons.keys()]);
  const [inPros, inCons] = [pros, cons].map((counts) => {
    const total = [...counts.values()].reduce((sum, count) => sum + count, names.size);
    return (name: string) => Math.log(((counts.get(name) ?? 0) + 1) / total);
  });
  return new Map([...names].map((name) => [name, inPros(name) - inCons(name)]));
}

export function logistic(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

/** Maximum entropy, which for two classes is logistic regression, by gradient steps that shrink each round. */
export function trainMaxent(examples: readonly Example[]): Weights {
  const weights: Weights = new Map();
  for (const [index, round] of visits(examples.length)) {
    const { features, positive, count } = examples[index];
    const error = Number(positive) - logistic(scoreOf(weights, features));
    addTo(weights, features, error * Math.min(1, (0.1 * count) / (1 + round)));
  }
  return weights;
}

import { resolve } from '../../src/interpret/resolved.ts';
import type { SliceOpinions } from '../../src/ranking/slice.ts';

/** How synthetic reviews are made. Ratings and weights stand on a scale from 0 to 1. */
export interface Recipe {
  aspects: number;
  mentions: number;
  /** The exponent of the mention rates: 1 is Zipf's law, and 0 makes them equal. */
  skew: number;
  /** The median and the log deviation of the weights, of which a quarter are then made tiny. */
  weight: number;
  weightSpread: number;
  /** How much a weight differs between reviewers. */
  taste: number;
  /** The deviation of a reviewer's mood, which tilts all of their opinions, in log odds. */
  mood: number;
  wrongSigns: number;
  base: number;
  noise: number;
  /** Ratings are rounded to this many steps above the lowest. */
  steps: number;
}

export const STANDARD: Recipe = {
  aspects: 40,
  mentions: 3,
  skew: 1,
  weight: 0.08,
  weightSpread: 0.7,
  taste: 0.03,
  mood: 1,
  wrongSigns: 0.12,
  base: 0.6,
  noise: 0.1,
  steps: 4,
};

export interface Plant {
  id: string;
  weight: number;
  rate: number;
  /** The log odds of praise. */
  quality: number;
}

/** A seeded stream of random numbers (mulberry32). */
export function randomOf(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const uniform = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (((mixed ^ (mixed >>> 14)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

export function plantAspects(seed: number, recipe: Recipe = STANDARD): Plant[] {
  const { uniform, normal } = randomOf(~seed);
  const rates = Array.from({ length: recipe.aspects }, (_, place) => (place + 1) ** -recipe.skew);
  const sum = rates.reduce((a, b) => a + b);
  return rates.map((rate, place) => ({
    id: `aspect ${Math.floor(uniform() * 1000)}-${place}`,
    weight: recipe.weight * Math.exp(recipe.weightSpread * normal()) * (uniform() < 0.25 ? 0.05 : 1),
    rate: Math.min((rate * recipe.mentions) / sum, 0.9),
    quality: 0.5 + 0.7 * normal(),
  }));
}

/** Each aspect's planted importance: its share of weight times mention rate. */
export function importanceOf(plants: readonly Plant[]): Map<string, number> {
  const total = plants.reduce((sum, { weight, rate }) => sum + weight * rate, 0);
  return new Map(plants.map(({ id, weight, rate }) => [id, (weight * rate) / total]));
}

export function plantReviews(
  seed: number,
  count: number,
  plants: readonly Plant[],
  recipe: Recipe = STANDARD,
): SliceOpinions[] {
  const { uniform, normal } = randomOf(seed);
  return Array.from({ length: count }, (_, index) => {
    const mood = recipe.mood * normal();
    let rating = recipe.base + recipe.noise * normal();
    const mentions = plants
      .filter(({ rate }) => uniform() < rate)
      .map(({ id, weight, quality }) => {
        const praises = uniform() < 1 / (1 + Math.exp(-quality - mood));
        rating += (weight + recipe.taste * normal()) * (praises ? 1 : -1);
        const readAsPraise = uniform() < recipe.wrongSigns ? !praises : praises;
        return { aspect: id, polarity: readAsPraise ? ('positive' as const) : ('negative' as const) };
      });
    return resolve({
      productId: 'planted',
      id: `${seed}-${index}`,
      rating: 1 + Math.round(Math.min(Math.max(rating, 0), 1) * recipe.steps),
      ratingScale: { min: 1, max: 1 + recipe.steps },
      mentions,
    });
  });
}

/** Normalised discounted cumulative gain of an order of aspects, with importance as the gain. */
export function ndcg(
  order: readonly string[],
  importance: ReadonlyMap<string, number>,
  depth: number,
): number {
  const gainOf = (gains: number[]) =>
    gains.slice(0, depth).reduce((sum, gain, place) => sum + gain / Math.log2(place + 2), 0);
  return (
    gainOf(order.map((id) => importance.get(id) ?? 0)) /
    gainOf([...importance.values()].sort((a, b) => b - a))
  );
}

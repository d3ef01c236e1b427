import { METHODS } from '../../src/messages/ranking.ts';
import { rank } from '../../src/ranking/rank.ts';
import {
  importanceOf,
  ndcg,
  plantAspects,
  plantReviews,
  type Recipe,
  STANDARD,
} from '../../test/ranking/planted.ts';
import { tableOf } from '../../test/ranking/tables.ts';
import { mean } from '../support/table.ts';
import { report } from './sets.ts';

const SIZES = [200, 1000, 5000];
const PRODUCTS = 50;
/** The priors were chosen on seeds below this. */
const FIRST_SEED = 1000;

const OTHER_RECIPES: [string, Partial<Recipe>][] = [
  ['No wrong signs', { wrongSigns: 0 }],
  ['Mild moods, alike weights', { weight: 0.06, weightSpread: 0.5, mood: 0.6, base: 0.5 }],
  ['Strong moods, saturated ratings', { weight: 0.13, weightSpread: 0.5, mood: 2, base: 0.7 }],
  ['Very unlike weights', { weight: 0.06, weightSpread: 1, noise: 0.05 }],
  ['300 aspects', { aspects: 300, mentions: 5, weight: 0.06 }],
];

function productsOf(recipe: Recipe, reviews: number) {
  return Array.from({ length: PRODUCTS }, (_, index) => {
    const plants = plantAspects(FIRST_SEED + index, recipe);
    return {
      truth: importanceOf(plants),
      table: tableOf(plantReviews(FIRST_SEED + index, reviews, plants, recipe)),
    };
  });
}

function measure(products: ReturnType<typeof productsOf>, method: (typeof METHODS)[number]) {
  const results = products.map(({ table, truth }) => {
    const { aspects } = rank(table, { method }).figures;
    const order = aspects.map(({ id }) => id);
    const covered = aspects.map(({ id, interval: [low, high] }) => {
      const planted = truth.get(id) ?? 0;
      return Number(low <= planted && planted <= high);
    });
    return { depths: [5, 10, 15].map((depth) => ndcg(order, truth, depth)), covered };
  });
  return {
    ndcg: [0, 1, 2].map((at) => mean(results.map(({ depths }) => depths[at]))),
    coverage: mean(results.flatMap(({ covered }) => covered)),
    leadingCoverage: mean(results.flatMap(({ covered }) => covered.slice(0, 10))),
  };
}

export function reportPlanted(): void {
  const scores: (string | number)[][] = [];
  const rows = SIZES.map((size) => {
    const products = productsOf(STANDARD, size);
    const [em, ...others] = METHODS.map((method) => measure(products, method));
    for (const [place, depth] of ['5', '10', '15'].entries()) {
      scores.push([String(size), depth, ...[em, ...others].map((each) => each.ndcg[place])]);
    }
    const margin = em.ndcg[0] / Math.max(...others.map((each) => each.ndcg[0])) - 1;
    return [String(size), em.ndcg[0], margin, em.coverage, em.leadingCoverage];
  });
  report(
    `Planted data, mean of ${PRODUCTS} products.`,
    ['Reviews', 'NDCG@5', 'Margin over the best baseline', 'Coverage of 90% intervals', 'Of the first ten'],
    rows,
  );
  report('NDCG by method', ['Reviews', 'Depth', ...METHODS], scores);
  report(
    'Other recipes: NDCG@5 / coverage',
    ['Recipe', ...SIZES.map(String)],
    OTHER_RECIPES.map(([name, changes]) => [
      name,
      ...SIZES.map((size) => {
        const { ndcg, coverage } = measure(productsOf({ ...STANDARD, ...changes }, size), 'em');
        return `${ndcg[0].toFixed(3)} / ${coverage.toFixed(2)}`;
      }),
    ]),
  );
}

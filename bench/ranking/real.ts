import { METHODS } from '../../src/messages/ranking.ts';
import { fitModel } from '../../src/ranking/em.ts';
import { discountFloods } from '../../src/ranking/floods.ts';
import { Posterior } from '../../src/ranking/posterior.ts';
import { PRIORS, type Priors } from '../../src/ranking/priors.ts';
import { RatingModel } from '../../src/ranking/rating-model.ts';
import { finish } from '../../src/ranking/steps.ts';
import { randomOf } from '../../test/ranking/planted.ts';
import { designFor, rankingOf, tableOf } from '../../test/ranking/tables.ts';
import { mean } from '../support/table.ts';
import { HOTELS, LARGE_SETS, largeProducts, type Product, report } from './sets.ts';
import { agreement, shapleyShares } from './sub-ratings.ts';

/** A prior so narrow that the parameter stays at zero turns its part of the model off. */
const NO_DILUTION = { dilution: { mean: 0, deviation: 1e-4 } };
const NO_ASYMMETRY = { asymmetry: { ...PRIORS.asymmetry, weight: 1e8 } };
const VARIANTS: [string, Partial<Priors>][] = [
  ['em', {}],
  ['Without the skewed prior', {}],
  ['Also without dilution', NO_DILUTION],
  ['Also without asymmetry', NO_ASYMMETRY],
  ['Also without either', { ...NO_DILUTION, ...NO_ASYMMETRY }],
  ['One weight for all aspects', { spread: { share: 0, least: 1e-8, weight: 1e8 } }],
];

/** Fits a random half of the reviews. The other half's squared error, as a share of that of the mean rating. */
function heldOutError(product: Product, priors: Priors, skewed: boolean): number {
  const { design } = designFor(tableOf(product));
  const { uniform } = randomOf(0);
  const fitted = design.reviews.map(
    (count) => Array.from({ length: count }, uniform).filter((draw) => draw < 0.5).length,
  );
  const model = new RatingModel(discountFloods({ ...design, reviews: fitted }), priors);
  const residuals = new Float64Array(design.rows);
  const { parameters } = finish(fitModel(model));
  if (skewed) parameters.means.set(new Posterior(model, parameters).weights);
  model.expect(parameters, undefined, residuals);
  const total = (weights: Float64Array, value: (row: number) => number) =>
    weights.reduce((sum, weight, row) => sum + weight * value(row), 0);
  const { rating } = design;
  const heldOut = design.reviews.map((count, row) => count - fitted[row]);
  const usual = total(fitted, (row) => rating[row]) / total(fitted, () => 1);
  // The skewed weights come with no intercept of their own.
  const offset = total(fitted, (row) => residuals[row]) / total(fitted, () => 1);
  const predicted = (row: number) => Math.min(Math.max(rating[row] - residuals[row] + offset, 0), 1);
  return (
    total(heldOut, (row) => (rating[row] - predicted(row)) ** 2) /
    total(heldOut, (row) => (rating[row] - usual) ** 2)
  );
}

/** The importance that the rankings of a product's odd and even reviews have in common. */
function overlapOfHalves(product: Product, method: (typeof METHODS)[number]): number {
  const [even, odd] = [0, 1].map(
    (half) =>
      rankingOf(
        product.filter((_, at) => at % 2 === half),
        method,
      ).aspects,
  );
  const other = new Map(odd.map(({ id, importance }) => [id, importance]));
  return even.reduce((sum, { id, importance }) => sum + Math.min(importance, other.get(id) ?? 0), 0);
}

export async function reportHotels(): Promise<void> {
  const hotels = (await largeProducts(HOTELS)).map((hotel) => ({ hotel, shares: shapleyShares(hotel) }));
  report(
    `Sub-rating agreement on ${hotels.length} hotels.`,
    ['Method', 'All hotels', 'The half used to choose', 'The other half'],
    METHODS.map((method) => {
      const scores = hotels.map(({ hotel, shares }) => agreement(rankingOf(hotel, method).aspects, shares));
      return [method, mean(scores), ...[0, 1].map((half) => mean(scores.filter((_, at) => at % 2 === half)))];
    }),
  );
}

export async function reportHalves(): Promise<void> {
  const sets: Product[][] = [];
  for (const set of LARGE_SETS) sets.push(await largeProducts(set));
  const rowOf = (name: string, measure: (product: Product) => number) => {
    const means = sets.map((products) => mean(products.map(measure)));
    return [name, mean(means), ...means];
  };
  const header = ['Mean', ...LARGE_SETS.map((set) => set.split('-')[1])];
  report(
    'Held-out rating error, as a share of the error of the mean rating',
    ['Model', ...header],
    VARIANTS.map(([name, changes]) =>
      rowOf(name, (product) => heldOutError(product, { ...PRIORS, ...changes }, name === 'em')),
    ),
  );
  report(
    "Importance shared by two halves of a product's reviews",
    ['Method', ...header],
    METHODS.filter((method) => method !== 'paper').map((method) =>
      rowOf(method, (product) => overlapOfHalves(product, method)),
    ),
  );
}

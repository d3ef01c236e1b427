import { describe, expect, it } from 'vitest';
import { paperScores } from '../../src/baselines/paper.ts';
import { fitModel } from '../../src/ranking/em.ts';
import { truncatedMean, upperTail } from '../../src/ranking/estimate.ts';
import { RatingModel } from '../../src/ranking/rating-model.ts';
import { finish } from '../../src/ranking/steps.ts';
import { denseEm, denseOf, densePaper } from './dense.ts';
import { plantAspects, plantReviews, STANDARD } from './planted.ts';
import { designFor, tableOf } from './tables.ts';

function productOf(seed, count) {
  const recipe = { ...STANDARD, aspects: 7, taste: 0.06 };
  const reviews = plantReviews(seed, count, plantAspects(seed, recipe), recipe);
  const { aspects, design } = designFor(tableOf(reviews));
  return { reviews, aspects, design, ids: aspects.map(({ id }) => id) };
}

describe('the sparse methods against their equations on dense matrices', () => {
  // The printed form inverts Σ, so it can be followed only until Σ collapses.
  it.each([
    [60, 8],
    [100, 4],
    [400, 1],
    [400, 4],
  ])('paper gives the same scores for %i reviews after %i rounds', (count, rounds) => {
    const { reviews, aspects, design, ids } = productOf(1, count);
    const expected = densePaper(denseOf(reviews, ids), rounds);
    expect(paperScores(design, aspects, rounds).map(({ value }) => value)).toEqual(
      expected.map((score) => expect.closeTo(score, 6)),
    );
  });

  it.each([
    [2, 40],
    [3, 300],
  ])('em ends at the same parameters (seed %i, %i reviews)', (seed, count) => {
    const { reviews, design, ids } = productOf(seed, count);
    const expected = denseEm(denseOf(reviews, [...ids, 'the long tail']), 40);
    const model = new RatingModel(design);
    const { means, spread, noise, taste } = finish(fitModel(model)).parameters;
    expect([...means.slice(0, design.columns)]).toEqual(
      expected.weights.map((each) => expect.closeTo(each, 4)),
    );
    expect(means[model.asymmetry]).toBeCloseTo(expected.c, 3);
    expect(means[model.dilution]).toBeCloseTo(expected.gamma, 3);
    for (const [name, value] of Object.entries({ spread, noise, taste })) {
      expect(value / expected[name], name).toBeCloseTo(1, 2);
    }
  });
});

describe('the normal distribution', () => {
  it('has the tails of the printed tables', () => {
    expect([0, 1.645, -1.96, 3].map(upperTail)).toEqual(
      [0.5, 0.04998, 0.975, 0.00135].map((p) => expect.closeTo(p, 5)),
    );
  });

  it.each([3, 0, -1.999, -2.001, -30])(
    'cut off at zero, with its centre at %d, has the mean that integration gives',
    (centre) => {
      let [mass, moment] = [0, 0];
      for (let x = 0.00005; x < 12; x += 0.0001) {
        const height = Math.exp(centre * x - (x * x) / 2);
        mass += height;
        moment += x * height;
      }
      expect(truncatedMean({ value: centre, variance: 1 })).toBeCloseTo(moment / mass, 4);
    },
  );
});

import { describe, expect, it } from 'vitest';
import { METHODS } from '../../src/messages/ranking.ts';
import { importanceOf, ndcg, plantAspects, plantReviews, randomOf, STANDARD } from './planted.ts';
import { opinionsOf, rankingOf } from './tables.ts';

const idsOf = ({ aspects }) => aspects.map(({ id }) => id);
const byId = ({ aspects }) => Object.fromEntries(aspects.map((aspect) => [aspect.id, aspect]));
const many = (count, make) => Array.from({ length: count }, (_, index) => make(String(index), index));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

const EXACT = { ...STANDARD, taste: 0, wrongSigns: 0, noise: 0.04, base: 0.5, steps: 100 };
const KETTLE = [
  { id: 'box', weight: 0, rate: 0.7, quality: 1.5 },
  { id: 'lid', weight: 0.15, rate: 0.3, quality: -1.5 },
  { id: 'price', weight: 0.05, rate: 0.4, quality: 1.5 },
  { id: 'spout', weight: 0.1, rate: 0.1, quality: 0 },
];

describe('on planted reviews', () => {
  it('puts what moves the rating before what is only mentioned', () => {
    const reviews = plantReviews(1, 5000, KETTLE);
    expect(idsOf(rankingOf(reviews))).toEqual(['lid', 'price', 'spout', 'box']);
    expect(idsOf(rankingOf(reviews, 'frequency'))).toEqual(['box', 'price', 'lid', 'spout']);
  });

  it("gives the planted impact and gain, on the product's own scale", () => {
    const ranking = rankingOf(plantReviews(1, 3000, KETTLE, EXACT));
    expect(ranking.ratingScale).toEqual({ min: 1, max: 101 });
    for (const { id, weight } of KETTLE) {
      const { impact, gain, positive, negative, evidence } = byId(ranking)[id];
      expect(Math.abs(impact - (100 * weight * (positive - negative)) / 3000), id).toBeLessThan(0.15);
      expect(Math.abs(gain - (100 * weight * negative) / 3000), id).toBeLessThan(0.15);
      expect(evidence).toBe('enough');
    }
  });

  it('finds the order of 40 aspects, with intervals that hold nine planted values in ten', () => {
    const results = many(30, (_, seed) => {
      const plants = plantAspects(seed);
      const truth = importanceOf(plants);
      const ranking = rankingOf(plantReviews(seed, 1000, plants));
      const held = ranking.aspects.map(({ id, interval }) =>
        Number(interval[0] <= truth.get(id) && truth.get(id) <= interval[1]),
      );
      return [ndcg(idsOf(ranking), truth, 5), mean(held)];
    });
    expect(mean(results.map(([score]) => score))).toBeGreaterThan(0.95);
    expect(mean(results.map(([, held]) => held))).toSatisfy((share) => share > 0.85 && share < 0.95);
  });

  it('gives a product that nearly everyone rates lowest gains that reach most of its gap', () => {
    const reviews = many(500, (id, index) =>
      index < 5 ? opinionsOf(id, 5, '+lid') : opinionsOf(id, 1, ['-lid', '-cord', '-lid -cord'][index % 3]),
    );
    const { meanRating, aspects } = rankingOf(reviews);
    const total = aspects[0].gain + aspects[1].gain;
    expect(total).toBeGreaterThan(0.7 * (5 - meanRating));
    expect(total).toBeLessThanOrEqual(5 - meanRating);
  });

  it('finds that a complaint costs more than praise earns', () => {
    const { uniform, normal } = randomOf(1);
    const reviews = many(3000, (id) => {
      const [stance, stars] = [
        ['+lid', 0.3],
        ['-lid', -0.9],
        ['', 0],
      ][Math.floor(3 * uniform())];
      return opinionsOf(id, 3.5 + stars + 0.2 * normal(), stance);
    });
    const [{ impact, gain }] = rankingOf(reviews).aspects;
    // As many praise it as complain of it.
    expect(impact).toBeCloseTo(0, 1);
    expect(gain).toBeCloseTo(0.9 / 3, 1);
  });

  it.each(METHODS.filter((method) => method !== 'paper'))(
    'by %s, a harsher site and a 1-to-10 site mix without effect',
    (method) => {
      const reviews = plantReviews(2, 2000, KETTLE, EXACT);
      const sitesOf = (harshness) =>
        reviews.map((review, index) => {
          const share = (review.rating - 1) / 100;
          // The harsher site is also where the lid's critics write, which an aspect's weight must not take up.
          const harsh =
            index % 5 === 0 ||
            review.mentions.some(
              ({ aspect, polarity }) => aspect === 'lid' && polarity === 'negative' && index % 2,
            );
          return harsh
            ? {
                ...review,
                source: 'forum',
                rating: 1 + 4 * (share - harshness),
                ratingScale: { min: 1, max: 5 },
              }
            : {
                ...review,
                source: 'shop',
                rating: 1 + 9 * (share + harshness / 2),
                ratingScale: { min: 1, max: 10 },
              };
        });
      const [level, apart] = [0, 0.08].map((harshness) => rankingOf(sitesOf(harshness), method));
      expect(apart.ratingScale).toEqual({ min: 1, max: 10 });
      expect(idsOf(apart)).toEqual(idsOf(level));
      for (const { id, importance } of level.aspects)
        expect(Math.abs(byId(apart)[id].importance - importance)).toBeLessThan(0.03);
    },
  );

  it('reports weights that go together in reviewers, and no others', () => {
    const productOf = (seed, together) => {
      const { uniform, normal } = randomOf(seed);
      return many(3000, (id) => {
        const [first, second] = [normal(), normal()];
        const tastes = {
          lid: first,
          handle: together * first + Math.sqrt(1 - together ** 2) * second,
          price: normal(),
          spout: normal(),
        };
        let [rating, stances] = [3 + 0.2 * normal(), ''];
        for (const [aspect, taste] of Object.entries(tastes)) {
          if (uniform() < 0.5) continue;
          const sign = uniform() < 0.5 ? 1 : -1;
          rating += sign * (0.3 + 0.25 * taste);
          stances += ` ${sign > 0 ? '+' : '-'}${aspect}`;
        }
        return opinionsOf(id, Math.min(Math.max(rating, 1), 5), stances);
      });
    };
    for (const together of [0.7, -0.7]) {
      const { correlations } = rankingOf(productOf(1, together));
      expect(correlations.map(({ aspects }) => aspects.toSorted())).toEqual([['handle', 'lid']]);
      expect(Math.abs(correlations[0].value - together)).toBeLessThan(0.25);
    }
    expect(many(5, (_, seed) => rankingOf(productOf(seed, 0)).correlations).flat()).toEqual([]);
    expect(rankingOf(productOf(1, 0.7).slice(0, 100)).correlations).toEqual([]);
  });
});

describe('the baselines', () => {
  const reviews = [
    opinionsOf('1', 5, '+lid -box'),
    opinionsOf('2', 1, '-lid +box'),
    opinionsOf('3', 4, '+lid +box'),
    opinionsOf('4', 3, '+box'),
    opinionsOf('5', 2, '=box'),
  ];
  it.each([
    ['frequency', { lid: 3 / 8, box: 5 / 8 }],
    ['correlation', { lid: 3 / 4, box: 1 / 4 }],
    ['hybrid', { lid: 9 / 16, box: 7 / 16 }],
  ])('%s gives the shares worked out by hand', (method, shares) => {
    expect(
      Object.fromEntries(rankingOf(reviews, method).aspects.map(({ id, importance }) => [id, importance])),
    ).toEqual(shares);
  });
});

describe('what is counted', () => {
  it('is reviews, each by its praise less its complaints', () => {
    const ranking = rankingOf([
      opinionsOf('1', 5, '+lid +lid -lid'),
      opinionsOf('2', 2, '+lid -lid'),
      opinionsOf('3', undefined, '-lid =lid'),
      opinionsOf('4', 10, '', { ratingScale: { min: 0, max: 20 }, foreign: true }),
    ]);
    expect(ranking).toMatchObject({ reviews: 4, ratedReviews: 3, foreignReviews: 1, meanRating: 3.3333 });
    expect(ranking.aspects).toMatchObject([{ id: 'lid', reviews: 3, positive: 1, negative: 1, neutral: 1 }]);
  });

  const saying = (id, aspect, kind, term) => ({
    id,
    rating: 4,
    mentions: [{ aspect, kind, term, polarity: 'positive' }],
  });

  it('leaves out a word that mostly stands for the whole product', () => {
    const reviews = [
      ...many(3, (id) => saying(`a${id}`, 'kettle', 'general')),
      ...many(2, (id) => saying(`b${id}`, 'kettle', 'aspect')),
      saying('c', 'design', 'general'),
      ...many(2, (id) => saying(`d${id}`, 'design', 'implicit')),
    ];
    expect(rankingOf(reviews).aspects).toMatchObject([{ id: 'design', reviews: 2 }]);
  });

  it('names an aspect by its commonest words', () => {
    const terms = ['Cover', 'top', 'cover', 'lid', 'COVER', 'Lid', 'cap'];
    const [lid] = rankingOf(terms.map((term, id) => saying(String(id), 'lid', 'aspect', term))).aspects;
    expect(lid.terms).toEqual(['cover', 'lid', 'cap', 'top']);
  });

  it('cuts a long tail, but keeps aspects that are mentioned about equally', () => {
    const lengthOf = (skew) => {
      const recipe = { ...STANDARD, aspects: 150, skew };
      return rankingOf(plantReviews(1, 2000, plantAspects(1, recipe), recipe)).aspects.length;
    };
    expect([lengthOf(1), lengthOf(0)]).toEqual([50, 150]);
  });
});

describe.each(METHODS)('at the edges, %s', (method) => {
  const varied = (rating) =>
    many(300, (id, index) => opinionsOf(id, rating, index % 3 ? '+price -lid' : '-price'));

  it('ranks nothing where there is nothing', () => {
    expect(rankingOf([], method)).toMatchObject({
      reviews: 0,
      meanRating: null,
      aspects: [],
      correlations: [],
    });
    expect(rankingOf([opinionsOf('1', 2, ''), opinionsOf('2', 5, '')], method).aspects).toEqual([]);
  });

  it.each([
    ['one review', [opinionsOf('1', 2, '-lid -price')], ['lid', 'price']],
    [
      'only neutral mentions',
      [opinionsOf('1', 2, '=lid =price'), opinionsOf('2', 5, '=price')],
      ['price', 'lid'],
    ],
    ['no ratings', varied(undefined), ['price', 'lid']],
    ['only five stars', varied(5), ['price', 'lid']],
    ['only identical reviews', many(5000, (id) => opinionsOf(id, 1, '-lid +price')), ['lid', 'price']],
  ])('falls back to frequency, thinly, with %s', (_, reviews, order) => {
    const ranking = rankingOf(reviews, method);
    expect(idsOf(ranking)).toEqual(order);
    for (const aspect of ranking.aspects)
      expect(aspect).toMatchObject({ evidence: 'thin', impact: 0, gain: 0 });
  });
});

describe('em claims no more than it knows', () => {
  it('of two aspects that always occur together', () => {
    const { uniform } = randomOf(1);
    const reviews = many(5000, (id) =>
      uniform() < 0.5
        ? opinionsOf(id, uniform() < 0.5 ? 4 : 5, '+lid +seal')
        : opinionsOf(id, uniform() < 0.5 ? 1 : 2, '-lid -seal'),
    );
    const ranking = rankingOf(reviews);
    expect(idsOf(ranking)).toEqual(['lid', 'seal']);
    for (const { importance, interval, evidence } of ranking.aspects) {
      expect([importance, evidence]).toEqual([0.5, 'thin']);
      expect(interval[1] - interval[0]).toBeGreaterThan(0.8);
    }
    expect(ranking.correlations).toEqual([]);
  });

  it('where ratings have nothing to do with opinions', () => {
    const recipe = { ...STANDARD, weight: 0, taste: 0, noise: 0.3 };
    const { aspects } = rankingOf(plantReviews(1, 5000, plantAspects(1, recipe), recipe));
    expect(aspects.filter(({ evidence }) => evidence === 'enough')).toEqual([]);
    expect(Math.max(...aspects.map(({ impact }) => Math.abs(impact)))).toBeLessThan(0.01);
  });

  it('where every weight is negative', () => {
    const reviews = many(400, (id, index) =>
      index % 2 ? opinionsOf(id, 1, '+lid') : opinionsOf(id, 5, '-lid'),
    );
    expect(rankingOf(reviews).aspects).toMatchObject([
      { importance: 1, interval: [0, 1], impact: 0, evidence: 'thin' },
    ]);
  });

  it.each([
    ['with opinions', [[5000, 5, '+colour']]],
    ['without', [[5000, 5, '']]],
    [
      'of two kinds',
      [
        [2500, 5, '+colour'],
        [2500, 5, '+box'],
      ],
    ],
    [
      'that take opposite sides',
      [
        [2500, 5, '+colour'],
        [2500, 1, '-colour'],
      ],
    ],
    [
      'of three kinds and sizes',
      [
        [3000, 5, '+colour'],
        [1500, 4, '+colour'],
        [500, 1, '-box'],
      ],
    ],
  ])('after a flood of identical reviews %s', (_, floods) => {
    const genuine = plantReviews(1, 100, KETTLE);
    const before = rankingOf(genuine);
    const copies = floods.flatMap(([count, rating, stances], flood) =>
      many(count, (id) => opinionsOf(`${flood} ${id}`, rating, stances)),
    );
    const flooded = rankingOf([...genuine, ...copies]);
    expect(flooded.reviews).toBe(5100);
    expect(byId(flooded).lid.importance).toBeGreaterThan(byId(before).lid.importance / 2);
    expect(byId(flooded).colour?.evidence).not.toBe('enough');
    const widthOf = (ranking) => {
      const { interval, importance } = byId(ranking).lid;
      return (interval[1] - interval[0]) / importance;
    };
    expect(widthOf(flooded)).toBeGreaterThan(0.8 * widthOf(before));
  });
});

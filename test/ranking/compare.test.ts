import { describe, expect, it } from 'vitest';
import { Comparison } from '../../src/messages/comparison.ts';
import { UsageError } from '../../src/messages/errors.ts';
import { Category } from '../../src/ranking/category.ts';
import { compare as compareMeasured, measure } from '../../src/ranking/compare.ts';
import { inSlice } from '../../src/ranking/slice.ts';
import { plantAspects, plantReviews } from './planted.ts';
import { opinionsOf, tableOf } from './tables.ts';

const PLANTS = [
  { id: 'lid', weight: 0.15, rate: 0.4, quality: 1 },
  { id: 'price', weight: 0.1, rate: 0.4, quality: 1 },
  { id: 'spout', weight: 0.1, rate: 0.3, quality: 0 },
];
const changed = (changes) => PLANTS.map((plant) => (plant.id === 'lid' ? { ...plant, ...changes } : plant));

function sideOf(productId, seed, count, plants) {
  const reviews = plantReviews(seed, count, plants).map((review) => ({
    ...review,
    productId,
    category: 'kettles',
  }));
  return { slice: { productId }, reviews };
}

const measured = (side, method) =>
  measure(side.slice, tableOf(side.reviews.filter(inSlice(side.slice))), { method });
const compare = (a, b, method) => compareMeasured(measured(a, method), measured(b, method));

const marked = ({ meanRating, aspects }) => [
  ...(meanRating?.beyondNoise ? ['rating'] : []),
  ...aspects.flatMap(({ id, ...measures }) =>
    Object.keys(measures)
      .filter((name) => measures[name].beyondNoise)
      .map((name) => `${id} ${name}`),
  ),
];

describe('a comparison', () => {
  it.each([
    [400, 400],
    [25, 1000],
  ])('of %i and %i reviews of the same product seldom marks anything', (few, more) => {
    const alarms = Array.from({ length: 100 }, (_, seed) => {
      const plants = plantAspects(seed);
      return marked(
        compare(sideOf('a', 2 * seed, few, plants), sideOf('b', 2 * seed + 1, more, plants), 'em'),
      );
    });
    expect(alarms.filter((each) => each.length > 0).length).toBeLessThanOrEqual(10);
  });

  it('marks an aspect that has become worse, and the rating that fell with it', () => {
    const comparison = compare(
      sideOf('a', 1, 1000, PLANTS),
      sideOf('b', 2, 1000, changed({ quality: -1.5 })),
      'em',
    );
    expect(marked(comparison).sort()).toEqual([
      'lid complaintShare',
      'lid impact',
      'lid praiseShare',
      'rating',
    ]);
  });

  it('marks an aspect that matters less, though as much is said of it', () => {
    const found = marked(
      compare(sideOf('a', 1, 1000, PLANTS), sideOf('b', 2, 1000, changed({ weight: 0.01 })), 'em'),
    );
    expect(found).toContain('lid importance');
    expect(found.filter((name) => name.endsWith('Share'))).toEqual([]);
  });

  it("puts both sides on the first one's scale, and counts an aspect that one side lacks as zero", () => {
    const ten = { productId: 'b', ratingScale: { min: 1, max: 10 } };
    const reviews = [
      opinionsOf('1', 4, '+lid'),
      opinionsOf('2', 2, '-lid'),
      opinionsOf('3', 10, '+price', ten),
    ];
    const comparison = compare(
      { slice: { productId: 'kettle' }, reviews },
      { slice: { productId: 'b' }, reviews },
      'em',
    );
    expect(comparison.meanRating).toEqual({ a: 3, b: 5, beyondNoise: false });
    expect(comparison.aspects).toMatchObject([
      { id: 'lid', importance: { a: 1, b: 0 }, complaintShare: { a: 0.5, b: 0 } },
      { id: 'price', importance: { a: 0, b: 1 }, praiseShare: { a: 0, b: 1 } },
    ]);
    expect(marked(comparison)).toEqual([]);
  });

  it('sets a product against the rest of its category', () => {
    const own = sideOf('a', 1, 500, changed({ quality: -1.5 }));
    const reviews = [own, sideOf('b', 2, 400, PLANTS), sideOf('c', 3, 300, PLANTS)].flatMap(
      (side) => side.reviews,
    );
    const comparison = compareMeasured(
      measured(own, 'em'),
      new Category({ category: 'kettles' }, reviews).without('a', 'em'),
    );
    expect(comparison.b.ranking).toMatchObject({ productId: 'kettles', reviews: 700 });
    expect(marked(comparison)).toContain('lid complaintShare');
  });

  it('sets a small product against exact counts of the rest, and nearly their weights', () => {
    const own = sideOf('a', 1, 60, changed({ quality: -1.5 }));
    const rest = [sideOf('b', 2, 1000, PLANTS), sideOf('c', 3, 1000, PLANTS)].flatMap((side) => side.reviews);
    const category = new Category({ category: 'kettles' }, [...own.reviews, ...rest]);
    category.without('b', 'em');
    const [near, exact] = [category, new Category({ category: 'kettles' }, rest)].map(
      (each) => each.without('a', 'em').ranking,
    );
    expect(near).toMatchObject({ reviews: 2000, meanRating: exact.meanRating });
    for (const [at, { id, positive, negative, importance }] of exact.aspects.entries()) {
      expect(near.aspects[at]).toMatchObject({
        id,
        positive,
        negative,
        importance: expect.closeTo(importance, 2),
      });
    }
  });

  it('with an empty side is valid and marks nothing', () => {
    const comparison = Comparison.omit({ explanation: true }).parse(
      compare(sideOf('a', 1, 500, PLANTS), sideOf('b', 2, 0, PLANTS), 'em'),
    );
    expect(comparison.meanRating).toBeNull();
    expect(marked(comparison)).toEqual([]);
  });
});

describe('a period', () => {
  const TIMES = [
    '2025-12-31T23:59:59.999Z',
    '2026-01-01T00:00:00Z',
    '2026-02-28T23:59:59Z',
    '2026-03-01T00:00:00Z',
    undefined,
  ];

  it.each([
    [{}, [0, 1, 2, 3, 4]],
    [{ to: '2025' }, [0]],
    [{ from: '2026', to: '2026-02' }, [1, 2]],
    [{ from: '2026-02-28', to: '2026-02-28' }, [2]],
    [{ from: '2026-03-01T01:00:00+01:00' }, [3]],
    [{ to: '2026-01-01T00:00:00' }, [0, 1]],
  ])('%j takes in both of its ends, in UTC', (slice, expected) => {
    const belongs = inSlice(slice);
    expect(
      [...TIMES.keys()].filter((at) =>
        belongs({ productId: 'kettle', time: TIMES[at] && Date.parse(TIMES[at]) }),
      ),
    ).toEqual(expected);
  });

  it.each([{ from: 'May' }, { to: '2026-02-30' }, { from: '' }, { from: '2026-05', to: '2026-04' }])(
    '%j is refused',
    (slice) => {
      expect(() => inSlice(slice)).toThrow(UsageError);
    },
  );
});

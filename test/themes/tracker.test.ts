import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packVector } from '../../src/themes/directions.ts';
import { dayTime } from '../support/opinions.ts';
import { figuresOf, listOf, many, plantedOpinions, plantedVector, trackerOf } from './planted.ts';

const themeOf = (figures, matter) => figures.themes.find(({ name }) => name.startsWith(matter));
const defined = (name, fields) => ({
  id: `d-${name}`,
  name,
  kind: 'problem',
  hidden: false,
  includes: [],
  centres: [],
  not: [],
  ...fields,
});

test('problems and requests come first, by count where there are no ratings, then praise, then rivals', () => {
  const reviews = [
    ...many(30, ['looks pleases']),
    ...many(12, ['lid fails']),
    ...many(9, ['timer please']),
    ...many(5, ['spout fails', 'lid fails']),
    ...many(4, ['Boilo wins']),
    ...many(2, ['cord fails']),
  ];
  const figures = figuresOf(trackerOf(reviews));
  expect(listOf(figures)).toEqual([
    ['lid', 'problem', 17],
    ['timer', 'request', 9],
    ['spout', 'problem', 5],
    ['looks', 'praise', 30],
    ['Boilo', 'rival', 4],
  ]);
  expect(figures.themes.map(({ cost }) => cost)).toEqual([null, null, null, null, null]);
});

test('a review that says one thing twice counts once, and the product is not its own rival', () => {
  const reviews = [...many(4, ['lid fails', 'lid fails']), ...many(5, ['Kettle wins'])];
  expect(listOf(figuresOf(trackerOf(reviews)))).toEqual([['lid', 'problem', 4]]);
});

test("a problem's cost is the fall in the mean rating that its reviews caused", () => {
  // 400 reviews at 4.5 stars, 40 at 1 and 60 at 4: the lid takes 40 × 3.5 / 500, and the cord 60 × 0.5 / 500.
  const figures = figuresOf(
    trackerOf([
      ...many(200, [], { rating: 5 }, 'five'),
      ...many(200, [], { rating: 4 }, 'four'),
      ...many(40, ['lid fails'], { rating: 1 }),
      ...many(60, ['cord fails'], { rating: 4 }),
    ]),
  );
  expect(listOf(figures).map(([matter]) => matter)).toEqual(['lid', 'cord']);
  const [lid, cord] = figures.themes;
  expect(lid.cost).toBeCloseTo(0.28, 2);
  expect(cord.cost).toBeCloseTo(0.06, 2);
  // 1.645 × 3.5 × √(0.08 × 0.92 / 500) on each side.
  expect(lid.costInterval[1] - lid.costInterval[0]).toBeCloseTo(0.14, 2);
});

test('a grave and a slight problem in one review share its loss unequally', () => {
  const { themes } = figuresOf(
    trackerOf([
      ...many(200, [], { rating: 5 }, 'five'),
      ...many(30, ['lid fails'], { rating: 1 }),
      ...many(30, ['cord fails'], { rating: 5 }),
      ...many(40, ['lid fails', 'cord fails'], { rating: 1 }),
    ]),
  );
  const [lid, cord] = themes.map(({ cost }) => cost);
  expect(lid + cord).toBeCloseTo((70 * 4) / 300, 1);
  expect(cord).toBeLessThan(lid / 5);
});

test('the unexplained are the unhappy reviews with words that are in no problem or request', () => {
  const figures = figuresOf(
    trackerOf([
      ...many(6, ['lid fails'], { rating: 2 }),
      ...many(1, ['cord fails'], { rating: 1 }),
      ...many(1, [], { verdict: 'negative' }, 'unrated'),
      ...many(5, [], { rating: 1, text: '', sentences: [] }, 'wordless'),
      ...many(5, [], { rating: 3 }, 'middling'),
    ]),
  );
  expect(figures).toMatchObject({ reviews: 18, unhappy: 8, unexplained: 0.25 });
  expect(figuresOf(trackerOf(many(3, [], { rating: 5 }))).unexplained).toBeNull();
});

test("a theme's trend counts its reviews in the last twelve periods", () => {
  const reviews = Array.from({ length: 15 }, (_, day) =>
    plantedOpinions(`r${day}`, day >= 11 || day === 0 ? ['lid fails'] : [], { createdAt: dayTime(day) }),
  );
  const { period, periods, themes } = figuresOf(trackerOf(reviews));
  expect([period, periods[0], periods.length]).toEqual(['day', { start: dayTime(3), reviews: 1 }, 12]);
  expect(themes[0].trend).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
});

const anyReviews = fc
  .array(
    fc.tuple(
      fc.subarray(['lid fails', 'cord fails', 'spout fails', 'timer please', 'looks pleases', 'Boilo wins']),
      fc.option(fc.integer({ min: 1, max: 5 }), { nil: undefined }),
      fc.nat(400),
    ),
    { maxLength: 80, size: 'max' },
  )
  .map((rows) =>
    rows.map(([said, rating, day], at) =>
      plantedOpinions(`r${at}`, said, { rating, createdAt: dayTime(day) }),
    ),
  );

test('themes depend on no order of arrival, and on no review that has left', () => {
  const property = fc.property(anyReviews, (reviews) => {
    const tracker = trackerOf(reviews.toReversed());
    const passing = many(6, ['handle fails'], { rating: 1 });
    for (const review of passing) tracker.add(review);
    for (const review of passing) tracker.remove(review);
    expect(figuresOf(tracker)).toEqual(figuresOf(trackerOf(reviews)));
  });
  fc.assert(property, { seed: 15, numRuns: 40 });
});

test('an id keeps its meaning while reviews arrive, and counts stay exact', () => {
  const property = fc.property(anyReviews, fc.integer({ min: 1, max: 20 }), (reviews, step) => {
    const tracker = trackerOf([]);
    const matters = new Map();
    for (let end = step; end < reviews.length + step; end += step) {
      for (const review of reviews.slice(end - step, end)) tracker.add(review);
      for (const { id, name, reviewIds } of figuresOf(tracker).themes) {
        const [matter] = name.split(' ');
        expect(matters.get(matter) ?? id).toBe(id);
        matters.set(matter, id);
        const saying = reviews.slice(0, end).filter(({ text }) => text.includes(matter));
        expect(reviewIds).toEqual(saying.map((review) => review.id).sort());
      }
    }
  });
  fc.assert(property, { seed: 15, numRuns: 40 });
});

test('a new trouble in a large product is a theme by its tenth review, and outlasts the next search', () => {
  const tracker = trackerOf([...many(9000, ['lid fails']), ...many(3000, ['cord fails'])]);
  figuresOf(tracker);
  for (const review of many(10, ['spout fails'])) {
    tracker.add(review);
    figuresOf(tracker);
  }
  const { id, reviews } = themeOf(figuresOf(tracker), 'spout');
  expect(reviews).toBe(10);
  for (const review of many(30_000, ['lid fails'], {}, 'later')) tracker.add(review);
  expect(themeOf(figuresOf(tracker), 'spout')).toMatchObject({ id, reviews: 10 });
});

test('a theme that is added between searches takes its clauses from the others, as a fresh count would', () => {
  const reviews = [...many(300, ['lid fails']), ...many(2, ['spout fails'], {}, 'early')];
  const later = many(6, ['spout fails']);
  const tracker = trackerOf(reviews);
  figuresOf(tracker);
  for (const review of later) tracker.add(review);
  const grown = figuresOf(tracker);
  expect(themeOf(grown, 'spout').reviews).toBe(8);
  const fresh = trackerOf([...reviews, ...later]);
  fresh.catalogue = tracker.catalogue;
  expect(figuresOf(fresh)).toEqual(grown);
});

test('a renamed theme and the newest one outlast a search among many that have died out', () => {
  const tracker = trackerOf([
    ...many(50, ['lid fails']),
    ...many(2, ['cord fails']),
    ...many(2, ['spout fails']),
  ]);
  const earlier = (id) => ({ id, praise: false, centre: packVector(plantedVector(id)), formerIds: [] });
  const ids = ['cord', ...Array.from({ length: 110 }, (_, index) => `dead${index}`), 'spout'];
  tracker.catalogue = { clauses: 5, found: ids.map(earlier), defined: [] };
  tracker.definitions = [defined('Wire', { id: 'cord', includes: ['cord'] })];
  expect(listOf(figuresOf(tracker))).toContainEqual(['Wire', 'problem', 2]);
  const kept = tracker.catalogue.found.map(({ id }) => id);
  expect([kept.includes('spout'), kept.includes('dead0')]).toEqual([true, false]);
});

test('a tracker that starts from a published catalogue gives the same themes', () => {
  const reviews = [...many(20, ['lid fails']), ...many(9, ['cord fails'])];
  const first = trackerOf(reviews.slice(0, 26));
  figuresOf(first);
  for (const review of reviews.slice(26)) first.add(review);
  const expected = figuresOf(first);
  const second = trackerOf(reviews);
  second.catalogue = JSON.parse(JSON.stringify(first.catalogue));
  expect(figuresOf(second)).toEqual(expected);
});

test('two earlier themes that a search finds to be one are merged, and the lost id leads to the other', () => {
  const tracker = trackerOf(many(20, ['lid fails']));
  const earlier = (id) => ({
    id,
    praise: false,
    centre: packVector(plantedVector('lid', id)),
    formerIds: [],
  });
  tracker.catalogue = { clauses: 5, found: [earlier('ta'), earlier('tb')], defined: [] };
  const [{ id, formerIds }, ...others] = figuresOf(tracker).themes;
  expect([[id, ...formerIds].sort(), others]).toEqual([['ta', 'tb'], []]);
});

test("a deleted review's words leave the name and the quotations", () => {
  const reviews = many(30, ['lid fails']);
  const tracker = trackerOf(reviews);
  const [before] = figuresOf(tracker).themes;
  const gone = [before.name.split(' ').at(-1), before.quotes[0].reviewId];
  for (const review of reviews.filter(({ id }) => gone.includes(id))) tracker.remove(review);
  const [after] = figuresOf(tracker).themes;
  expect(after.id).toBe(before.id);
  for (const id of gone) expect(JSON.stringify(after)).not.toMatch(new RegExp(`${id}\\b`));
});

test('a definition renames, merges or hides found themes, and removing it brings them back', () => {
  const tracker = trackerOf([
    ...many(8, ['lid fails']),
    ...many(5, ['hinge fails']),
    ...many(4, ['cord fails']),
  ]);
  const before = figuresOf(tracker);
  const [lid, hinge, cord] = before.themes.map(({ id }) => id);
  tracker.definitions = [
    defined('Top breaks', { id: lid, includes: [lid, hinge] }),
    defined('Noise', { includes: [cord], hidden: true }),
  ];
  expect(figuresOf(tracker).themes).toMatchObject([
    { id: lid, name: 'Top breaks', defined: true, reviews: 13, formerIds: [hinge] },
  ]);
  tracker.definitions = [];
  expect(figuresOf(tracker)).toEqual(before);
});

test('a defined theme takes the place of a found one that means the same, and leaves out what is not it', () => {
  const tracker = trackerOf([...many(8, ['lid fails']), ...many(1, ['cord fails'])]);
  const centres = (matter) => [packVector(plantedVector(matter))];
  const not = [packVector(plantedVector('lid', 'lid-3'))];
  tracker.definitions = [
    defined('Top', { centres: centres('lid'), not }),
    defined('Wire', { centres: centres('cord') }),
    defined('Base', { centres: centres('base') }),
  ];
  const figures = figuresOf(tracker);
  expect(listOf(figures)).toEqual([
    ['Top', 'problem', 7],
    ['Wire', 'problem', 1],
    ['Base', 'problem', 0],
  ]);
  expect(figures.themes[0].reviewIds).not.toContain('lid-3');
});

test("clauses that are not the encoder's are passed over", () => {
  const property = fc.property(fc.array(fc.base64String({ maxLength: 400, size: 'max' })), (strings) => {
    const reviews = strings.map((clauses, at) => plantedOpinions(`r${at}`, [], { clauses }));
    expect(figuresOf(trackerOf(reviews)).reviews).toBe(reviews.length);
  });
  fc.assert(property, { seed: 15, numRuns: 50 });
});

test('themes that are worked out in steps, while reviews come and go, are those that a fresh count gives', () => {
  const first = many(1000, ['lid fails']);
  const later = [...many(2000, ['cord fails']), ...many(1000, ['lid fails'], {}, 'later')];
  const meanwhile = many(12, ['spout fails']);
  const tracker = trackerOf(first);
  figuresOf(tracker);
  for (const review of later) tracker.add(review);
  for (const [step, review] of meanwhile.entries()) {
    expect(tracker.prepare(-1)).toBe(false);
    tracker.add(review);
    tracker.remove(first[step]);
  }
  const stepwise = figuresOf(tracker);
  expect(['lid', 'cord', 'spout'].map((matter) => themeOf(stepwise, matter).reviews)).toEqual([
    1988, 2000, 12,
  ]);
  const fresh = trackerOf([...first.slice(12), ...later, ...meanwhile]);
  fresh.catalogue = tracker.catalogue;
  expect(figuresOf(fresh)).toEqual(stepwise);
});

test('reviews of several sources that share an id found a theme', () => {
  const reviews = many(3, ['lid fails']).map((review, at) => ({ ...review, id: '1', source: `shop-${at}` }));
  expect(listOf(figuresOf(trackerOf(reviews)))).toEqual([['lid', 'problem', 3]]);
});

test('a name holds no markup', () => {
  const { themes } = figuresOf(trackerOf(many(4, ['[b]lid[/b] fails'])));
  expect(themes[0].name).toMatch(/^lid fails for /);
});

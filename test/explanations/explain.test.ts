import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderExplanation } from '../../src/cli/render/explanation.ts';
import { explain } from '../../src/explanations/explain.ts';
import { resolve } from '../../src/interpret/resolved.ts';
import { DEFAULT_SCALE } from '../../src/messages/review.ts';
import { waterfallOf } from '../../src/messages/waterfall.ts';
import { finish } from '../../src/ranking/steps.ts';
import { randomOf } from '../ranking/planted.ts';

const THEMES = ['lid', 'cord', 'spout'].map((id) => ({ id, name: `the ${id} fails`, kind: 'problem' }));
let written = 0;

/** `count` reviews with one rating, each in the given themes. */
function many(count, rating, themes = [], { text, complaint, ...fields } = {}) {
  return Array.from({ length: count }, () => {
    const id = `r${written++}`;
    const words =
      text ?? `This is review ${id} of the kettle, and it speaks of ${themes.join(' and ') || 'nothing'}.`;
    const span = { field: 'text', from: 0, to: words.length };
    const mentions = complaint
      ? [
          {
            aspect: complaint,
            term: complaint,
            kind: 'aspect',
            polarity: 'negative',
            confidence: 1,
            sentence: 0,
            ...span,
          },
        ]
      : [];
    const opinions = resolve({
      id,
      rating,
      text: words,
      sentences: words ? [span] : [],
      mentions,
      ...fields,
    });
    const members = themes.map((theme) => ({
      entry: { id: theme, kind: 'problem' },
      opinions,
      sentence: 0,
      asQuote: 1,
    }));
    return { opinions, members };
  });
}

const meanOf = (side) => side.reduce((sum, { opinions }) => sum + opinions.rating, 0) / side.length;
const explained = (a, b) =>
  finish(
    explain(a, b, {
      change: meanOf(b) - meanOf(a),
      scale: DEFAULT_SCALE,
      themes: THEMES,
      aspects: new Set(['price']),
    }),
  );
const causesOf = ({ parts }) => parts.filter(({ kind }) => kind !== 'unexplained');
/** 400 reviews that average 4. */
const usual = (fields) => [
  ...many(250, 5, [], fields),
  ...many(50, 3, [], fields),
  ...many(100, 2, ['cord'], fields),
];

test('a problem that is added to a month carries the whole fall, and is quoted from that month', () => {
  const added = many(100, 1, ['lid']);
  const explanation = explained(usual(), [...usual(), ...added]);
  // 100 reviews of 500 lie three stars below the rest.
  expect(explanation.change).toBe(-0.6);
  expect(causesOf(explanation)).toMatchObject([
    { kind: 'theme', id: 'lid', stars: -0.6, share: { a: 0, b: 0.2 } },
  ]);
  expect(added.map(({ opinions }) => opinions.id)).toContain(explanation.parts[0].quotes[0].reviewId);
  expect(causesOf(explained([...usual(), ...added], usual()))).toMatchObject([{ id: 'lid', stars: 0.6 }]);
});

test('a few reviews stand out where the rest are the same on both sides, and not where they are others', () => {
  const [same, added] = [usual(), many(5, 1, ['lid'])];
  expect(causesOf(explained(same, [...same, ...added]))).toMatchObject([{ id: 'lid' }]);
  expect(causesOf(explained(same, [...usual(), ...added]))).toEqual([]);
});

test('a problem that turns up in unhappy reviews stands out, however many happy ones touch on it', () => {
  const month = () => [...usual(), ...many(80, 5, ['lid']), ...many(3, 1, ['lid'])];
  // 83 against 105 reviews is well within chance, and so is the fall of 0.14 stars. 3 against 25 is not.
  expect(causesOf(explained(month(), [...month(), ...many(22, 1, ['lid'])]))).toMatchObject([{ id: 'lid' }]);
});

test('a problem that is no commoner is not named beside a real cause because a few of its reviews are unhappier', () => {
  const before = [...usual(), ...usual(), ...many(97, 5, ['spout']), ...many(3, 1, ['spout'])];
  const after = [
    ...many(60, 5),
    ...many(40, 1, ['lid']),
    ...many(10, 5, ['spout']),
    ...many(4, 1, ['spout']),
  ];
  expect(causesOf(explained(before, after)).map(({ id }) => id)).not.toContain('spout');
});

test('complaints that are in no theme are put down to their aspect', () => {
  const [cause] = explained(usual(), [...usual(), ...many(100, 1, [], { complaint: 'price' })]).parts;
  expect(cause).toMatchObject({ kind: 'aspect', name: 'price', polarity: 'negative', stars: -0.6 });
  expect(cause.quotes).toHaveLength(2);
});

test.each([
  ['short reviews', { text: 'Great' }],
  ['ratings with no words', { text: '' }],
  ['reviews from shop', { source: 'shop' }],
  ['reviews in German', { language: 'de' }],
  ['reviews with country DE', { attributes: { country: 'DE' } }],
])('where five-star %s stop coming, the mix is the cause and no problem is', (name, fields) => {
  const explanation = explained([...usual(), ...many(400, 5, [], fields)], usual());
  expect(causesOf(explanation)).toMatchObject([{ kind: 'mix', name, stars: -0.5 }]);
});

test('a source that is one whole side explains nothing', () => {
  const harsh = [...many(200, 4, [], { source: 'forum' }), ...many(200, 3, [], { source: 'forum' })];
  expect(causesOf(explained(many(400, 5, [], { source: 'shop' }), harsh))).toEqual([]);
});

test.each([
  ['an earlier version', { version: '1.8' }],
  ["another product's version", { version: '2.0', productId: 'rival' }],
])('%s is no release', (_, fields) => {
  const other = [...usual(fields), ...many(100, 1, ['lid'], fields)];
  expect(explained(usual({ version: '1.9' }), other).release).toBeUndefined();
});

test('a release is named beside the problem that it brought', () => {
  const after = [...usual({ version: '2.0' }), ...many(100, 1, ['lid'], { version: '2.0' })];
  const explanation = explained(usual({ version: '1.9' }), after);
  expect(explanation.release).toEqual({ version: '2.0', share: { a: 0, b: 1 }, meanRating: 3.4 });
  expect(renderExplanation(explanation)).toMatch(
    /the lid fails +0% → 20% +−0\.60 +█{20}\n.*Version 2\.0 is new/s,
  );
});

function drawn(seed, count, lidShare = 0.1) {
  const { uniform } = randomOf(seed);
  return Array.from({ length: count }, () => {
    const themes = THEMES.map(({ id }) => id).filter((id) => uniform() < (id === 'lid' ? lidShare : 0.1));
    const rating = Math.max(1, 5 - 2 * themes.length - Math.floor(2 * uniform()));
    return many(1, rating, themes, { source: uniform() < 0.3 ? 'forum' : 'shop' })[0];
  });
}

test.each([
  [300, 300],
  [25, 600],
])('%i and %i reviews of one product seldom name a cause', (few, more) => {
  const named = Array.from({ length: 100 }, (_, seed) =>
    causesOf(explained(drawn(2 * seed, few), drawn(2 * seed + 1, more))),
  );
  expect(named.filter((causes) => causes.length > 0).length).toBeLessThanOrEqual(4);
});

test('the parts add up to the change, the largest first, whatever the order of the reviews', () => {
  const size = fc.integer({ min: 1, max: 200 });
  fc.assert(
    fc.property(
      fc.nat(),
      size,
      size,
      fc.double({ min: 0, max: 1, noNaN: true }),
      (seed, inA, inB, lidShare) => {
        const [a, b] = [drawn(seed, inA), drawn(seed + 1, inB, lidShare)];
        const explanation = explained(a, b);
        const sizes = explanation.parts.map(({ stars }) => Math.abs(stars));
        expect(explanation.parts.reduce((sum, { stars }) => sum + stars, 0)).toBeCloseTo(
          meanOf(b) - meanOf(a),
          3,
        );
        expect(sizes).toEqual(sizes.toSorted((x, y) => y - x));
        expect(causesOf(explained(a.toReversed(), b.toReversed()))).toMatchObject(
          causesOf(explanation).map(({ stars, ...part }) => ({ ...part, stars: expect.closeTo(stars, 3) })),
        );
        const { steps, total } = waterfallOf(explanation);
        expect([steps[0].from, steps.at(-1).to]).toEqual([total.from, total.to]);
      },
    ),
  );
});

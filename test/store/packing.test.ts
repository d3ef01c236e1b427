import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdingOf } from '../../src/store/holding.ts';
import { reviewsOf } from '../../src/store/layout.ts';
import { encoded, storedOf } from '../../src/store/stored.ts';

const FIELD = fc.constantFrom('title', 'text', 'pros', 'cons');
const KIND = fc.constantFrom('aspect', 'implicit', 'general');
const POLARITY = fc.constantFrom('positive', 'negative', 'neutral');
const words = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 80 }),
  fc.constantFrom('lid', 'general', 'c0ffee', 'C0FFEE'),
);
const text = fc.oneof(
  { weight: 20, arbitrary: words },
  words.map((each) => `${each} and half an emoji \ud83d`),
);
const place = fc.oneof(fc.nat(5), fc.nat(70_000));
const record = (required, optional) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });

const span = { field: FIELD, from: place, to: place };
const finding = {
  ...span,
  term: words,
  kind: KIND,
  polarity: POLARITY,
  sentence: place,
  confidence: fc.constantFrom(0, 0.805, 1, 1 / 3, -2, 1e12),
};
const rare = { proper: fc.constant(true), tagged: KIND, means: words };
const opinions = record(
  {
    type: fc.constant('opinions'),
    productId: fc.constant('kettle'),
    id: words,
    verdict: POLARITY,
    sentences: fc.array(record(span, { language: words }), { maxLength: 4 }),
    mentions: fc.array(record({ ...finding, aspect: words }, rare), { maxLength: 4 }),
    stamp: fc.tuple(fc.integer(), fc.constant(1_800_000_000_000), fc.constantFrom(7, 7.0003)),
  },
  {
    title: text,
    text,
    source: words,
    rating: fc.constantFrom(0, 4, 4.5),
    ratingScale: fc.constantFrom({ min: 1, max: 5 }, { min: 0, max: 10 }),
    createdAt: words,
    attributes: fc.constantFrom({}, { country: 'DE' }),
    unnamed: fc.array(record(finding, rare), { maxLength: 2 }),
    clauses: fc.oneof(fc.base64String(), words),
    analyzer: words,
    foreign: fc.constant(true),
    merged: fc.constant({ from: ['jug'], at: [1, 2, 3] }),
  },
);

/** Through bytes, as LMDB and Redis keep them. */
async function storedAndRead(holding) {
  const table = reviewsOf('kettle');
  const bytes = Buffer.from(encoded(table.put(holding)[2]));
  return { bytes, read: await table.get({ get: async () => [storedOf(bytes)] }, holding.id) };
}

test('any analysed review comes back from the store as it went in, alone or among other versions', async () => {
  const property = fc.asyncProperty(opinions, opinions, async (first, other) => {
    expect((await storedAndRead(holdingOf(first))).read).toEqual(holdingOf(first));
    const { id } = first;
    const [again, edit] = [
      { ...first, stamp: [0, 0, 1] },
      { ...other, id, stamp: [0, 0, 2] },
    ];
    const marker = { type: 'marker', productId: 'kettle', id, stamp: [0, 0, 3] };
    const several = { id, current: [edit], versions: [first, again, edit, marker] };
    expect((await storedAndRead(several)).read).toEqual(several);
  });
  await fc.assert(property, { numRuns: 300 });
});

test('a review is stored as these bytes, which every later release must read', async () => {
  const span = { field: 'text', from: 4, to: 7 };
  const review = {
    type: 'opinions',
    productId: 'kettle',
    id: 'r1',
    rating: 2,
    ratingScale: { min: 1, max: 5 },
    text: 'The lid leaks.',
    verdict: 'negative',
    sentences: [{ field: 'text', from: 0, to: 14 }],
    mentions: [
      {
        aspect: 'lid',
        term: 'lid',
        kind: 'aspect',
        ...span,
        polarity: 'negative',
        confidence: 0.1,
        sentence: 0,
      },
    ],
    stamp: [1, 2, 3],
  };
  const byHand = [
    '93 ce000400b1', // A list of three; the fields at places 0, 4, 5, 7 and 18
    `95 a27231 02 c0 ae${Buffer.from(review.text).toString('hex')} 93010203`,
    '94 01 93 01000e 96 110004036400 c0', // The verdict, a sentence, a mention, and no unnamed terms
  ];
  expect((await storedAndRead(holdingOf(review))).bytes.toString('hex')).toBe(
    byHand.join('').replaceAll(' ', ''),
  );
});

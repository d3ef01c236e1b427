import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accept, acceptJson } from '../../src/messages/incoming.ts';
import { rankingCsv } from '../../src/messages/ranking-csv.ts';

test('a review is accepted with its times in UTC and its scale spelled out', () => {
  const review = {
    productId: 7,
    id: 12,
    rating: 4,
    createdAt: '2026-05-04T12:00:00+02:00',
    title: null,
    stray: 1,
  };
  expect(accept(review).submission).toEqual({
    type: 'review',
    productId: '7',
    id: '12',
    rating: 4,
    ratingScale: { min: 1, max: 5 },
    createdAt: '2026-05-04T10:00:00Z',
  });
});

test.each([
  ['2026-05-04', '2026-05-04T00:00:00Z'],
  ['2026-05-04T10:00:00', '2026-05-04T10:00:00Z'],
  ['2026-05-04T10:00Z', '2026-05-04T10:00:00Z'],
  ['2026-05-04T10:00:00.250123-01:00', '2026-05-04T11:00:00.250Z'],
])('the time %s is %s', (createdAt, expected) => {
  expect(accept({ productId: 'a', rating: 1, createdAt }).submission.createdAt).toBe(expected);
});

test('an id comes from the content, so that the same review sent twice is one', () => {
  const idOf = (fields) => accept({ productId: 'a', text: 'Fine', ...fields }).submission.id;
  expect(idOf({})).toBe(idOf({ title: '' }));
  expect(
    new Set([idOf({}), idOf({ rating: 3 }), idOf({ text: 'Fine.' }), idOf({ createdAt: '2026-01-01' })]).size,
  ).toBe(4);
});

test.each([
  [{ text: 'Fine' }, /productId/],
  [{ productId: 'a' }, /at least one of/],
  [{ productId: 'a', text: '  ' }, /at least one of/],
  [{ productId: 'a', rating: 6 }, /outside the scale of 1 to 5/],
  [{ productId: 'a', rating: 3, ratingScale: { min: 3, max: 3 } }, /ratingScale/],
  [{ productId: 'a', rating: 3, createdAt: '04/05/2026' }, /createdAt: expected an ISO 8601/],
  [{ productId: 'a', rating: 3, createdAt: '2026-02-30' }, /createdAt/],
  [{ productId: 'a', deleted: true }, /must name its review/],
  [{ productId: '\ud800', rating: 3 }, /surrogate/],
  [{ productId: 'a', title: 'é'.repeat(16_384), text: 'x'.repeat(32_769) }, /over the limit of 64 KiB/],
  [[], /JSON object/],
])('a bad review is refused with its cause (%#)', (review, cause) => {
  expect(accept(review).cause).toMatch(cause);
});

test('exactly 64 KiB of text is within the limit', () => {
  expect(accept({ productId: 'a', text: 'x'.repeat(65_536) }).cause).toBeUndefined();
});

test('whatever is accepted passes the gate again unchanged, and nothing makes the gate throw', () => {
  const field = fc.oneof(fc.jsonValue(), fc.constantFrom('2026-05-04', '9999-12-31T23:00:00-05:00', 3, true));
  const names = fc.constantFrom(
    'id',
    'rating',
    'text',
    'createdAt',
    'updatedAt',
    'deleted',
    'type',
    'source',
  );
  fc.assert(
    fc.property(fc.dictionary(names, field, { maxKeys: 2 }), (fields) => {
      const { submission, cause } = accept({ productId: 'a', title: 'Fine', ...fields });
      if (submission) expect(acceptJson(JSON.stringify(submission)).submission).toEqual(submission);
      else expect(cause).not.toBe('');
    }),
    { numRuns: 2000 },
  );
});

test('no cell of a CSV ranking turns into a formula, and numbers stay numbers', () => {
  const aspect = {
    id: '@x;=1+1',
    terms: ['\t-2', 'a"b'],
    importance: 1,
    interval: [0.5, 1],
    impact: -0.25,
    gain: 0.5,
  };
  const counts = { reviews: 3, positive: 1, negative: 2, neutral: 0, evidence: 'thin' };
  const [, row] = rankingCsv([{ productId: '=cmd()', aspects: [{ ...aspect, ...counts }] }]).split('\n');
  expect(row).toBe(`"'=cmd()",1,"'@x;'=1+1",1,0.5,1,-0.25,0.5,3,1,2,0,thin,"' -2 | a""b"`);
});

test('nesting is limited, and brackets inside strings do not count', () => {
  const nested = (depth) =>
    `{"productId":"a","rating":1,"extra":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
  expect(acceptJson(nested(64)).cause).toBeUndefined();
  expect(acceptJson(nested(65)).cause).toMatch('limit of 64 levels');
  expect(acceptJson(JSON.stringify({ productId: 'a\\', text: `"${'['.repeat(99)}` })).cause).toBeUndefined();
});

test.each([
  [{ productId: 'k', rating: 5, createdAt: '1900-01-01T00:00:00+05:00' }, /createdAt: the year, in UTC/],
  [{ productId: 'k', rating: 5, updatedAt: '9998-12-31T23:00:00-05:00' }, /updatedAt: the year, in UTC/],
  [{ productId: '.', rating: 5 }, /productId: "\." cannot stand in an address/],
  [{ productId: '..', rating: 5 }, /cannot stand in an address/],
  [{ type: 'product-merge', productId: 'k', into: '..' }, /into: /],
  [{ type: 'product-merge', productId: 'k', into: 'k' }, /into itself/],
  [{ type: 'product-deletion', productId: '\ud800' }, /surrogate/],
])('%j is refused at once', (message, cause) => {
  expect(accept(message).cause).toMatch(cause);
});

import { expect, test } from 'vitest';
import { likelyMerges } from '../../src/queries/likely-merges.ts';

test('listed and like words are suggested, each into the commonest, and others are not', async () => {
  const ids = [
    'cart',
    'price',
    'charging',
    'basket',
    'bags',
    'charged',
    'lunch',
    'breakfast',
    'zxqv',
    'zxqv price',
    '😀',
  ];
  const merges = await likelyMerges(ids.map((id, place) => ({ id, reviews: 100 - place })));
  expect(merges.map(({ aspect, into }) => `${aspect} > ${into}`).sort()).toEqual([
    'bags > cart',
    'basket > cart',
    'charged > charging',
  ]);
});

import { expect, test } from 'vitest';
import { figuresOf, many, trackerOf } from './planted.ts';

const judging = (count, term) =>
  many(count, [], { mentions: [{ kind: 'general', term, polarity: 'negative', sentence: 0 }] }, 'judging');
const rivalsAmong = (...reviews) =>
  figuresOf(trackerOf(reviews.flat()))
    .themes.filter(({ kind }) => kind === 'rival')
    .map(({ name }) => name);

test('a name by which reviews mostly judge the product is no rival, nor is one that starts with it', () => {
  const named = [many(5, ['Boilo wins']), many(4, ['Brewt wins']), many(3, ['BrewtMax wins'])];
  expect(rivalsAmong(...named, judging(3, 'Brewt'))).toEqual(['Boilo', 'Brewt', 'BrewtMax']);
  expect(rivalsAmong(...named, judging(8, 'the Brewt app'))).toEqual(['Boilo']);
});

test('a review that names a rival and judges it does not make it the product', () => {
  const mentions = [{ kind: 'general', term: 'Brewt', polarity: 'positive', sentence: 0 }];
  expect(rivalsAmong(many(3, ['Brewt wins'], { mentions }), judging(3, 'Brewt'))).toEqual(['Brewt']);
});

test('a name that a large share of all reviews judge is no rival, however often it is taken for one', () => {
  const reviews = [many(40, ['Brewt wins']), judging(25, 'Brewt')];
  expect(rivalsAmong(...reviews)).toEqual([]);
  expect(rivalsAmong(...reviews, many(400, ['lid fails']))).toEqual(['Brewt']);
});

test('a short own name does not hide a rival that starts with its letters', () => {
  expect(rivalsAmong(many(3, ['GE wins']), many(3, ['Genesis wins']), judging(9, 'GE'))).toEqual(['Genesis']);
});

test('a name is a rival again once the reviews that judged it have left', () => {
  const judges = judging(8, 'Brewt');
  const tracker = trackerOf([...many(4, ['Brewt wins']), ...judges]);
  expect(figuresOf(tracker).themes).toEqual([]);
  for (const review of judges) tracker.remove(review);
  expect(figuresOf(tracker).themes).toMatchObject([{ kind: 'rival', name: 'Brewt' }]);
});

import { expect, it } from 'vitest';
import { judgeReview } from '../../src/language/verdict.ts';
import { verdictFeatures } from '../../src/language/verdict-features.ts';

it.each([
  [{ text: 'Boils fast, pours cleanly and looks great. I love it.' }, 'positive'],
  [{ text: 'The lid broke in a week and support never answered. A waste of money.' }, 'negative'],
  [{ text: 'This is good.' }, 'positive'],
  [{ text: 'This isn’t good.' }, 'negative'],
  [{ text: 'No problems at all so far' }, 'positive'],
  [{ text: 'It looks nice, but it stopped working and I am returning it.' }, 'negative'],
  [{ title: 'TERRIBLE' }, 'negative'],
  [{ pros: 'Great people, great pay', cons: 'None' }, 'positive'],
  [{ text: '👍👍' }, 'positive'],
  [{ text: ' ... ' }, 'neutral'],
  [{}, 'neutral'],
])('judges %j to be %s', (review, verdict) => {
  expect(judgeReview(review, [])).toBe(verdict);
});

it('pays no heed to the rating', () => {
  expect(judgeReview({ text: 'Awful. Do not buy.', rating: 5 }, [])).toBe('negative');
});

it('reads a word the same whatever its case, its apostrophe or what came in the review before', () => {
  const features = ["Don't BUY", 'don’t buy', 'dont buy'].map((text) => verdictFeatures({ text }, []));
  expect(features[0]).toHaveLength(4);
  expect(features).toEqual([features[0], features[0], features[0]]);
});

import { expect, test } from 'vitest';
import { sampleReviews } from '../../src/cli/sample.ts';
import { accept } from '../../src/messages/incoming.ts';

const now = Date.parse('2026-09-09T09:00:00Z');
const reviews = sampleReviews(now);

test('the sample is valid, varied, labelled as synthetic, and runs in order up to now', () => {
  for (const review of reviews) {
    expect(accept(review).submission).toEqual(review);
    expect(review.productName).toContain('synthetic');
    expect(`${review.title} ${review.text}`).not.toMatch(/[{|}]/);
  }
  const times = reviews.map(({ createdAt }) => Date.parse(createdAt));
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(times.at(-1)).toBe(now);
  expect(new Set(reviews.map(({ text }) => text)).size).toBeGreaterThan(0.9 * reviews.length);
});

test('only its dates depend on when it is made', () => {
  const undated = (all) =>
    new Map(all.map(({ createdAt: _createdAt, ...review }) => [review.productId + review.id, review]));
  expect(undated(sampleReviews(now + 1e9))).toEqual(undated(reviews));
});

import { expect } from 'vitest';

/** Invariant 1: counts are equal, and importance and impact agree to 1e-3. */
export function expectSameRanking(actual, expected) {
  const exact = ({ productId, reviews, ratedReviews, foreignReviews, window, aspects }) => ({
    productId,
    reviews,
    ratedReviews,
    foreignReviews,
    window,
    aspects: aspects
      .map(({ id, reviews, positive, negative, neutral }) => ({ id, reviews, positive, negative, neutral }))
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
  });
  expect(exact(actual)).toEqual(exact(expected));
  expect(actual.meanRating ?? 0).toBeCloseTo(expected.meanRating ?? 0, 3);
  for (const { id, importance, impact } of expected.aspects) {
    const aspect = actual.aspects.find((each) => each.id === id);
    expect(Math.abs(aspect.importance - importance), `importance of ${id}`).toBeLessThanOrEqual(1e-3);
    expect(Math.abs(aspect.impact - impact), `impact of ${id}`).toBeLessThanOrEqual(1e-3);
  }
}

import type { Resolved } from '../../src/interpret/resolved.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { ReviewSet } from '../../src/store/review-set.ts';

/** The rows that a ranker would make of tagged reviews, in their order. */
export function interpreted(reviews: readonly Opinions[]): Resolved[] {
  const productIds = new Set(reviews.map(({ productId }) => productId));
  const sets = new Map(Array.from(productIds, (productId) => [productId, new ReviewSet()]));
  for (const review of reviews) sets.get(review.productId)?.put({ id: review.id, current: [review] });
  for (const set of sets.values()) set.revise();
  return reviews.flatMap(({ productId, id }) => sets.get(productId)?.withId(id) ?? []);
}

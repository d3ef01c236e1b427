import { createHash } from 'node:crypto';
import { DEFAULT_SCALE, type Review } from '../../src/messages/review.ts';

/** Sets that the verdict model never sees, so that the benchmark has unseen domains. */
export const UNSEEN_SETS = ['amazon-devices', 'amazon-phones', 'womens-clothing', 'zomato-restaurants'];

/** One product in five of the other sets is kept for the benchmark too. */
export function isTrainedOn(set: string, { productId }: Pick<Review, 'productId'>): boolean {
  return !UNSEEN_SETS.includes(set) && createHash('sha256').update(productId).digest()[0] % 5 !== 0;
}

/** Whether the rating is in the upper half of its scale. One in the very middle has no label. */
export function isPositive({
  rating,
  ratingScale: { min, max } = DEFAULT_SCALE,
}: Pick<Review, 'rating' | 'ratingScale'>) {
  return rating === undefined || 2 * rating === min + max ? undefined : 2 * rating > min + max;
}

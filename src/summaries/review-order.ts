import type { Opinions } from '../messages/opinions.ts';
import { compareReviews } from '../messages/review.ts';
import { hashOf } from './words.ts';

export interface Placed {
  opinions: Opinions;
  /** The hash of the review's id. */
  place: number;
}

export function placeOf(opinions: Opinions): number {
  return hashOf(opinions.id);
}

/**
 * A shuffled order of reviews that does not depend on their arrival. Its first reviews are a fair
 * sample which changes little as more arrive, and it breaks every tie.
 */
export function byPlace(a: Placed, b: Placed): number {
  return a.place - b.place || compareReviews(a.opinions, b.opinions);
}

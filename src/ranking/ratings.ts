import { compareNames } from '../messages/names.ts';
import { DEFAULT_SCALE, type RatingScale } from '../messages/review.ts';
import type { OpinionTable, Source } from './opinion-table.ts';

/** Two stars of five, or four of ten. */
export const UNHAPPY_BELOW = 0.4;
/** Where hardly a review is content, such a review is taken to be rated this high. */
export const CONTENT_PRIOR = { rating: 0.9, reviews: 5 };

/** Ratings from 0 to 1. */
export interface Ratings {
  reviews: number;
  mean: number;
  variance: number;
}

/** Largest first. */
export function sourcesOf(table: OpinionTable): Source[] {
  return [...table.sources.values()].sort((a, b) => b.reviews - a.reviews || compareNames(a.key, b.key));
}

/** A product's own scale is that of its largest source. */
export function scaleOf(sources: readonly Source[]): RatingScale {
  const { min, max } = sources[0]?.scale ?? DEFAULT_SCALE;
  return { min, max };
}

export function ratingsOf(sources: readonly Source[]): Ratings {
  let reviews = 0;
  let sum = 0;
  let squares = 0;
  for (const { ratings } of sources) {
    // Summed in a fixed order, so that a mean on the edge of rounding always falls the same way.
    for (const [rating, count] of [...ratings].sort((a, b) => a[0] - b[0])) {
      reviews += count;
      sum += count * rating;
      squares += count * rating ** 2;
    }
  }
  if (reviews === 0) return { reviews, mean: 0, variance: 0 };
  const mean = sum / reviews;
  return { reviews, mean, variance: Math.max(0, squares / reviews - mean ** 2) };
}

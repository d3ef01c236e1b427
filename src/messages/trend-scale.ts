import type { RatingScale } from './review.ts';
import type { Trend } from './trend.ts';

/** Each period has the scale of its own reviews, so a series must be brought onto one before it is drawn. */
export function onScale(trend: Trend, scale: RatingScale): Trend {
  const { meanRating, ratingScale: own, aspects } = trend;
  const stretch = (scale.max - scale.min) / (own.max - own.min);
  return {
    ...trend,
    ratingScale: scale,
    meanRating: meanRating === null ? null : scale.min + (meanRating - own.min) * stretch,
    aspects: aspects.map((aspect) => ({ ...aspect, impact: aspect.impact * stretch })),
  };
}

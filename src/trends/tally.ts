import type { Resolved } from '../interpret/resolved.ts';
import { DEFAULT_SCALE, type RatingScale } from '../messages/review.ts';

/** Ratings are summed as whole numbers of these steps, so that no sum depends on the order of its terms. */
export const RATING_STEPS = 3_603_600;

/** With o a review's opinion on the aspect (−1, 0 or 1), the last four are sums over rated reviews. */
export interface AspectTally {
  positive: number;
  negative: number;
  neutral: number;
  opinion: number;
  opinionSquared: number;
  opinionByRating: number;
  opinionByMood: number;
}

const SUMS = ['reviews', 'rated', 'rating', 'mood', 'moodSquared', 'moodByRating'] as const;

/** The sums from which a period's figures follow. A review's mood is the sum of its opinions. */
export class Tally {
  reviews = 0;
  rated = 0;
  rating = 0;
  mood = 0;
  moodSquared = 0;
  moodByRating = 0;
  readonly aspects = new Map<string, AspectTally>();
  readonly #scales: (RatingScale & { reviews: number })[] = [];

  static of(reviews: Iterable<Resolved>): Tally {
    const tally = new Tally();
    for (const review of reviews) tally.count(review, 1);
    return tally;
  }

  /** Counts a review in (1) or out (−1). */
  count(review: Resolved, by: 1 | -1): void {
    let mood = 0;
    for (const { sign } of review.stances) mood += sign;
    let rating = 0;
    let rated = 0;
    this.reviews += by;
    if (review.rating !== undefined) {
      const scale = review.ratingScale ?? DEFAULT_SCALE;
      rating = Math.round(((review.rating - scale.min) / (scale.max - scale.min)) * RATING_STEPS);
      rated = by;
      this.#countScale(scale, by);
    }
    this.rated += rated;
    this.rating += rated * rating;
    this.mood += rated * mood;
    this.moodSquared += rated * mood * mood;
    this.moodByRating += rated * mood * rating;

    for (const { aspect: id, sign: opinion } of review.stances) {
      const aspect = this.#aspect(id);
      if (opinion > 0) aspect.positive += by;
      else if (opinion < 0) aspect.negative += by;
      else aspect.neutral += by;
      aspect.opinion += rated * opinion;
      aspect.opinionSquared += rated * opinion * opinion;
      aspect.opinionByRating += rated * opinion * rating;
      aspect.opinionByMood += rated * opinion * mood;
      if (reviewsOf(aspect) === 0) this.aspects.delete(id);
    }
  }

  /** Counts in all the reviews of another tally. */
  add(other: Tally): void {
    for (const sum of SUMS) this[sum] += other[sum];
    for (const scale of other.#scales) this.#countScale(scale, scale.reviews);
    for (const [id, theirs] of other.aspects) {
      const aspect = this.#aspect(id);
      aspect.positive += theirs.positive;
      aspect.negative += theirs.negative;
      aspect.neutral += theirs.neutral;
      aspect.opinion += theirs.opinion;
      aspect.opinionSquared += theirs.opinionSquared;
      aspect.opinionByRating += theirs.opinionByRating;
      aspect.opinionByMood += theirs.opinionByMood;
    }
  }

  /** The scale that most ratings use. */
  get scale(): RatingScale {
    const used = this.#scales.filter(({ reviews }) => reviews > 0);
    const { min, max } =
      used.sort((a, b) => b.reviews - a.reviews || a.max - b.max || a.min - b.min)[0] ?? DEFAULT_SCALE;
    return { min, max };
  }

  #countScale({ min, max }: RatingScale, by: number): void {
    const known = this.#scales.find((scale) => scale.min === min && scale.max === max);
    if (known) known.reviews += by;
    else this.#scales.push({ min, max, reviews: by });
  }

  #aspect(id: string): AspectTally {
    let aspect = this.aspects.get(id);
    if (!aspect) {
      aspect = {
        positive: 0,
        negative: 0,
        neutral: 0,
        opinion: 0,
        opinionSquared: 0,
        opinionByRating: 0,
        opinionByMood: 0,
      };
      this.aspects.set(id, aspect);
    }
    return aspect;
  }
}

/** The reviews that mention an aspect. */
export function reviewsOf({ positive, negative, neutral }: AspectTally): number {
  return positive + negative + neutral;
}

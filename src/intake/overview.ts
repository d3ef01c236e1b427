import type { RatingScale, Review } from '../messages/review.ts';

/** The figures by which a person can tell whether a file was read rightly. */
export class Overview {
  reviews = 0;
  rated = 0;
  ratingSum = 0;
  scale: RatingScale | undefined;
  firstDate: string | undefined;
  lastDate: string | undefined;
  readonly reviewsByProduct = new Map<string, number>();

  add({ productId, rating, ratingScale, createdAt }: Omit<Review, 'type'>): void {
    this.reviews++;
    this.reviewsByProduct.set(productId, (this.reviewsByProduct.get(productId) ?? 0) + 1);
    if (rating !== undefined && ratingScale) {
      // The mean is on the first scale met.
      this.scale ??= ratingScale;
      const share = (rating - ratingScale.min) / (ratingScale.max - ratingScale.min);
      this.ratingSum += this.scale.min + share * (this.scale.max - this.scale.min);
      this.rated++;
    }
    const date = createdAt?.slice(0, 10);
    if (date && !(this.firstDate && this.firstDate < date)) this.firstDate = date;
    if (date && !(this.lastDate && this.lastDate > date)) this.lastDate = date;
  }
}

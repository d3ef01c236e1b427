import { type Mention, netPolarity, type Polarity } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';

export function judgeReview(_review: Review, mentions: readonly Mention[]): Polarity {
  return netPolarity(mentions);
}

import { readFileSync } from 'node:fs';
import type { Polarity } from '../messages/opinions.ts';
import type { Review, TextField } from '../messages/review.ts';
import { shippedPath } from './model-files.ts';
import { type VerdictMention, verdictFeatures } from './verdict-features.ts';

/** A signed byte for each bucket. The name changes with the features, and so is the format's version. */
export const VERDICT_FILE = 'verdict/weights-1.bin';
/** What one unit of a stored weight is worth. */
export const WEIGHT_STEP = 1 / 24;
/** The SVM's margin is 1. A score nearer zero than this is right little more often than wrong. */
const UNDECIDED = 0.03;

let weights: Int8Array | undefined;

/** The sentiment of a whole review, from its words and mentions and never from its rating: a linear SVM. */
export function judgeReview(review: Pick<Review, TextField>, mentions: readonly VerdictMention[]): Polarity {
  weights ??= new Int8Array(readFileSync(shippedPath(VERDICT_FILE)));
  const features = verdictFeatures(review, mentions);
  let sum = 0;
  for (const bucket of features) sum += weights[bucket];
  const score = (sum * WEIGHT_STEP) / Math.sqrt(features.length + 1);
  return score > UNDECIDED ? 'positive' : score < -UNDECIDED ? 'negative' : 'neutral';
}

import { isReview, type Submission, textLength } from '../messages/review.ts';

/** A review with no words still costs something. */
export function charactersOf(submission: Submission): number {
  return 50 + (isReview(submission) ? textLength(submission) : 0);
}

/** Cuts a batch, in order, into one or more parts that each end once they hold that many characters. */
export function sharesOf<Item extends Submission>(batch: readonly Item[], characters: number): Item[][] {
  const shares: Item[][] = [[]];
  let held = 0;
  for (const item of batch) {
    if (held >= characters) {
      shares.push([]);
      held = 0;
    }
    shares[shares.length - 1].push(item);
    held += charactersOf(item);
  }
  return shares;
}

import { setImmediate } from 'node:timers/promises';
import type { Analyzer } from '../language/analyzer.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';

/** A batch of this many reviews costs hardly more for each than a larger one. */
const EFFICIENT_REVIEWS = 64;

/**
 * Joins the small batches of one moment, such as one from each partition. The network takes several times
 * as long over a review that comes alone.
 */
export function gathered(analyzer: Analyzer): Analyzer {
  let open: { reviews: Review[]; analyses: Promise<Analysis[]> } | undefined;

  function openBatch() {
    const reviews: Review[] = [];
    const analyses = setImmediate().then(() => {
      open = undefined;
      return analyzer.analyze(reviews);
    });
    return { reviews, analyses };
  }

  return {
    async analyze(reviews) {
      if (reviews.length >= EFFICIENT_REVIEWS) return analyzer.analyze(reviews);
      open ??= openBatch();
      const end = open.reviews.push(...reviews);
      return open.analyses.then(
        (analyses) => analyses.slice(end - reviews.length, end),
        // The fault may lie in another caller's review.
        () => analyzer.analyze(reviews),
      );
    },
  };
}

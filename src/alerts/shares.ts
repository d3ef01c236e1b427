/** Of so many reviews, how many are counted. */
export interface Sample {
  count: number;
  reviews: number;
}

/** Half a review is added, so that what has never been seen is not taken to be impossible. */
export function shareOf({ count, reviews }: Sample): number {
  return (count + 0.5) / (reviews + 1);
}

/**
 * The log-likelihood ratio of two binomial shares against one, which allows for a thin baseline.
 * It is 0 unless the odds have grown more than `oddsRatio` times.
 */
export function surpriseOf(recent: Sample, baseline: Sample, oddsRatio = 1): number {
  const odds = recent.count * (baseline.reviews - baseline.count);
  if (odds <= oddsRatio * baseline.count * (recent.reviews - recent.count)) return 0;
  return (
    logLikelihood(recent.count, recent.reviews) +
    logLikelihood(baseline.count, baseline.reviews) -
    logLikelihood(recent.count + baseline.count, recent.reviews + baseline.reviews)
  );
}

/** The Poisson log-likelihood ratio of a raised share against the usual one: the step of a CUSUM chart. */
export function supportOf({ count, reviews }: Sample, raised: number, usual: number): number {
  return count * Math.log(raised / usual) - reviews * (raised - usual);
}

function logLikelihood(count: number, reviews: number): number {
  const rest = reviews - count;
  return (count && count * Math.log(count / reviews)) + (rest && rest * Math.log(rest / reviews));
}

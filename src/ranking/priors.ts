/** What is believed of the rating model before any review is read. Ratings run from 0 to 1. */
export const PRIORS = {
  /** m, γ and each b are normal. */
  typical: { mean: 0.05, deviation: 0.1 },
  dilution: { mean: 0.3, deviation: 0.25 },
  intercept: { mean: 0.5, deviation: 10 },
  /**
   * c has the density (1 − (c/most)²)^k, with k = weight + perReview·reviews. Its hold grows with the
   * reviews because c also takes up how reviews with opinions differ from those without, and more
   * reviews do not cure that.
   */
  asymmetry: {
    most: 0.75,
    weight: 4,
    perReview: 0.01,
  },
  /** τ² is thought to be least + (share·m)², which counts as much as `weight` aspects. */
  spread: { share: 0.6, least: 0.01 ** 2, weight: 4 },
  /** σ² is thought to be this, which counts as much as `weight` reviews. */
  noise: { value: 0.2 ** 2, weight: 4 },
  /** Added to σ², so that ratings which the opinions explain exactly do not make for certainty. */
  leastNoise: 0.001,
  /** ρ is log-normal about this, with deviation 1. An inverse-gamma prior would give it two peaks. */
  taste: 0.05,
};
export type Priors = typeof PRIORS;

export function priorSpread({ spread }: Priors, typicalWeight: number): number {
  return spread.least + (spread.share * typicalWeight) ** 2;
}

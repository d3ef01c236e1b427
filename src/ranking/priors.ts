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
    most: Number(process.env.CM ?? 0.75),
    weight: Number(process.env.CW ?? 4),
    perReview: Number(process.env.CP ?? 0.01),
  },
  /** τ² and σ²: what each is thought to be, and as how many observations that counts. */
  spread: { value: Number(process.env.T0 ?? 0.05) ** 2, weight: Number(process.env.NU ?? 4) },
  noise: { value: 0.2 ** 2, weight: 4 },
  /** ρ is log-normal about this, with deviation 1. An inverse-gamma prior would give it two peaks. */
  taste: 0.05,
};
export type Priors = typeof PRIORS;

import { type AspectTally, RATING_STEPS, type Tally } from './tally.ts';

/** What one opinion is taken to move a rating by, as a share of the scale, until reviews show otherwise. */
const PRIOR_WEIGHT = 0.1;
/** Each prior counts for as much as this many opinions. */
const PRIOR_OPINIONS = 10;

/**
 * The ranking's model, y = b + μᵀo, fitted to one period from sums alone: first one weight m for all
 * aspects, then each aspect's own departure from it, both shrunk. Sums are centred, and S = Σ o is the mood.
 *
 *   m = (Σ S·y + λ·m₀) / (Σ S² + λ)        μ_k = m + Σ o_k·(y − m·S) / (Σ o_k² + λ)
 */
export function weightOf(tally: Tally, aspect: AspectTally): number {
  const { rated, rating, mood, moodSquared, moodByRating } = tally;
  if (rated === 0) return 0;
  const centred = (product: number, a: number, b: number) => product - (a * b) / rated;
  const shared =
    (centred(moodByRating, mood, rating) / RATING_STEPS + PRIOR_OPINIONS * PRIOR_WEIGHT) /
    (centred(moodSquared, mood, mood) + PRIOR_OPINIONS);
  const { opinion, opinionSquared, opinionByRating, opinionByMood } = aspect;
  const unexplained =
    centred(opinionByRating, opinion, rating) / RATING_STEPS - shared * centred(opinionByMood, opinion, mood);
  return Math.max(0, shared + unexplained / (centred(opinionSquared, opinion, opinion) + PRIOR_OPINIONS));
}

import { CONTENT_PRIOR, UNHAPPY_BELOW } from '../ranking/ratings.ts';
import type { Entry } from './member.ts';

/** A rated review, and the problems and requests that it is in. */
export interface Case {
  rating: number;
  troubles: readonly Entry[];
  /** It complains of something specific, whether that is a theme or not. */
  complains: boolean;
}

export interface Cost {
  value: number;
  variance: number;
}

const ROUNDS = 4;
const LEAST_SEVERITY = 0.02;

/**
 * On a scale from 0 to 1. A review's loss is the mean rating of reviews that have no complaint and are not
 * unhappy, less its own. Its troubles share the loss by their severity, the mean share that each gets:
 *
 *   cost of t = Σ over t's reviews of loss × severity(t) / Σ severity of the review's troubles, over all reviews
 */
export function costsOf(cases: readonly Case[]): Map<Entry, Cost> {
  const troubled = cases.filter(({ troubles }) => troubles.length > 0);
  const content = cases.filter(({ complains, rating }) => !complains && rating >= UNHAPPY_BELOW);
  const sum = content.reduce(
    (total, { rating }) => total + rating,
    CONTENT_PRIOR.rating * CONTENT_PRIOR.reviews,
  );
  const baseline = sum / (content.length + CONTENT_PRIOR.reviews);

  const totals = new Map<Entry, { reviews: number; severity: number; loss: number; squares: number }>();
  const shared = troubled.map(({ rating, troubles }) => ({
    loss: baseline - rating,
    parts: troubles.map((entry) => {
      const total = totals.get(entry) ?? { reviews: 0, severity: 1, loss: 0, squares: 0 };
      totals.set(entry, total);
      total.reviews++;
      return total;
    }),
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const total of totals.values()) {
      // Two reviews of middling severity keep a rare theme from taking all of a loss, or none.
      if (round > 0) total.severity = Math.max(LEAST_SEVERITY, (total.loss + 0.5) / (total.reviews + 2));
      total.loss = 0;
      total.squares = 0;
    }
    for (const { loss, parts } of shared) {
      let severity = 0;
      for (const part of parts) severity += part.severity;
      for (const part of parts) {
        const share = (loss * part.severity) / severity;
        part.loss += share;
        part.squares += share ** 2;
      }
    }
  }
  const count = cases.length;
  return new Map(
    Array.from(totals, ([entry, { loss, squares }]) => [
      entry,
      { value: loss / count, variance: (squares - loss ** 2 / count) / count ** 2 },
    ]),
  );
}

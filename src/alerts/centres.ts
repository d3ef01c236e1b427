/** What the complaints of some days have in common that those before them had not. */
import { VECTOR_SIZE, type Vector } from '../language/themes/vector.ts';
import { meanOf } from '../themes/directions.ts';
import type { DaySpan } from '../trends/calendar.ts';
import { DayClauses } from './day-clauses.ts';
import type { History } from './history.ts';

/** So many clauses are tried as a start, and each moves so many times. */
const SEEDS = 3;
const ROUNDS = 2;
/** What one review adds to the variance of the excess, along a direction that no review usually takes. */
const NOISE = 0.02;

export interface Group {
  centre: Vector;
  /** The reviews with a clause near it. */
  count: number;
}

export function clausesIn(history: History, span: DaySpan): DayClauses[] {
  return history.volume.daysIn(span).map((day) => DayClauses.of(history.reviewsOn(day)));
}

const reviewsOf = (days: readonly DayClauses[]) => days.reduce((total, day) => total + day.reviews, 0);

/** The sum of some days' clauses, divided by their reviews. */
export function meanOfDays(days: readonly DayClauses[]): Float32Array {
  const mean = new Float32Array(VECTOR_SIZE);
  const share = 1 / (reviewsOf(days) || 1);
  for (const { sum } of days) {
    for (let index = 0; index < VECTOR_SIZE; index++) mean[index] += share * sum[index];
  }
  return mean;
}

/**
 * A burst of one trouble pulls the mean of its days away from the usual one, toward that trouble. This gives the
 * clauses of `among` along which the pull is `least` standard deviations or more, the strongest first. It takes two
 * products a clause, where clustering would take one for each pair. With n reviews, for a clause c:
 *
 *   pull = n · c·(mean − usual) ÷ √(1 + n · (c·usual + noise))
 */
export function seedsOf(
  among: readonly DayClauses[],
  days: readonly DayClauses[],
  usual: Float32Array,
  least: number,
): Vector[] {
  const [reviews, mean] = [reviewsOf(days), meanOfDays(days)];
  const seeds: { vector: Vector; pull: number }[] = [];
  for (const day of among) {
    for (const [clause, vector] of day.vectors.entries()) {
      const expected = day.along(clause, usual);
      const pull =
        (reviews * (day.along(clause, mean) - expected)) /
        Math.sqrt(1 + reviews * (Math.max(0, expected) + NOISE));
      if (pull >= least) seeds.push({ vector, pull });
    }
  }
  return seeds.sort((a, b) => b.pull - a.pull).map(({ vector }) => vector);
}

/** Moves each seed to the mean of its neighbours. Gives the groups of `fewest` reviews or more, the largest first. */
export function groupsAround(seeds: readonly Vector[], days: readonly DayClauses[], fewest: number): Group[] {
  const groups: Group[] = [];
  const seen = new Set<Vector>();
  let tried = 0;
  for (const seed of seeds) {
    if (seen.has(seed)) continue;
    if (++tried > SEEDS) break;
    let centre = seed;
    let near = days.flatMap((day) => day.near(centre).vectors);
    for (let round = 0; round < ROUNDS && near.length >= fewest / 2; round++) {
      centre = meanOf(near);
      near = days.flatMap((day) => day.near(centre).vectors);
    }
    for (const each of near) seen.add(each);
    if (near.length >= fewest) groups.push({ centre, count: near.length });
  }
  return groups.sort((a, b) => b.count - a.count);
}

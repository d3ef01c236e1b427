import { type Polarity, SIGN } from '../messages/opinions.ts';
import { sumOf } from '../ranking/design.ts';
import { deviationsOf, shareEstimate, twoSidedChance } from '../ranking/estimate.ts';
import type { Steps } from '../ranking/steps.ts';
import { Regression } from './regression.ts';
import type { Sample } from './sample.ts';

/** Something that some of the reviews have. */
export interface Candidate {
  rows: readonly number[];
  polarity?: Polarity;
  /** Complaints alone would change its share, as they do that of short reviews. So content reviews must show it. */
  followsComplaints?: boolean;
}

/** In the order of their claim on a change. A last resort is named only to lessen what is unexplained. */
const GROUPS = ['mix', 'problems', 'complaints', 'lastResorts'] as const;
type Group = (typeof GROUPS)[number];

/**
 * The chance that each group's candidates divide among them, as if they were twenty at least. Problems are the
 * likeliest causes and get the most. Together they name a cause in about 1 of 100 comparisons of sides that are
 * alike, which is less than their sum: counts are small, and a complaint must move the rating its own way.
 */
const FALSE_ALARMS: Record<Group, number> = {
  mix: 0.003,
  problems: 0.02,
  complaints: 0.005,
  lastResorts: 0.003,
};
const FEWEST_CANDIDATES = 20;
/** Where the rating has surely moved, a cause that moves it the same way, and whose plain share differs, needs only to be likely. */
const CHANCE = { sure: 0.001, likely: 0.05 };
/** A cause holds this share of the change at least, and is this many reviews commoner on one side. */
const LEAST_SHARE = 0.03;
export const LEAST_REVIEWS = 3;
/** Less than this shows as 0.00 stars of five. */
const LEAST_CHANGE = 0.00125;
const MOST_CAUSES = 10;

/**
 * Takes causes out of the change in the mean rating one at a time: the candidates whose share of the reviews
 * differs beyond chance, the clearest first. Each group explains only what the earlier ones leave.
 * A complaint takes the losses of its reviews that no earlier one took. Anything else takes its fitted effect on a
 * rating times the change in its share.
 */
export function* findCauses<Each extends Candidate>(
  sample: Sample,
  groups: Record<Group, readonly Each[]>,
): Steps<{ cause: Each; change: number }[]> {
  const { ratings, sizeOfA, overlap, content } = sample;
  const fit = new Regression(ratings, sizeOfA);
  yield;
  const total = fit.unexplained;
  const chanceOf = (deviations: number) => twoSidedChance(deviations / Math.sqrt(1 - overlap));
  const isSure = chanceOf(fit.deviations) <= CHANCE.sure;
  const contentOf = [content.slice(0, sizeOfA), content.slice(sizeOfA)].map(
    (side) => side.filter(Boolean).length,
  );
  const losses = lossesOf(sample, contentOf);
  yield;

  // A complaint counts by how far its review is below the mean: one in a happy review adds only noise.
  const mean = sumOf(ratings) / ratings.length;
  const shortfallAt = (row: number) => Math.max(0, mean - ratings[row]);
  const weightsOf = ({ polarity }: Candidate) => (polarity === 'negative' ? shortfallAt : () => 1);
  const sizes = [sizeOfA, ratings.length - sizeOfA];
  const shareDeviationsOf = (cause: Candidate) =>
    cause.followsComplaints
      ? deviationsBetween(
          countsOf(cause, (row) => Number(content[row]), sizeOfA),
          contentOf,
        )
      : deviationsBetween(countsOf(cause, weightsOf(cause), sizeOfA), sizes);

  /** The part of what is still unexplained that a candidate would take; 0 where that may be chance. */
  const changeBy = (cause: Candidate, shareDeviations: number, group: Group): number => {
    const { rows, polarity } = cause;
    const { growthDeviations, effectDeviations, change: fitted } = fit.trial(rows, weightsOf(cause));
    const change = polarity === 'negative' ? fit.changeBy(rows, losses) : fitted;
    const chance = chanceOf(Math.min(shareDeviations, Math.abs(growthDeviations)));
    const strict = FALSE_ALARMS[group] / Math.max(groups[group].length, FEWEST_CANDIDATES);
    const mayBeLikely =
      isSure &&
      change * total > 0 &&
      deviationsBetween(
        countsOf(cause, () => 1, sizeOfA),
        sizes,
      ) >= 1;
    const isClear =
      Math.abs(change) > Math.max(LEAST_SHARE * Math.abs(total), LEAST_CHANGE) &&
      (group !== 'lastResorts' || Math.abs(fit.unexplained - change) < Math.abs(fit.unexplained)) &&
      chance <= (mayBeLikely ? CHANCE.likely : strict) &&
      (polarity === undefined || change * growthDeviations * SIGN[polarity] > 0) &&
      (polarity === 'negative' || twoSidedChance(effectDeviations) <= CHANCE.sure);
    return isClear ? change : 0;
  };

  const found: { cause: Each; change: number }[] = [];
  for (const group of GROUPS) {
    const tested: { cause: Each; deviations: number }[] = [];
    for (const cause of groups[group]) {
      tested.push({ cause, deviations: shareDeviationsOf(cause) });
      yield;
    }
    for (const { cause, deviations } of tested.sort((a, b) => b.deviations - a.deviations)) {
      if (found.length === MOST_CAUSES || chanceOf(deviations) > CHANCE.likely) break;
      const change = changeBy(cause, deviations, group);
      yield;
      if (change === 0) continue;
      if (cause.polarity === 'negative') fit.restore(cause.rows, losses);
      else fit.addColumn(cause.rows);
      found.push({ cause, change });
      yield;
    }
  }
  return found;
}

/**
 * How far each review lies below the better side's mean. The worse side is taken to be the better one, thinned
 * until it has as few content reviews, plus further complaints. So the better side's losses count only by that
 * thinning, and a problem is charged with its further reviews, not credited with crowding out the others.
 */
function lossesOf({ ratings, sizeOfA }: Sample, contentOf: readonly number[]): number[] {
  const [worse, better] = [ratings.slice(0, sizeOfA), ratings.slice(sizeOfA)]
    .map((side, at) => ({
      isA: at === 0,
      mean: sumOf(side) / side.length,
      contentShare: (contentOf[at] + 1) / (side.length + 1),
    }))
    .sort((a, b) => a.mean - b.mean);
  const thinning = Math.min(1, worse.contentShare / better.contentShare);
  return ratings.map((rating, row) => (better.mean - rating) * (row < sizeOfA === better.isA ? thinning : 1));
}

/** Each side's sum of weights w, scaled by Σw / Σw² so that it varies as a count of reviews does. */
function countsOf({ rows }: Candidate, weightAt: (row: number) => number, sizeOfA: number): number[] {
  const sums = [0, 0];
  let squares = 0;
  for (const row of rows) {
    const weight = weightAt(row);
    sums[row < sizeOfA ? 0 : 1] += weight;
    squares += weight * weight;
  }
  return sums.map((sum) => sum && (sum * sumOf(sums)) / squares);
}

/** How clearly two shares differ, by a test that holds for small counts. */
function deviationsBetween([inA, inB]: readonly number[], [ofA, ofB]: readonly number[]): number {
  const excess = Math.max(inA - (inB * ofA) / ofB, inB - (inA * ofB) / ofA);
  // Half a review of slack, since weighted counts are not whole.
  return excess > LEAST_REVIEWS - 0.5 ? deviationsOf(shareEstimate(inA, ofA), shareEstimate(inB, ofB)) : 0;
}

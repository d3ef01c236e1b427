import { type Polarity, SIGN } from '../messages/opinions.ts';
import { sumOf } from '../ranking/design.ts';
import { deviationsOf, shareEstimate, twoSidedChance } from '../ranking/estimate.ts';
import { Regression } from './regression.ts';

/** The rated reviews of two sides. */
export interface Sample {
  /** From 0 to 1, side a's first. */
  ratings: readonly number[];
  sizeOfA: number;
  /** The share of the reviews that are on both sides. They cancel, so they add no noise. */
  overlap: number;
  /** The places of the reviews that are neither unhappy nor complaining. */
  content: ReadonlySet<number>;
}

/** Something that some of the reviews have. */
export interface Candidate {
  /** Their places in the sample. */
  rows: readonly number[];
  polarity?: Polarity;
  /** Complaints alone would change its share, as they do that of short reviews. So content reviews must show it. */
  followsComplaints?: boolean;
  /** It is named only to lessen what is unexplained. */
  isLastResort?: boolean;
}

/** Of naming any cause between two sides that are alike. */
const FALSE_ALARMS = 0.02;
/** Where the rating has surely moved, a cause that moves it the same way needs only to be likely. */
const CHANCE = { sure: 0.001, likely: 0.05 };
/** A cause holds this share of the change at least, and is this many reviews commoner on one side. */
const LEAST_SHARE = 0.03;
export const LEAST_REVIEWS = 3;
/** Less than this shows as 0.00 stars of five. */
const LEAST_CHANGE = 0.00125;
const MOST_CAUSES = 10;

export function sidesOf(rows: readonly number[], { sizeOfA }: Sample): number[][] {
  return [rows.filter((row) => row < sizeOfA), rows.filter((row) => row >= sizeOfA)];
}

/**
 * Takes causes out of the change in the mean rating one at a time: the candidates whose share of the reviews
 * differs beyond chance, the clearest first. Each group explains only what the earlier ones leave.
 * A complaint takes the losses of its reviews that no earlier one took. Anything else takes its fitted effect on a
 * rating times the change in its share.
 */
export function findCauses<Each extends Candidate>(
  sample: Sample,
  groups: readonly (readonly Each[])[],
): { cause: Each; change: number }[] {
  const fit = new Regression(sample.ratings, sample.sizeOfA);
  const total = fit.unexplained;
  const chanceOf = (deviations: number) => twoSidedChance(deviations / Math.sqrt(1 - sample.overlap));
  const isSure = chanceOf(fit.deviations) <= CHANCE.sure;
  const strict = FALSE_ALARMS / groups.flat().length;

  const losses = lossesOf(sample);

  /** The part of what is still unexplained that a candidate would take; 0 where that may be chance. */
  const changeBy = ({ rows, polarity, isLastResort }: Candidate, shareDeviations: number): number => {
    const { growthDeviations, effectDeviations, change: fitted } = fit.trial(rows);
    const change = polarity === 'negative' ? fit.changeBy(rows, losses) : fitted;
    const chance = chanceOf(Math.min(shareDeviations, Math.abs(growthDeviations)));
    const isClear =
      Math.abs(change) > Math.max(LEAST_SHARE * Math.abs(total), LEAST_CHANGE) &&
      (!isLastResort || Math.abs(fit.unexplained - change) < Math.abs(fit.unexplained)) &&
      chance <= (isSure && change * total > 0 ? CHANCE.likely : strict) &&
      (polarity === undefined || change * growthDeviations * SIGN[polarity] > 0) &&
      (polarity === 'negative' || twoSidedChance(effectDeviations) <= CHANCE.sure);
    return isClear ? change : 0;
  };

  const found: { cause: Each; change: number }[] = [];
  for (const group of groups) {
    const clearestFirst = group
      .map((cause) => ({ cause, deviations: shareDeviationsOf(cause, sample) }))
      .sort((a, b) => b.deviations - a.deviations);
    for (const { cause, deviations } of clearestFirst) {
      if (found.length === MOST_CAUSES || chanceOf(deviations) > CHANCE.likely) break;
      const change = changeBy(cause, deviations);
      if (change === 0) continue;
      if (cause.polarity === 'negative') fit.restore(cause.rows, losses);
      else fit.addColumn(cause.rows);
      found.push({ cause, change });
    }
  }
  return found;
}

/**
 * How far each review lies below the better side's mean. The worse side is taken to be the better one, thinned
 * until it has as few content reviews, plus further complaints. So the better side's losses count only by that
 * thinning, and a problem is charged with its further reviews, not credited with crowding out the others.
 */
function lossesOf(sample: Sample): Float64Array {
  const { ratings, content } = sample;
  const [worse, better] = sidesOf([...ratings.keys()], sample)
    .map((rows) => ({
      rows,
      mean: sumOf(rows.map((row) => ratings[row])) / rows.length,
      contentShare: (rows.filter((row) => content.has(row)).length + 1) / (rows.length + 1),
    }))
    .sort((a, b) => a.mean - b.mean);
  const losses = Float64Array.from(ratings, (rating) => better.mean - rating);
  for (const row of better.rows) losses[row] *= Math.min(1, worse.contentShare / better.contentShare);
  return losses;
}

/** How clearly a candidate's share differs between the sides, by a test that holds for small counts. */
function shareDeviationsOf({ rows, followsComplaints }: Candidate, sample: Sample): number {
  const { ratings, sizeOfA, content } = sample;
  const countsOf = (some: readonly number[]) => sidesOf(some, sample).map(({ length }) => length);
  const [inA, inB] = countsOf(followsComplaints ? rows.filter((row) => content.has(row)) : rows);
  const [ofA, ofB] = followsComplaints ? countsOf([...content]) : [sizeOfA, ratings.length - sizeOfA];
  const excess = Math.max(inA - (inB * ofA) / ofB, inB - (inA * ofB) / ofA);
  return excess >= LEAST_REVIEWS ? deviationsOf(shareEstimate(inA, ofA), shareEstimate(inB, ofB)) : 0;
}

import type { DaySpan } from './calendar.ts';
import type { DayCounts } from './day-counts.ts';

/** Lengths in days: a sudden failure shows in the first, and a slowly reviewed product needs the last. */
const WINDOWS = [1, 3, 7, 28];
export const MIN_COMPLAINTS = 4;
/** The log-likelihood ratio that opens a surge; calibrated on real streams with their dates shuffled. */
const MIN_SURPRISE = 10;
/** With many reviews a slight rise is certain, yet not worth an alert. */
const MIN_ODDS_RATIO = 2;
const BASELINE_DAYS = 91;
/** A baseline reaches further back until it has this many reviews. */
const BASELINE_REVIEWS = 300;
export const MIN_BASELINE_REVIEWS = 20;
/** A lull no longer than this is part of the surge. */
const LULL_DAYS = 7;
/** The log-likelihood ratio, in favour of the usual share, that closes a surge. */
const CLOSING_EVIDENCE = 3;

interface Sample {
  complaints: number;
  reviews: number;
}

/** A run of days on which complaints about one aspect took an unusual share of the reviews. */
export interface Surge extends DaySpan {
  baseline: Sample;
  open: boolean;
}

export function findSurges(complaints: DayCounts, volume: DayCounts): Surge[] {
  const surges: Surge[] = [];
  const { days } = complaints;
  const sample = (first: number, last: number): Sample => ({
    complaints: complaints.between(first, last),
    reviews: volume.between(first, last),
  });

  function baselineBefore(day: number): Sample {
    const first = Math.min(day - BASELINE_DAYS, volume.reachBack(day, BASELINE_REVIEWS));
    return sample(first, day - 1);
  }

  for (let place = 0; place < days.length; place++) {
    const last = days[place];
    const previous = surges.at(-1);
    for (const length of WINDOWS) {
      const first = Math.max(last - length + 1, (previous?.last ?? -Infinity) + 1);
      if (complaints.between(first, last) < MIN_COMPLAINTS) continue;
      const window = sample(first, last);
      const baseline = baselineBefore(first);
      if (baseline.reviews < MIN_BASELINE_REVIEWS || surprise(window, baseline) < MIN_SURPRISE) continue;
      const surge = { first, last, baseline, open: true };
      const usual = shareOf(baseline);
      const raised = window.complaints / window.reviews;
      for (let next = place + 1; next <= days.length; next++) {
        const day = days[next] ?? volume.days[volume.days.length - 1];
        const since = sample(surge.last + 1, day);
        const evidence = since.complaints * Math.log(raised / usual) - since.reviews * (raised - usual);
        if (evidence > 0) {
          surge.last = day;
          place = next;
        } else if (evidence < -CLOSING_EVIDENCE && day - surge.last > LULL_DAYS) {
          surge.open = false;
          break;
        }
      }
      surges.push(surge);
      break;
    }
  }
  return surges;
}

/** Half a complaint is added, so that an aspect that never had one is not taken to be impossible. */
export function shareOf({ complaints, reviews }: Sample): number {
  return (complaints + 0.5) / (reviews + 1);
}

/** The log-likelihood ratio of two shares against one; 0 unless the window's is well above the baseline's. */
function surprise(window: Sample, baseline: Sample): number {
  const odds = window.complaints * (baseline.reviews - baseline.complaints);
  if (odds <= MIN_ODDS_RATIO * baseline.complaints * (window.reviews - window.complaints)) return 0;
  const pooled = {
    complaints: window.complaints + baseline.complaints,
    reviews: window.reviews + baseline.reviews,
  };
  return logLikelihood(window) + logLikelihood(baseline) - logLikelihood(pooled);
}

function logLikelihood({ complaints, reviews }: Sample): number {
  const part = (count: number) => (count > 0 ? count * Math.log(count / reviews) : 0);
  return part(complaints) + part(reviews - complaints);
}

import type { DaySpan } from './calendar.ts';
import type { DayCounts } from './day-counts.ts';
import { type Sample, shareOf, supportOf, surpriseOf } from './shares.ts';

/** Lengths in days: a sudden failure shows in the first, and a seldom reviewed product needs the last. */
const WINDOWS = [1, 3, 7, 28];
export const LONGEST_WINDOW = 28;
/**
 * What opens a surge. The surprise is calibrated on real streams with their dates shuffled.
 * The odds must double too: with many reviews a slight rise is certain, yet no incident.
 */
const OPENING = { surprise: 8, oddsRatio: 2 };
/** What must still hold at the end of that day. */
const THINNED = { surprise: 5, oddsRatio: 1.5 };
/** Chances of a false alert grow with the reviews a day, so above this pace both bars rise by their logarithm. */
const QUIET_REVIEWS_A_DAY = 5;
const BASELINE_DAYS = 91;
/** A baseline reaches further back until it has this many reviews. */
const BASELINE_REVIEWS = 300;
export const MIN_BASELINE_REVIEWS = 20;
/** A lull no longer than this is part of the surge. */
export const LULL_DAYS = 7;
/** A surge closes on this much support for the usual share, and a few reviews from after the lull. */
const CLOSING_SUPPORT = 3;
const CLOSING_REVIEWS = 3;

/** A run of days on which one kind of review took an unusual share of all. */
export interface Surge extends DaySpan {
  /** Fixed when the surge opens, so that a long one is not taken for the new normal. */
  baseline: Sample;
  open: boolean;
}

export interface DailySeries {
  counts: DayCounts;
  /** All reviews. */
  volume: DayCounts;
  /** The fewest counted reviews that make a surge. */
  minCount: number;
  /** The day's figures as they stood after each counted review. */
  momentsOn(day: number): Sample[];
}

/** Finds the surges of a daily count. It reads the days in order and never looks ahead, so it can resume. */
export class SurgeFinder {
  readonly #series: DailySeries;

  constructor(series: DailySeries) {
    this.#series = series;
  }

  /** The surges as they stand after the days of `span`, given those that stood before it. */
  scan(span: DaySpan, before: readonly Surge[] = []): Surge[] {
    const surges = before.map((surge) => ({ ...surge }));
    for (const day of this.#series.counts.daysIn(span)) {
      const latest = surges.at(-1);
      if (latest?.open) latest.open = !this.#hasEnded(latest, day - 1);
      if (!latest?.open) this.#watch(day, surges);
      else this.#follow(day, latest, surges);
    }
    const latest = surges.at(-1);
    // The last day may not be over.
    if (latest?.open) latest.open = !this.#hasEnded(latest, span.last - 1);
    return surges;
  }

  sample(first: number, last: number): Sample {
    return {
      count: this.#series.counts.between(first, last),
      reviews: this.#series.volume.between(first, last),
    };
  }

  #watch(day: number, surges: Surge[]): void {
    const latest = surges.at(-1);
    const surge = this.#openingOn(day, surges, (latest?.last ?? -Infinity) + 1);
    if (!surge) return;
    if (latest && surge.first - latest.last <= LULL_DAYS + 1)
      Object.assign(latest, { last: day, open: true });
    else surges.push(surge);
  }

  #follow(day: number, surge: Surge, surges: Surge[]): void {
    // Once a surge has lasted a whole baseline, a jump above its own level is another incident.
    const jump = this.#openingOn(day, [], surge.first + BASELINE_DAYS);
    if (jump) {
      const days = this.#series.counts.daysIn({
        first: surge.first,
        last: Math.min(surge.last, jump.first - 1),
      });
      Object.assign(surge, { last: days.at(-1), open: false });
      surges.push(jump);
    } else if (this.#supportSince(surge, day) > 0) surge.last = day;
  }

  /** The surge, starting no sooner than `earliest`, that some window ending on `day` is evidence of. */
  #openingOn(day: number, earlier: readonly Surge[], earliest: number): Surge | undefined {
    const { counts, volume, minCount, momentsOn } = this.#series;
    const reach = { first: Math.max(earliest, day - LONGEST_WINDOW + 1), last: day };
    if (counts.between(reach.first, day) < minCount) return undefined;
    const pace = volume.between(day - BASELINE_DAYS, day - 1) / BASELINE_DAYS;
    const allowance = Math.log(Math.max(1, pace / QUIET_REVIEWS_A_DAY));

    const clears = (today: Sample, bar: typeof OPENING) =>
      WINDOWS.some((length) => {
        const first = Math.max(reach.first, day - length + 1);
        const count = counts.between(first, day - 1) + today.count;
        if (count < minCount) return false;
        // A window is taken to hold its usual number of reviews at least. Otherwise a day that has just
        // begun, or a history of which only the complaints have arrived, would look like an incident.
        const usualReviews =
          (volume.between(first - LONGEST_WINDOW, first - 1) / LONGEST_WINDOW) * (day - first + 1);
        const reviews = Math.max(volume.between(first, day - 1) + today.reviews, usualReviews);
        return this.#surprise({ count, reviews }, first, earlier, bar.oddsRatio) >= bar.surprise + allowance;
      });
    // What cleared the bar at noon stays an incident, though the afternoon's reviews thin it a little.
    const whole = this.sample(day, day);
    if (!clears(whole, THINNED)) return undefined;
    if (!clears(whole, OPENING) && !momentsOn(day).some((moment) => clears(moment, OPENING)))
      return undefined;

    const starts = counts.daysIn(reach);
    const surprises = starts.map((first) => this.#surprise(this.sample(first, day), first, earlier));
    const first = starts[surprises.indexOf(Math.max(...surprises))];
    return { first, last: day, baseline: this.#baselineBefore(first, earlier), open: true };
  }

  #surprise(recent: Sample, first: number, earlier: readonly Surge[], oddsRatio?: number): number {
    const baseline = this.#baselineBefore(first, earlier);
    return baseline.reviews < MIN_BASELINE_REVIEWS ? 0 : surpriseOf(recent, baseline, oddsRatio);
  }

  /** Earlier surges are left out, or they would hide the same trouble coming back. */
  #baselineBefore(day: number, earlier: readonly Surge[]): Sample {
    const { first, last } = baselineDays(this.#series.volume, day);
    const whole = this.sample(first, last);
    const calm = { ...whole };
    for (let place = earlier.length - 1; place >= 0 && earlier[place].last >= first; place--) {
      const { count, reviews } = this.sample(Math.max(first, earlier[place].first), earlier[place].last);
      calm.count -= count;
      calm.reviews -= reviews;
    }
    return calm.reviews >= MIN_BASELINE_REVIEWS ? calm : whole;
  }

  #hasEnded(surge: Surge, day: number): boolean {
    return (
      this.#series.volume.between(surge.last + LULL_DAYS + 1, day) >= CLOSING_REVIEWS &&
      this.#supportSince(surge, day) < -CLOSING_SUPPORT
    );
  }

  /** How well the days from its end to `day` fit a surge that goes on, even at half its strength. */
  #supportSince({ first, last, baseline }: Surge, day: number): number {
    const usual = shareOf(baseline);
    const raised = Math.max(shareOf(this.sample(first, last)) / 2, Math.min(2 * usual, (1 + usual) / 2));
    return supportOf(this.sample(last + 1, day), raised, usual);
  }
}

/** The past against which a surge that starts on `day` is measured. */
export function baselineDays(volume: DayCounts, day: number): DaySpan {
  return { first: Math.min(day - BASELINE_DAYS, volume.reachBack(day, BASELINE_REVIEWS)), last: day - 1 };
}

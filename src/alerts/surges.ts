import type { Alert, Sign } from '../messages/alert.ts';
import type { DaySpan } from '../trends/calendar.ts';
import type { DayCounts } from '../trends/day-counts.ts';
import { type Sample, shareOf, supportOf, surpriseOf } from './shares.ts';

/** Lengths in days: a sudden failure shows in the first, and a seldom reviewed product needs the last. */
const WINDOWS = [1, 2, 3, 7, 28];
export const LONGEST_WINDOW = 28;
/** The odds must double: with many reviews a slight rise is certain, yet no incident. */
const ODDS_RATIO = 2;
/** What must still hold at the end of the day on which a surge opens: this share of the surprise, and these odds. */
const THINNED = { surprise: 5 / 8, oddsRatio: 1.5 };
/** When the other reviews grow by this factor too, the volume says nothing of a trouble. */
const BUSY = 1.5;
/** Chances of a false alert grow with the reviews a day, so above this pace both bars rise by their logarithm. */
const QUIET_REVIEWS_A_DAY = 5;
export const BASELINE_DAYS = 91;
/** A baseline reaches further back until it has the fewest, and stops once it has the most. */
const BASELINE_REVIEWS = { fewest: 300, most: 5000 };
export const MIN_BASELINE_REVIEWS = 20;
/** A lull no longer than this is part of the surge. */
export const LULL_DAYS = 7;
/** A surge closes on this much support for the usual share, and a few reviews from after the lull. */
const CLOSING_SUPPORT = 3;
const CLOSING_REVIEWS = 3;
/** After this long with no sign of it a surge is over, however few reviews have come. */
export const LAPSE_DAYS = 28;

/** A run of days on which one kind of review took an unusual share of all. */
export interface Surge extends DaySpan {
  /** Fixed when the surge opens, so that a long one is not taken for the new normal. */
  baseline: Sample;
  sample: Sample;
  open: boolean;
}

/** A surge, and the test that found it. */
export interface Finding extends Surge {
  sign: Sign;
  position?: Alert['position'];
}

/** What opens a surge. Each surprise is calibrated on real streams with their dates shuffled. */
export interface Bar {
  /** The fewest counted reviews. */
  count: number;
  /** The log-likelihood ratio against the baseline. */
  surprise: number;
  /** How much of that may come from its reviews being added to the usual ones. */
  added?: number;
  /** The least by which the share must rise. */
  rise?: number;
  /** A share that rises only because the other reviews have stopped counts too. */
  evenIfQuiet?: boolean;
}

export interface DailySeries {
  counts: DayCounts;
  /** All reviews that could be counted. */
  volume: DayCounts;
  bar: Bar;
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
      if (latest?.open) latest.open = this.#lastsUntil(latest, day);
      if (!latest?.open) this.#watch(day, surges);
      else this.#follow(day, latest, surges);
    }
    const latest = surges.at(-1);
    // The last day may not be over.
    if (latest?.open) latest.open = !this.#hasEnded(latest, span.last - 1);
    return surges.map((surge) => this.#sampled(surge));
  }

  /** The surge, within a span, that its last day completes the evidence of. */
  openIn({ first, last }: DaySpan): Surge | undefined {
    return this.#openingOn(last, [], first);
  }

  /** One surge as it stands after the days of `span`. */
  extend(before: Surge, span: DaySpan): Surge {
    const surge = { ...before };
    for (const day of this.#series.counts.daysIn(span)) {
      if (!this.#lastsUntil(surge, day)) return this.#sampled({ ...surge, open: false });
      if (this.#supportSince(surge, day) > 0) surge.last = day;
    }
    return this.#sampled({ ...surge, open: !this.#hasEnded(surge, span.last - 1) });
  }

  #sampled(surge: Surge): Surge {
    return { ...surge, sample: this.#sample(surge.first, surge.last) };
  }

  #sample(first: number, last: number): Sample {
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
    const { counts, volume, bar, momentsOn } = this.#series;
    const reach = { first: Math.max(earliest, day - LONGEST_WINDOW + 1), last: day };
    if (counts.between(reach.first, day) < bar.count) return undefined;
    const pace = volume.between(day - BASELINE_DAYS, day - 1) / BASELINE_DAYS;
    const allowance = Math.log(Math.max(1, pace / QUIET_REVIEWS_A_DAY));

    const clears = (today: Sample, surprise: number, oddsRatio: number) =>
      WINDOWS.some((length) => {
        const first = Math.max(reach.first, day - length + 1);
        const count = counts.between(first, day - 1) + today.count;
        if (count < bar.count) return false;
        // A window is taken to hold its usual number of reviews at least. Otherwise a day that has just
        // begun, or a history of which only the complaints have arrived, would look like an incident.
        const usual =
          (volume.between(first - LONGEST_WINDOW, first - 1) / LONGEST_WINDOW) * (day - first + 1);
        const reviews = Math.max(volume.between(first, day - 1) + today.reviews, bar.evenIfQuiet ? 0 : usual);
        const found = this.#surprise({ count, reviews }, first, earlier, oddsRatio);
        const added = Math.min(bar.added ?? 0, addedSupport(count, reviews, usual));
        return found > 0 && found + added >= surprise + allowance;
      });
    // What cleared the bar at noon stays an incident, though the afternoon's reviews thin it a little.
    const whole = this.#sample(day, day);
    if (!clears(whole, THINNED.surprise * bar.surprise, THINNED.oddsRatio)) return undefined;
    const opens = (moment: Sample) => clears(moment, bar.surprise, ODDS_RATIO);
    if (!opens(whole) && !momentsOn(day).some(opens)) return undefined;

    const starts = counts.daysIn(reach).filter((first) => counts.between(first, day) >= bar.count);
    const surprises = starts.map((first) => this.#surprise(this.#sample(first, day), first, earlier));
    const first = starts[surprises.indexOf(Math.max(...surprises))];
    const baseline = this.#baselineBefore(first, earlier);
    return { first, last: day, baseline, sample: this.#sample(first, day), open: true };
  }

  #surprise(recent: Sample, first: number, earlier: readonly Surge[], oddsRatio?: number): number {
    const baseline = this.#baselineBefore(first, earlier);
    const rise = recent.count / recent.reviews - baseline.count / baseline.reviews;
    if (baseline.reviews < MIN_BASELINE_REVIEWS || rise < (this.#series.bar.rise ?? 0)) return 0;
    return surpriseOf(recent, baseline, oddsRatio);
  }

  /** Earlier surges are left out, or they would hide the same trouble coming back. */
  #baselineBefore(day: number, earlier: readonly Surge[]): Sample {
    const { first, last } = baselineDays(this.#series.volume, day);
    const whole = this.#sample(first, last);
    const calm = { ...whole };
    for (let place = earlier.length - 1; place >= 0 && earlier[place].last >= first; place--) {
      const { count, reviews } = this.#sample(Math.max(first, earlier[place].first), earlier[place].last);
      calm.count -= count;
      calm.reviews -= reviews;
    }
    return calm.reviews >= MIN_BASELINE_REVIEWS ? calm : whole;
  }

  #lastsUntil(surge: Surge, day: number): boolean {
    return day - surge.last <= LAPSE_DAYS && !this.#hasEnded(surge, day - 1);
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
    const raised = Math.max(shareOf(this.#sample(first, last)) / 2, Math.min(2 * usual, (1 + usual) / 2));
    return supportOf(this.#sample(last + 1, day), raised, usual);
  }
}

/** A trouble brings reviews of its own, so a share that rises with the volume is likelier to be one. */
function addedSupport(count: number, reviews: number, usual: number): number {
  if (reviews <= usual || usual === 0 || reviews - count > BUSY * usual) return 0;
  return supportOf({ count: reviews, reviews: 1 }, reviews, usual);
}

/** The past against which a surge that starts on `day` is measured. */
export function baselineDays(volume: DayCounts, day: number): DaySpan {
  const { fewest, most } = BASELINE_REVIEWS;
  const reviews = volume.between(day - BASELINE_DAYS, day - 1);
  const first =
    reviews > most
      ? volume.reachBack(day, most)
      : Math.min(day - BASELINE_DAYS, volume.reachBack(day, fewest));
  return { first, last: day - 1 };
}

/** An incident's first weeks say what it is about, and bound the work on one that lasts for years. */
export function openingOf({ first, last }: DaySpan): DaySpan {
  return { first, last: Math.min(last, first + LONGEST_WINDOW - 1) };
}

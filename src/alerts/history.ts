import type { Resolved } from '../interpret/resolved.ts';
import { compareReviews, unitRating } from '../messages/review.ts';
import type { Steps } from '../ranking/steps.ts';
import { DAY_MS, type DaySpan } from '../trends/calendar.ts';
import { DayCounts } from '../trends/day-counts.ts';
import type { Timeline } from '../trends/timeline.ts';
import { Memo } from './memo.ts';
import type { Sample } from './shares.ts';

/** A power of two, so that sums of shortfalls are exact in any order. */
const SHORTFALL_STEPS = 2 ** 16;
/** A scan is kept as it stood one or two of each of these stretches ago, so a change rescans little before itself. */
const STRETCH_DAYS = [1024, 128, 16, 1];

/** How far a review's rating is below the top of its scale, from 0 to 1. */
export function shortfallOf(review: Resolved): number | undefined {
  const rating = unitRating(review);
  return rating === undefined ? undefined : Math.round((1 - rating) * SHORTFALL_STEPS) / SHORTFALL_STEPS;
}

/** The daily counts in which incidents are looked for. It is given the same reviews as its timeline. */
export class History {
  readonly timeline: Timeline;
  readonly memo = new Memo();
  /** For results that rest on no mention and hold no review, and so outlast a change of the taxonomy. */
  readonly clauseMemo = new Memo();
  /** Reviews that complain of each aspect, and that either praise it or complain. */
  readonly aspects = new Map<string, { complaints: DayCounts; opinions: DayCounts }>();
  readonly rated = new DayCounts();
  readonly shortfall = new DayCounts();
  /** It rises whenever a review comes or goes. */
  changes = 0;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  get volume(): DayCounts {
    return this.timeline.volume;
  }

  add(review: Resolved): void {
    this.#count(review, 1, this.clauseMemo);
  }

  remove(review: Resolved): void {
    this.#count(review, -1, this.clauseMemo);
  }

  replace(before: Resolved, after: Resolved): void {
    this.#count(before, -1);
    this.#count(after, 1);
  }

  /** Oldest first. It is the same array for as long as the day's reviews are the same. */
  reviewsOn(day: number): readonly Resolved[] {
    const span = { first: day, last: day };
    return this.memo.recall(`reviews ${day}`, span, () =>
      this.timeline.reviewsIn(span).sort((a, b) => (a.time ?? 0) - (b.time ?? 0) || compareReviews(a, b)),
    );
  }

  /** In no order. */
  reviewsIn(span: DaySpan): Resolved[] {
    return this.timeline.reviewsIn(span);
  }

  /** From 0 to 1, if any review of those days is rated. */
  meanRating({ first, last }: DaySpan): number | undefined {
    const rated = this.rated.between(first, last);
    return rated > 0 ? 1 - this.shortfall.between(first, last) / rated : undefined;
  }

  /**
   * A day's figures as they stood after each review that `weightOf` counts; one that has no weight is left out.
   * Reviews of the same time come as one, since they have no order.
   */
  momentsOn(day: number, weightOf: (review: Resolved) => number | undefined): Sample[] {
    const moments: Sample[] = [];
    const sample = { count: 0, reviews: 0 };
    const reviews = this.reviewsOn(day);
    for (const [place, review] of reviews.entries()) {
      const weight = weightOf(review);
      sample.count += weight ?? 0;
      if (weight !== undefined) sample.reviews++;
      const grew = sample.count > (moments.at(-1)?.count ?? 0);
      if (grew && reviews[place + 1]?.time !== review.time) moments.push({ ...sample });
    }
    return moments;
  }

  /** Scans all days in order, each stretch from the state that the last one left, which it must not change. */
  *scan<State>(
    name: string,
    scanDays: (span: DaySpan, before?: State) => Steps<State>,
    memo = this.memo,
  ): Steps<State> {
    const { newest } = this.volume;
    let state: State | undefined;
    let first = -Infinity;
    for (const days of STRETCH_DAYS) {
      const last = (Math.floor(newest / days) - 1) * days;
      state = yield* memo.recallInSteps<State>(
        `${name} ${days}`,
        { first: -Infinity, last },
        scanDays({ first, last }, state),
      );
      first = last + 1;
    }
    return yield* scanDays({ first, last: newest }, state);
  }

  #count(review: Resolved, by: 1 | -1, alsoOutdated?: Memo): void {
    if (review.time === undefined) return;
    const day = Math.floor(review.time / DAY_MS);
    this.changes++;
    this.memo.touch(day);
    alsoOutdated?.touch(day);
    const shortfall = shortfallOf(review);
    if (shortfall !== undefined) this.rated.change(day, by);
    if (shortfall) this.shortfall.change(day, by * shortfall);
    for (const { aspect, sign } of review.stances) {
      if (sign === 0) continue;
      const counts = this.aspects.get(aspect) ?? { complaints: new DayCounts(), opinions: new DayCounts() };
      counts.opinions.change(day, by);
      if (sign < 0) counts.complaints.change(day, by);
      if (counts.opinions.total === 0) this.aspects.delete(aspect);
      else this.aspects.set(aspect, counts);
    }
  }
}

import type { Steps } from '../ranking/steps.ts';
import type { DaySpan } from '../trends/calendar.ts';
import type { DayCounts } from '../trends/day-counts.ts';
import type { History } from './history.ts';
import { type Sample, supportOf } from './shares.ts';
import { type Finding, LONGEST_WINDOW, LULL_DAYS } from './surges.ts';

const WINDOWS = { rising: [1, 3, 7], falling: [3, 7, 14] };
/** A window must differ from the usual by this factor and by this many reviews. */
const CHANGE = { factor: 3, reviews: 30 };
/** Reviews come in bursts and lulls, so it must also pass every like window of its baseline by this factor. */
const RECORD = 2;
const BASELINE_DAYS = { fewest: 21, most: 182 };

/** In these findings a sample is so many reviews in so many days. */
export function* findVolumeChanges(history: History): Steps<Finding[]> {
  const { volume } = history;
  const found = yield* history.scan<Finding[]>('volume', function* (span, before = []) {
    yield;
    const changes = [...before];
    for (const day of volume.daysIn(span)) {
      const latest = changes.at(-1);
      if (latest && day <= latest.last + LULL_DAYS) {
        changes[changes.length - 1] = extended(volume, latest, day);
        continue;
      }
      const change = changeOn(volume, day, true, latest) ?? changeOn(volume, day, false, latest);
      if (change) changes.push(change);
    }
    return changes;
  });
  return found.map((change) => ({ ...change, open: volume.newest <= change.last + LULL_DAYS }));
}

/** The newest day may not be over, so it can show a rise but no fall. */
const lastDayOf = (day: number, rising: boolean) => (rising ? day : day - 1);

function sampleOf(volume: DayCounts, { first, last }: DaySpan) {
  return { count: volume.between(first, last), reviews: last - first + 1 };
}

/** The baseline of a window, if so many reviews in it are a change. */
function baselineOf(volume: DayCounts, { first, last }: DaySpan, rising: boolean): Sample | undefined {
  const before = { first: Math.max(volume.days[0], first - BASELINE_DAYS.most), last: first - 1 };
  const baseline = sampleOf(volume, before);
  const { count, reviews: length } = sampleOf(volume, { first, last });
  const usual = (baseline.count / baseline.reviews) * length;
  const passes = (other: number, factor: number) =>
    rising ? count >= factor * other : count * factor < other;
  const isChange =
    baseline.reviews >= BASELINE_DAYS.fewest &&
    Math.abs(count - usual) >= CHANGE.reviews &&
    passes(usual, CHANGE.factor) &&
    // The days just before may be the start of the same change.
    daysOf({ first: before.first, last: first - 2 * length }).every((each) =>
      passes(volume.between(each, each + length - 1), RECORD),
    );
  return isChange ? baseline : undefined;
}

/** The first day by whose end it would be a fall that no more reviews have come, and the usual number a day. */
export function silenceAhead(volume: DayCounts): { last: number; usual: number } | undefined {
  const first = volume.newest + 1;
  for (let last = first + WINDOWS.falling[0] - 1; last < first + Math.max(...WINDOWS.falling); last++) {
    const baseline = baselineOf(volume, { first, last }, false);
    if (baseline) return { last, usual: baseline.count / baseline.reviews };
  }
  return undefined;
}

function changeOn(volume: DayCounts, day: number, rising: boolean, latest?: DaySpan): Finding | undefined {
  const last = lastDayOf(day, rising);
  for (const length of WINDOWS[rising ? 'rising' : 'falling']) {
    const window = { first: last - length + 1, last };
    const baseline = window.first > (latest?.last ?? -Infinity) && baselineOf(volume, window, rising);
    if (!baseline) continue;
    const usual = baseline.count / baseline.reviews;
    // A gap that is over is no fall.
    if (!rising && volume.between(last, last) * RECORD >= usual) continue;

    const spans = daysOf(window).map((first) => ({ first, last }));
    const level = Math.max(volume.between(window.first, last), 0.5) / length;
    const supports = spans.map((span) => supportOf(sampleOf(volume, span), level, Math.max(usual, 0.01)));
    const span = spans[supports.indexOf(Math.max(...supports))];
    const sample = sampleOf(volume, span);
    if (sample.count > 0) return { ...span, sign: { test: 'volume', rising }, baseline, sample, open: true };
  }
  return undefined;
}

/** It lasts while the days since its end are nearer to its level than to the usual. After four weeks that is the usual. */
function extended(volume: DayCounts, change: Finding, day: number): Finding {
  const [level, usual] = [change.sample, change.baseline].map(({ count, reviews }) => count / reviews);
  const last = lastDayOf(day, level > usual);
  const since = sampleOf(volume, { first: change.last + 1, last });
  if (last >= change.first + LONGEST_WINDOW || !(supportOf(since, level, usual) > 0)) return change;
  return { ...change, last, sample: sampleOf(volume, { first: change.first, last }) };
}

function daysOf({ first, last }: DaySpan): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

/**
 * Surges of reviews that say the same thing. They are found from the clauses' vectors and not from the catalogue,
 * which may not have the theme yet, and whose changes must raise no alert.
 */
import type { Sign } from '../messages/alert.ts';
import type { Steps } from '../ranking/steps.ts';
import { packVector } from '../themes/directions.ts';
import type { DaySpan } from '../trends/calendar.ts';
import { DayCounts } from '../trends/day-counts.ts';
import { clausesIn, type Group, groupsAround, meanOfDays, seedsOf } from './centres.ts';
import { countedOn } from './counted.ts';
import { DayClauses } from './day-clauses.ts';
import type { History } from './history.ts';
import { surpriseOf } from './shares.ts';
import { areAlike } from './signs.ts';
import {
  BASELINE_DAYS,
  baselineDays,
  type Finding,
  LONGEST_WINDOW,
  LULL_DAYS,
  type Surge,
  SurgeFinder,
} from './surges.ts';

const BAR = { count: 5, surprise: 10, added: 6 };
/** The days in which groups are looked for, and the pull at which a clause of the last day starts a search. */
const WINDOWS = [2, 7, 28];
const LEAST_PULL = 1;
const MOST_REVIEWS = 300;
/** The usual mean of the clauses is taken afresh after so many days. */
const USUAL_DAYS = 14;
/** A group is first held against this many earlier reviews at least, and must reach this surprise. */
const SCREEN = { reviews: 300, surprise: 4 };

/** Surges are opened on, and followed over, four weeks at a time or so many reviews, whose clauses stay unpacked. */
const STEP_REVIEWS = 2000;

/** A group that looks unusual at a glance, and what a full look has shown, once it has had one. */
interface Burst {
  sign: Sign;
  checked?: { surge?: Surge };
}

export function findThemeSurges(history: History): Steps<Finding[]> {
  return history.scan<Finding[]>(
    'themes',
    function* (span, before = []) {
      let found = before;
      const follow = (finding: Finding, days: DaySpan): Finding =>
        finding.open && days.first <= days.last
          ? {
              ...finding,
              ...finderOf(history, finding.sign, { first: finding.first, last: days.last }).extend(
                finding,
                days,
              ),
            }
          : finding;
      let followed = span.first - 1;
      const followTo = (last: number) => {
        found = found.map((finding) => follow(finding, { first: followed + 1, last }));
        followed = last;
      };
      for (const day of history.volume.daysIn(span)) {
        yield;
        if (day > followed) followTo(Math.min(span.last, stepFrom(history, day)));
        for (const burst of burstsOn(history, day)) {
          const { sign } = burst;
          if (found.some((known) => covers(known, sign, day))) continue;
          burst.checked ??= {
            surge: finderOf(history, sign, reachOf(history, day)).openIn(openingSpan(history, day)),
          };
          const { surge } = burst.checked;
          if (!surge || found.some((known) => covers(known, sign, surge.first))) continue;
          found.push(follow({ ...surge, sign }, { first: day + 1, last: followed }));
        }
      }
      followTo(span.last);
      return found;
    },
    history.clauseMemo,
  );
}

/** Does most of the work of `findThemeSurges` in steps, between which reviews may come and go. The history keeps it. */
export function* prepareThemeSurges(history: History): Steps<void> {
  for (const day of [...history.volume.daysIn({ first: -Infinity, last: history.volume.newest })]) {
    burstsOn(history, day);
    yield;
  }
}

/** Once a surge has lasted a whole baseline, a jump above its own level is another incident. */
function covers(known: Finding, sign: Sign, day: number): boolean {
  const last = Math.min(known.last + LULL_DAYS + 1, known.first + BASELINE_DAYS);
  return day <= last && areAlike(known.sign, sign);
}

function stepFrom({ volume }: History, day: number): number {
  const pace = volume.between(day, day + LONGEST_WINDOW - 1) / LONGEST_WINDOW;
  return day + Math.min(LONGEST_WINDOW, Math.floor(STEP_REVIEWS / pace));
}

function openingSpan({ volume }: History, day: number): DaySpan {
  const first = Math.max(day - LONGEST_WINDOW + 1, Math.min(day - 1, volume.reachBack(day, STEP_REVIEWS)));
  return { first, last: day };
}

/** Those days and their baseline. */
function reachOf(history: History, day: number): DaySpan {
  return { first: baselineDays(history.volume, openingSpan(history, day).first).first, last: day };
}

function finderOf(history: History, sign: Sign, span: DaySpan): SurgeFinder {
  const { volume } = history;
  const counts = new DayCounts();
  for (const day of volume.daysIn(span)) counts.change(day, countedOn(history, sign, day).length);
  const momentsOn = (day: number) => {
    const counted = new Set(countedOn(history, sign, day));
    return history.momentsOn(day, (review) => Number(counted.has(review)));
  };
  return new SurgeFinder({ counts, volume, bar: BAR, momentsOn });
}

/** The groups of the days up to `day` that look unusual at a glance. */
function burstsOn(history: History, day: number): Burst[] {
  const { volume } = history;
  if (volume.between(day - LONGEST_WINDOW + 1, day) < BAR.count) return [];
  const usualDays = baselineDays(volume, (Math.ceil(day / USUAL_DAYS) - 1) * USUAL_DAYS);
  const restsOn = { first: Math.min(usualDays.first, reachOf(history, day).first), last: day };
  return history.clauseMemo.recall(`bursts ${day}`, restsOn, () => {
    const usual = usualOn(history, usualDays);
    const today = clausesIn(history, { first: day, last: day });
    return WINDOWS.flatMap((length) => {
      const first = day - length + 1;
      const reviews = volume.between(first, day);
      if (reviews < BAR.count || (reviews > MOST_REVIEWS && length > WINDOWS[0])) return [];
      const days = clausesIn(history, { first, last: day });
      const groups = groupsAround(seedsOf(today, days, usual, LEAST_PULL), days, BAR.count);
      const since = volume.reachBack(first, Math.max(SCREEN.reviews, 2 * reviews));
      const before = { first: Math.max(since, restsOn.first), last: first - 1 };
      return groups
        .filter((group) => standsOut(history, group, reviews, before))
        .map(({ centre }): Burst => ({ sign: { test: 'theme', centre: packVector(centre) } }));
    });
  });
}

function usualOn(history: History, span: DaySpan): Float32Array {
  return history.clauseMemo.recall('usual clauses', span, () => meanOfDays(clausesIn(history, span)));
}

/** Most groups are of an everyday trouble, which a few of the earlier days are enough to show. */
function standsOut(history: History, { centre, count }: Group, reviews: number, before: DaySpan): boolean {
  const baseline = { count: 0, reviews: history.volume.between(before.first, before.last) };
  return history.volume.daysIn(before).every((day) => {
    baseline.count += DayClauses.of(history.reviewsOn(day)).near(centre).reviews.length;
    return surpriseOf({ count, reviews }, baseline) >= SCREEN.surprise;
  });
}

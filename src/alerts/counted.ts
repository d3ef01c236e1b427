import type { Resolved } from '../interpret/resolved.ts';
import type { Sign } from '../messages/alert.ts';
import { unpackVector } from '../themes/directions.ts';
import type { DaySpan } from '../trends/calendar.ts';
import { DayClauses } from './day-clauses.ts';
import type { History } from './history.ts';
import { matcherOf } from './signs.ts';

/** A sign remembers its matches among each day's reviews until the day changes. */
const matches = new WeakMap<Sign, WeakMap<readonly Resolved[], Resolved[]>>();

/** The reviews of a day that a sign counts, oldest first. */
export function countedOn(history: History, sign: Sign, day: number): Resolved[] {
  const reviews = history.reviewsOn(day);
  let byDay = matches.get(sign);
  if (!byDay) {
    byDay = new WeakMap();
    matches.set(sign, byDay);
  }
  let counted = byDay.get(reviews);
  if (!counted) {
    counted =
      sign.test === 'theme'
        ? DayClauses.of(reviews).near(unpackVector(sign.centre)).reviews
        : reviews.filter(matcherOf(sign));
    byDay.set(reviews, counted);
  }
  return counted;
}

export function countedIn(history: History, sign: Sign, span: DaySpan): Resolved[] {
  return history.volume.daysIn(span).flatMap((day) => countedOn(history, sign, day));
}

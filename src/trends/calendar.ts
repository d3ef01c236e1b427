import { formatTime } from '../messages/incoming.ts';
import type { Period } from '../messages/trend.ts';

export const DAY_MS = 86_400_000;

/** Days since 1970 in UTC, both ends included. */
export interface DaySpan {
  first: number;
  last: number;
}

/** The day, the week from Monday, or the calendar month that holds `day`. */
export function spanOf(period: Period, day: number): DaySpan {
  if (period === 'day') return { first: day, last: day };
  if (period === 'week') {
    // Day 0 is a Thursday.
    const monday = Math.floor((day + 3) / 7) * 7 - 3;
    return { first: monday, last: monday + 6 };
  }
  const date = new Date(day * DAY_MS);
  const first = date.setUTCDate(1) / DAY_MS;
  return { first, last: date.setUTCMonth(date.getUTCMonth() + 1) / DAY_MS - 1 };
}

export function midnightOf(day: number): string {
  return formatTime(day * DAY_MS);
}

/** The date in UTC, such as 2026-03-14, of a time in Unix milliseconds. */
export function dateAt(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

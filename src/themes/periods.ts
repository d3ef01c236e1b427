import type { Period } from '../messages/trend.ts';
import { midnightOf, spanOf } from '../trends/calendar.ts';
import type { Row } from './theme-index.ts';

const MOST_PERIODS = 12;

/** The last twelve days, weeks or months of some reviews: the shortest of these that spans most of them. */
export function periodsOf(rows: readonly Row[]) {
  let [first, last] = [Infinity, -Infinity];
  for (const { day } of rows) {
    if (day === undefined) continue;
    first = Math.min(first, day);
    last = Math.max(last, day);
  }
  const period: Period =
    last - first < 2 * MOST_PERIODS ? 'day' : last - first < 14 * MOST_PERIODS ? 'week' : 'month';
  const starts: number[] = [];
  for (let day = last; day >= first && starts.length < MOST_PERIODS; day = starts[0] - 1) {
    starts.unshift(spanOf(period, day).first);
  }
  const count = (some: readonly Row[]) => {
    const counts = starts.map(() => 0);
    for (const { day } of some) {
      if (day !== undefined && day >= starts[0]) counts[starts.findLastIndex((start) => start <= day)]++;
    }
    return counts;
  };
  const periods = count(rows).map((reviews, index) => ({ start: midnightOf(starts[index]), reviews }));
  return { period, periods, count };
}

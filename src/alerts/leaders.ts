import type { Alert } from '../messages/alert.ts';
import type { OpinionTable } from '../ranking/opinion-table.ts';
import { rank } from '../ranking/rank.ts';
import type { DaySpan } from '../trends/calendar.ts';
import type { History } from './history.ts';
import { baselineDays, LONGEST_WINDOW } from './surges.ts';

const LEADERS = 3;
const WEEK = 7;

/**
 * The places of an aspect before and during a surge, if that took it into the first three or to the top.
 * It is judged on whole weeks that the surge has outlasted, so the verdict does not waver with each new review.
 */
export function findPromotion(
  { timeline, memo }: History,
  aspect: string,
  surge: DaySpan,
): Alert['position'] {
  const placeIn = (span: DaySpan) =>
    memo
      .recall(`order ${span.first} ${span.last}`, span, () => byImportance(timeline.tableOver(span)))
      .indexOf(aspect) + 1;

  for (let days = WEEK; days <= LONGEST_WINDOW && surge.first + days <= surge.last; days += WEEK) {
    const after = placeIn({ first: surge.first, last: surge.first + days - 1 });
    if (after === 0 || after > LEADERS) continue;
    const before = placeIn(baselineDays(timeline.volume, surge.first)) || null;
    if (before === null || before > LEADERS || (after === 1 && before > 1)) return { before, after };
  }
  return undefined;
}

function byImportance(table: OpinionTable): string[] {
  const { aspects } = rank(table, { method: 'em' }).figures;
  return aspects
    .filter(({ positive, negative, importance }) => importance > 0 && positive + negative > 0)
    .map(({ id }) => id);
}

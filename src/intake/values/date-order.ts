import { InputError } from '../../messages/errors.ts';
import type { NameOption } from '../option-names.ts';
import { quoted } from './cell.ts';
import { type DateOrder, inOrder, type UnorderedDate } from './date.ts';

interface Sightings {
  count: number;
  first: string;
}

/** The dates that can only be day first, only month first, or either with different results. */
export type OrderEvidence = Partial<Record<'dmy' | 'mdy' | 'either', Sightings>> & { undotted?: boolean };

/** One order's dates must outnumber the other's by this much for those to be taken as slips. */
const OVERWHELMING = 20;

export function addOrderEvidence(evidence: OrderEvidence, date: UnorderedDate, line: number): void {
  const dayFirst = inOrder(date, 'dmy');
  const monthFirst = inOrder(date, 'mdy');
  if (dayFirst === monthFirst) return;
  const kind = dayFirst === undefined ? 'mdy' : monthFirst === undefined ? 'dmy' : 'either';
  evidence[kind] ??= { count: 0, first: `${quoted(date.written)} on line ${line}` };
  evidence[kind].count++;
  evidence.undotted ||= !/\d\. ?\d+\./.test(date.written);
}

/** The order of a file's dates and the reason for it; nothing where it makes no difference. */
export function inferOrder(
  evidence: OrderEvidence,
  option: NameOption,
): { order: DateOrder; reason: string } | undefined {
  const { dmy, mdy, either, undotted } = evidence;
  const fix = `Give ${option('dateOrder', 'dmy')} for day first, or mdy for month first`;
  if (dmy && dmy.count >= (mdy?.count ?? 0) * OVERWHELMING)
    return { order: 'dmy', reason: `as in ${dmy.first}` };
  if (mdy && mdy.count >= (dmy?.count ?? 0) * OVERWHELMING)
    return { order: 'mdy', reason: `as in ${mdy.first}` };
  if (dmy && mdy) {
    throw new InputError(
      `the dates are in both orders: day first in ${dmy.first}, month first in ${mdy.first}. ${fix}`,
    );
  }
  if (!either) return undefined;
  if (!undotted) return { order: 'dmy', reason: 'as is the custom with dots' };
  throw new InputError(
    `no date shows whether the day or the month comes first, as in ${either.first}. ${fix}`,
  );
}

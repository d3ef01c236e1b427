import type { Facets } from '../../messages/api.ts';
import type { Period } from '../../messages/trend.ts';
import { day, month } from '../format.ts';

const DAY_MS = 86_400_000;

/** The first day of the period that lies `shift` periods after the one that holds `time`. */
export function startOf(period: Period, time: string, shift = 0): string {
  const date = new Date(time);
  if (period === 'month') date.setUTCMonth(date.getUTCMonth() + shift, 1);
  else if (period === 'day') date.setUTCDate(date.getUTCDate() + shift);
  else date.setUTCDate(date.getUTCDate() - ((date.getUTCDay() + 6) % 7) + 7 * shift);
  return date.toISOString().slice(0, 10);
}

export function endOf(period: Period, time: string): string {
  return startOf('day', startOf(period, time, 1), -1);
}

export function labelOf(period: Period, start: string): string {
  return period === 'month' ? month(start) : `${period === 'week' ? 'Week of ' : ''}${day(start)}`;
}

/** The shortest period that shows some history with enough reviews in each bar. */
export function fittingPeriod({ from = '', to = '' }: Pick<Facets, 'from' | 'to'>, reviews: number): Period {
  const span = (Date.parse(to) - Date.parse(from)) / DAY_MS;
  if (span <= 60) return 'day';
  return span <= 240 || (span <= 730 && reviews / span >= 1) ? 'week' : 'month';
}

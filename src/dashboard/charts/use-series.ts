import type { Facets } from '../../messages/api.ts';
import type { Ranking } from '../../messages/ranking.ts';
import type { Trend } from '../../messages/trend.ts';
import { onScale } from '../../messages/trend-scale.ts';
import { useAddress } from '../address.ts';
import { periodsOf } from '../data/report.ts';
import { useRead } from '../data/use-read.ts';
import { dayOf } from '../format.ts';
import { fittingPeriod, startOf } from './periods.ts';
import { useCharted } from './use-charted.ts';

const SHOWN = 60;

export type DatedFacets = Facets & { from: string; to: string };

const asDay = (text = '') => (/^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) ? text : undefined);

/** The stretch of periods that the address asks for: the latest, or the one around the chosen days. */
export function useSeries(
  { productId, reviews, ratingScale }: Ranking,
  facets: DatedFacets,
  aspects: string[],
) {
  const { params } = useAddress();
  const { forTrends } = useCharted(productId);
  const [start, end] = [asDay(params.start), asDay(params.end)];
  const fitting = fittingPeriod(facets, reviews);
  const choices = periodsOf(productId);
  const preferred = [params.period, start && fitting === 'month' ? 'week' : fitting];
  const period = preferred.flatMap((name) => choices.filter((each) => each === name))[0] ?? 'month';

  const [first, last] = [startOf(period, facets.from), startOf(period, facets.to)];
  // Today, not the last review: one that is dated in the future would leave the chart empty.
  const wanted = asDay(params.until) ?? (end ? startOf(period, end, SHOWN / 4) : new Date().toISOString());
  const earliest = startOf(period, first, SHOWN - 1);
  const until = [[startOf(period, wanted), earliest].sort()[1], last].sort()[0];
  const starts = Array.from({ length: SHOWN }, (_, index) =>
    startOf(period, until, index + 1 - SHOWN),
  ).filter((each) => each >= first);
  return {
    choices,
    period,
    until,
    chosen: start && end ? { start, end } : undefined,
    earlier: starts[0] > first ? starts[0] : undefined,
    later: until < last ? startOf(period, until, SHOWN - 1) : undefined,
    read: useRead('trends', {
      ...forTrends,
      period,
      aspect: aspects,
      from: starts[0],
      to: until,
      limit: SHOWN,
    }),
    starts,
    ratingScale,
  };
}

export type Series = ReturnType<typeof useSeries>;

/** One row per period, quiet ones included, so that time runs evenly along the axis. */
export function rowsOf({ starts, period, ratingScale }: Series, trends: Trend[], aspect?: string) {
  const byStart = new Map(
    trends
      .filter((each) => each.period === period)
      .map((each) => [dayOf(each.start), onScale(each, ratingScale)]),
  );
  return starts.map((start) => {
    const trend = byStart.get(start);
    const counts = trend?.aspects.find(({ id }) => id === aspect);
    const absent = trend?.reviews ? 0 : null;
    return {
      start,
      reviews: trend?.reviews ?? 0,
      meanRating: trend?.meanRating ?? null,
      positive: counts?.positive ?? 0,
      negative: counts?.negative ?? 0,
      neutral: counts?.neutral ?? 0,
      complaintShare: counts?.complaintShare ?? absent,
      impact: trend?.meanRating === null ? null : (counts?.impact ?? absent),
    };
  });
}

export type Row = ReturnType<typeof rowsOf>[number];

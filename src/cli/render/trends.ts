import type { Alert } from '../../messages/alert.ts';
import type { Ranking } from '../../messages/ranking.ts';
import type { Period, Trend } from '../../messages/trend.ts';
import { onScale } from '../../messages/trend-scale.ts';
import { count, dateOf, percent, plural } from '../../messages/wording.ts';
import { DAY_MS, midnightOf, spanOf } from '../../trends/calendar.ts';
import { colors, plain } from '../terminal.ts';
import { renderAlert } from './alert.ts';
import { bar, NO_OPINIONS, shorten, signed, table } from './layout.ts';

const LEVELS = '▁▂▃▄▅▆▇█';
const ASPECTS_SHOWN = 8;
const ALERTED_SHOWN = 20;
const BAR_WIDTH = 20;
const UNMENTIONED = { positive: 0, negative: 0, neutral: 0, complaintShare: 0, impact: 0 };

export const TRENDS_LEGEND = colors.dim(
  [
    'Each mark is one period, oldest first; · is no complaint, and a gap is no review. A row is scaled to its peak.',
    "Impact: the stars that the aspect adds or takes away. --aspect ID gives one aspect's figures.",
  ].join('\n'),
);

interface View {
  period: Period;
  last: number;
  aspect?: string;
}

/** The one that was asked for, or else the leading ones and those of the newest alerts. */
export function aspectsToDraw(ranking: Ranking, alerts: Alert[], { aspect }: View): string[] {
  if (aspect !== undefined) return [aspect];
  const leading = ranking.aspects.slice(0, ASPECTS_SHOWN).map(({ id }) => id);
  const alerted = alerts.flatMap((alert) => (alert.aspect === 'general' ? [] : alert.aspect));
  return [...new Set([...leading, ...alerted.slice(0, ALERTED_SHOWN)])];
}

/** The last periods of a product that has at least one, with the alerts that fall in them. */
export function renderTrends(ranking: Ranking, trends: Trend[], alerts: Alert[], view: View): string {
  const { period, aspect } = view;
  const series = lastPeriods(trends, view).map((trend) => trend && onScale(trend, ranking.ratingScale));
  const shown = series.filter((trend) => trend !== undefined);
  const recent = alerts.filter(
    (alert) =>
      alert.status !== 'retracted' &&
      Date.parse(alert.to) >= Date.parse(shown[0].start) &&
      [alert.aspect, ...(alert.relatedAspects ?? []), undefined].includes(aspect),
  );
  const name = shorten(plain(ranking.productName ?? ranking.productId), 100);
  const reviews = plural(
    sum(shown, (trend) => trend.reviews),
    'review',
  );
  const heading = [
    colors.bold(aspect === undefined ? name : `${name}: ${plain(aspect)}`),
    colors.dim(
      `${reviews} in ${plural(series.length, period)}, the last starting ${dateOf(trends[trends.length - 1].start)}`,
    ),
  ];
  return [
    heading.join('\n'),
    aspect === undefined
      ? overview(series, aspectsToDraw(ranking, recent, view), period)
      : detail(shown, aspect),
    ...recent.map((alert) => renderAlert(alert).replace(/^/gm, '  ')),
  ].join('\n\n');
}

/** Consecutive periods up to the newest, with `undefined` for one that has no review. */
function lastPeriods(trends: Trend[], { period, last }: View): (Trend | undefined)[] {
  const byStart = new Map(trends.map((trend) => [trend.start, trend]));
  const series: (Trend | undefined)[] = [];
  let day = Date.parse(trends[trends.length - 1].start) / DAY_MS;
  for (; series.length < last; day = spanOf(period, day - 1).first)
    series.unshift(byStart.get(midnightOf(day)));
  return series.slice(series.findIndex((trend) => trend !== undefined));
}

function overview(series: (Trend | undefined)[], aspects: string[], period: Period): string {
  if (aspects.length === 0) return NO_OPINIONS;
  const shown = series.filter((trend) => trend !== undefined);
  const reviews = sum(shown, (trend) => trend.reviews);
  const rows = aspects.map((id) => {
    const peak = Math.max(...shown.map((trend) => figuresOf(trend, id).complaintShare));
    const latest = figuresOf(shown[shown.length - 1], id);
    const total = (name: keyof typeof UNMENTIONED) => sum(shown, (trend) => figuresOf(trend, id)[name]);
    return [
      shorten(plain(id), 22),
      count(total('positive') + total('negative') + total('neutral')),
      series.map((trend) => (trend ? markOf(figuresOf(trend, id).complaintShare, peak) : ' ')).join(''),
      percent(total('negative') / reviews),
      percent(peak),
      percent(latest.complaintShare),
      signed(sum(shown, (trend) => figuresOf(trend, id).impact * trend.reviews) / reviews),
      signed(latest.impact),
    ];
  });
  const header = [
    'Aspect',
    'Mentions',
    `Complaint share by ${period}`,
    'Mean',
    'Peak',
    'Last',
    'Impact',
    'Last',
  ];
  return table(header, rows, 'lrlrrrrr');
}

function detail(trends: Trend[], id: string): string {
  if (trends.every((trend) => figuresOf(trend, id) === UNMENTIONED)) {
    return '  None of these reviews mentions it. Leave out --aspect to see the leading aspects.';
  }
  const peak = Math.max(...trends.map((trend) => figuresOf(trend, id).complaintShare)) || 1;
  const rows = trends.map((trend) => {
    const { positive, negative, complaintShare, impact } = figuresOf(trend, id);
    return [
      dateOf(trend.start),
      count(trend.reviews),
      trend.meanRating?.toFixed(2) ?? '',
      count(positive),
      count(negative),
      `${colors.red(bar(complaintShare / peak, BAR_WIDTH))} ${percent(complaintShare).padStart(4)}`,
      signed(impact),
    ];
  });
  return table(
    ['From', 'Reviews', 'Rating', 'Praise', 'Complaints', 'Complaint share', 'Impact'],
    rows,
    'lrrrrlr',
  );
}

function markOf(share: number, peak: number): string {
  return share === 0 ? colors.dim('·') : colors.red(LEVELS[Math.ceil((share / peak) * LEVELS.length) - 1]);
}

const figuresOf = ({ aspects }: Trend, id: string) =>
  aspects.find((aspect) => aspect.id === id) ?? UNMENTIONED;
const sum = (trends: Trend[], figure: (trend: Trend) => number) =>
  trends.reduce((total, trend) => total + figure(trend), 0);

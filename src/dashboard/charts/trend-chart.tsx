import {
  Area,
  Bar,
  CartesianGrid,
  Cell,
  ComposedChart,
  Line,
  ReferenceArea,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import type { Alert } from '../../messages/alert.ts';
import type { RatingScale } from '../../messages/review.ts';
import type { Period } from '../../messages/trend.ts';
import { month, number, percent, shortDay, signed, stars, TONES, toneOf } from '../format.ts';
import { ALERT_FILL, AXIS, ChartTip } from './parts.tsx';
import { labelOf, startOf } from './periods.ts';
import { useChoose } from './use-choose.tsx';
import type { Row } from './use-series.ts';

export const ASPECT_MEASURES = { mentions: 'Mentions', complaintShare: 'Complaint share', impact: 'Impact' };

type Measure = keyof typeof ASPECT_MEASURES | 'meanRating' | 'reviews';

const TICKS: Record<Measure, (value: number) => string> = {
  mentions: number,
  reviews: number,
  meanRating: number,
  complaintShare: (share) => `${number(share * 100)}%`,
  impact: (stars) => signed(stars, 2),
};

const SHARE_AXIS_TOPS = [0.004, 0.02, 0.04, 0.08, 0.12, 0.2, 0.4, 0.6, 0.8, 1];

interface TrendChartProps {
  title: string;
  rows: Row[];
  period: Period;
  measure: Measure;
  height: number;
  alerts?: Alert[];
  /** Fixes the vertical axis. */
  scale?: RatingScale;
  /** The days to bring forward; the others fade. */
  chosen?: { start: string; end: string };
  onChoose?(start: string): void;
}

export function TrendChart({
  title,
  rows,
  period,
  measure,
  height,
  alerts = [],
  scale,
  chosen,
  onChoose,
}: TrendChartProps) {
  const { handlers, watcher } = useChoose(rows, onChoose);
  const within = (from: string, to: string) =>
    rows.filter(({ start }) => start >= startOf(period, from) && start <= to);
  const forward = new Set(chosen ? within(chosen.start, chosen.end) : rows);
  const bar = (key: keyof Row, fill: (row: Row) => string) => (
    <Bar key={key} dataKey={key} stackId="all" maxBarSize={28} isAnimationActive={false}>
      {rows.map((row) => (
        <Cell key={row.start} fill={fill(row)} fillOpacity={forward.has(row) ? 0.95 : 0.35} />
      ))}
    </Bar>
  );
  const curve = {
    dataKey: measure,
    type: 'monotone',
    strokeWidth: 2,
    isAnimationActive: false,
    connectNulls: true,
  } as const;
  const dot = rows.filter(({ reviews }) => reviews > 0).length === 1;
  const manyYears = rows[0].start.slice(0, 4) !== rows.at(-1)?.start.slice(0, 4) && rows.length > 40;
  return (
    <div {...handlers}>
      <ComposedChart
        responsive
        width="100%"
        height={height}
        aria-label={title}
        data={rows}
        margin={{ top: 8, right: 8 }}
        barCategoryGap="14%"
        cursor={onChoose && 'pointer'}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          {...AXIS}
          dataKey="start"
          scale="band"
          minTickGap={36}
          tickFormatter={period === 'month' || (period === 'week' && manyYears) ? month : shortDay}
        />
        <YAxis
          {...AXIS}
          width={44}
          tickCount={height > 200 ? 5 : 3}
          allowDecimals={measure !== 'mentions' && measure !== 'reviews'}
          {...(scale && {
            domain: [scale.min, scale.max],
            ticks: [scale.min, (scale.min + scale.max) / 2, scale.max],
          })}
          {...(measure === 'complaintShare' && { domain: [0, shareAxisTop(rows)] })}
          tickFormatter={TICKS[measure]}
        />
        {alerts.map(({ id, from, to, status }) => {
          const span = status === 'retracted' ? [] : within(from, to);
          return (
            span.length > 0 && (
              <ReferenceArea
                key={id}
                x1={span[0].start}
                x2={span.at(-1)?.start}
                // Rounding can put the last period's edge outside the plot, which by default drops the band.
                ifOverflow="visible"
                fill={ALERT_FILL}
                fillOpacity={1}
              />
            )
          );
        })}
        {measure === 'mentions' &&
          (['negative', 'neutral', 'positive'] as const).map((key) => bar(key, () => TONES[key].fill))}
        {measure === 'impact' && bar('impact', ({ impact }) => toneOf(impact ?? 0).fill)}
        {measure === 'reviews' && bar('reviews', () => 'var(--accent)')}
        {measure === 'complaintShare' && (
          <Area
            {...curve}
            dot={dot}
            stroke={TONES.negative.fill}
            fill={TONES.negative.fill}
            fillOpacity={0.12}
          />
        )}
        {measure === 'meanRating' && <Line {...curve} dot={dot} stroke="var(--accent)" />}
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: 'var(--neutral)' }}
          wrapperStyle={{ zIndex: 1 }}
          content={({ label }) => {
            const row = rows.find(({ start }) => start === label);
            return row && <ChartTip title={labelOf(period, row.start)} facts={factsOf(row, measure)} />;
          }}
        />
        {watcher}
      </ComposedChart>
    </div>
  );
}

/** Left to itself, the axis of a series of zeros runs to 400%. */
function shareAxisTop(rows: Row[]): number {
  const peak = Math.max(...rows.map(({ complaintShare }) => complaintShare ?? 0));
  return (peak > 0 && SHARE_AXIS_TOPS.find((top) => top >= peak)) || 1;
}

function factsOf(row: Row, measure: Measure): [string, string][] {
  const reviews: [string, string] = ['All reviews', number(row.reviews)];
  if (measure === 'meanRating' || measure === 'reviews') {
    return [['Mean rating', row.meanRating?.toFixed(2) ?? 'none'], reviews];
  }
  return [
    ['Praise', number(row.positive)],
    ['Neutral', number(row.neutral)],
    ['Complaints', number(row.negative)],
    reviews,
    ['Complaint share', percent(row.complaintShare ?? 0)],
    ['Impact', row.impact === null ? '–' : stars(row.impact)],
  ];
}

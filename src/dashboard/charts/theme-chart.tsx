import { Bar, BarChart, CartesianGrid, Cell, Tooltip, XAxis, YAxis } from 'recharts';
import type { Theme } from '../../messages/themes.ts';
import type { ThemeList } from '../data/backend.ts';
import { dayOf, KINDS, month, number, percent, shortDay } from '../format.ts';
import { AXIS, ChartTip } from './parts.tsx';
import { labelOf } from './periods.ts';
import { useChoose } from './use-choose.tsx';

export const THEME_MEASURES = { reviews: 'Reviews', share: 'Share' };

interface ThemeChartProps {
  theme: Theme;
  list: ThemeList;
  measure: keyof typeof THEME_MEASURES;
  /** The first day of the period to bring forward; the others fade. */
  chosen?: string;
  onChoose?(start: string): void;
}

export function ThemeChart({ theme, list: { period, periods }, measure, chosen, onChoose }: ThemeChartProps) {
  const rows = periods.map(({ start, reviews: all }, index) => {
    const reviews = theme.trend[index];
    return { start: dayOf(start), all, reviews, share: reviews / (all || 1) };
  });
  const { handlers, watcher } = useChoose(rows, onChoose);
  return (
    <div {...handlers}>
      <BarChart
        responsive
        width="100%"
        height={200}
        aria-label={`${theme.name} by ${period}`}
        data={rows}
        margin={{ top: 8, right: 8 }}
        cursor={onChoose && 'pointer'}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          {...AXIS}
          dataKey="start"
          minTickGap={24}
          tickFormatter={period === 'month' ? month : shortDay}
        />
        <YAxis
          {...AXIS}
          width={44}
          allowDecimals={measure === 'share'}
          tickFormatter={measure === 'share' ? (share) => `${number(share * 100)}%` : number}
        />
        <Bar dataKey={measure} maxBarSize={36} isAnimationActive={false} fill={KINDS[theme.kind].fill}>
          {rows.map(({ start }) => (
            <Cell key={start} fillOpacity={start === (chosen ?? start) ? 0.95 : 0.35} />
          ))}
        </Bar>
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--track)' }}
          content={({ label }) => {
            const row = rows.find(({ start }) => start === label);
            if (!row) return null;
            const facts: [string, string][] = [
              ['In this theme', number(row.reviews)],
              ['All reviews', number(row.all)],
              ['Share', percent(row.share)],
            ];
            return <ChartTip title={labelOf(period, row.start)} facts={facts} />;
          }}
        />
        {watcher}
      </BarChart>
    </div>
  );
}

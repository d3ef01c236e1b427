import { Area, AreaChart, YAxis } from 'recharts';

interface SparklineProps {
  values: (number | null)[];
  color: string;
  floor?: 0 | 'dataMin';
}

/** The shape of a figure's recent past, with no scale: the trends view has the numbers. */
export function Sparkline({ values, color, floor = 0 }: SparklineProps) {
  if (values.filter((value) => value !== null).length < 3) return null;
  return (
    <AreaChart
      width={96}
      height={32}
      data={values.map((value) => ({ value }))}
      margin={{ top: 2, bottom: 2 }}
      accessibilityLayer={false}
      style={{ pointerEvents: 'none' }}
      aria-hidden
    >
      <YAxis hide domain={[floor, 'dataMax']} />
      <Area
        dataKey="value"
        type="monotone"
        connectNulls
        isAnimationActive={false}
        stroke={color}
        strokeWidth={1.5}
        fill={color}
        fillOpacity={0.1}
      />
    </AreaChart>
  );
}

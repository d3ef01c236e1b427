import {
  DefaultZIndexes,
  ReferenceArea,
  ReferenceLine,
  ScatterChart,
  usePlotArea,
  useXAxisScale,
  useYAxisScale,
  XAxis,
  YAxis,
  ZIndexLayer,
} from 'recharts';
import type { RankedAspect } from '../../messages/ranking.ts';
import type { AspectLink } from '../components/ranking-table.tsx';
import { number, percent, TONES } from '../format.ts';
import { AXIS } from './parts.tsx';
import { placeLabels } from './place-labels.ts';

const SHOWN = 12;

/** Praise as a share of praise and complaints. */
export const satisfactionOf = ({ positive, negative }: RankedAspect) => positive / (positive + negative);

interface PriorityMapProps {
  aspects: RankedAspect[];
  /** These are numbered, in order. */
  fixes: RankedAspect[];
  linkTo: AspectLink;
}

/** Importance against satisfaction. The lines stand at the means of the aspects shown. */
export function PriorityMap({ aspects, fixes, linkTo }: PriorityMapProps) {
  const shown = [...new Set([...fixes, ...aspects.slice(0, SHOWN)])].filter(
    (each) => each.positive + each.negative > 0,
  );
  if (shown.length === 0) return null;
  const mean = (of: (aspect: RankedAspect) => number) =>
    shown.reduce((sum, each) => sum + of(each), 0) / shown.length;
  const [x, y] = [mean(satisfactionOf), mean(({ importance }) => importance)];
  const highest = Math.max(0.01, ...shown.map(({ importance }) => importance));
  const step = [0.01, 0.02, 0.05, 0.1, 0.2].find((each) => each * 5 >= highest * 1.15) ?? 0.25;
  const ticks = Array.from({ length: Math.ceil((highest * 1.15) / step) + 1 }, (_, index) => index * step);
  const top = ticks[ticks.length - 1];
  const share = (value: number) => (value > 1 ? '' : `${number(value * 100)}%`);
  const title = { fill: 'var(--mantine-color-dimmed)', textAnchor: 'middle' } as const;
  const upper = (value: string, polarity: 'negative' | 'positive') => {
    const { fill, text } = TONES[polarity];
    const position = polarity === 'negative' ? 'insideTopLeft' : 'insideTopRight';
    return {
      y1: top,
      y2: y,
      fill,
      fillOpacity: 0.09,
      label: { value, position, fill: text, fontWeight: 600 },
    } as const;
  };
  return (
    <ScatterChart
      responsive
      width="100%"
      height={440}
      data={shown}
      margin={{ top: 8, right: 16, bottom: 4 }}
      accessibilityLayer={false}
      role="group"
      aria-label="Importance against satisfaction"
    >
      <XAxis
        {...AXIS}
        dataKey={satisfactionOf}
        type="number"
        domain={[-0.04, 1.04]}
        allowDataOverflow
        ticks={[0, 0.25, 0.5, 0.75, 1]}
        tickFormatter={share}
        height={40}
        label={{ ...title, value: 'Satisfaction', position: 'insideBottom' }}
      />
      <YAxis
        {...AXIS}
        dataKey="importance"
        type="number"
        domain={[-top / 25, top]}
        allowDataOverflow
        ticks={ticks}
        tickFormatter={share}
        width={54}
        label={{ ...title, value: 'Importance', angle: -90, position: 'insideLeft' }}
      />
      <ReferenceArea y2={-top / 25} y1={y} fill="var(--track)" fillOpacity={0.5} />
      <ReferenceArea x2={x} {...upper('Less liked', 'negative')} />
      <ReferenceArea x1={x} {...upper('Better liked', 'positive')} />
      <ReferenceLine x={x} stroke="var(--neutral)" strokeDasharray="3 3" />
      <ReferenceLine y={y} stroke="var(--neutral)" strokeDasharray="3 3" />
      <ZIndexLayer zIndex={DefaultZIndexes.scatter}>
        <Points aspects={shown} fixes={fixes} linkTo={linkTo} />
      </ZIndexLayer>
    </ScatterChart>
  );
}

function Points({ aspects, fixes, linkTo }: PriorityMapProps) {
  const [xOf, yOf, frame] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  if (!xOf || !yOf || !frame) return null;
  const dots = aspects.map((aspect) => ({
    aspect,
    label: aspect.id,
    x: xOf(satisfactionOf(aspect)) ?? 0,
    y: yOf(aspect.importance) ?? 0,
    radius: fixes.includes(aspect) ? 10 : 5,
  }));
  const labels = placeLabels(dots, frame);
  return dots
    .map(({ aspect, x, y, radius }, index) => {
      const place = fixes.indexOf(aspect) + 1;
      const label = labels[index];
      const color = place ? TONES.negative.fill : 'var(--accent)';
      return (
        <a key={aspect.id} href={linkTo(aspect.id)} className="point">
          <title>{`${aspect.id}: importance ${percent(aspect.importance)}, satisfaction ${percent(satisfactionOf(aspect))}`}</title>
          <circle
            cx={x}
            cy={y}
            r={radius}
            fill={color}
            fillOpacity={aspect.evidence === 'thin' && !place ? 0.45 : 1}
            stroke="var(--mantine-color-body)"
          />
          {place > 0 && (
            <text x={x} y={y} textAnchor="middle" dominantBaseline="central" fill="white" fontWeight={700}>
              {place}
            </text>
          )}
          {label && (
            <text
              className="name"
              x={label.x + label.width / 2}
              y={label.y + label.height / 2}
              textAnchor="middle"
              dominantBaseline="central"
              fontWeight={place ? 600 : 400}
            >
              {aspect.id}
            </text>
          )}
        </a>
      );
    })
    .reverse();
}

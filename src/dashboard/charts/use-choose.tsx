import { type KeyboardEvent, type MouseEvent, type Ref, useImperativeHandle, useRef } from 'react';
import { useActiveTooltipLabel, usePlotArea } from 'recharts';

interface ChartState {
  active: ReturnType<typeof useActiveTooltipLabel>;
  plot: ReturnType<typeof usePlotArea>;
}

/**
 * Chooses one of a chart's periods by a click, a tap or a key. Recharts has no key that chooses, and gives a
 * tap the period of the tap before. `handlers` go on an element around the chart, and `watcher` inside it,
 * which is the only place that knows the chart's state.
 */
export function useChoose(rows: readonly { start: string }[], onChoose?: (start: string) => void) {
  const chart = useRef<ChartState>(undefined);
  const onKeyDownCapture = (event: KeyboardEvent) => {
    const active = chart.current?.active;
    if (!onChoose || !active || (event.key !== 'Enter' && event.key !== ' ')) return;
    // Space would scroll the page, and Enter would hide the tooltip.
    event.preventDefault();
    event.stopPropagation();
    onChoose(String(active));
  };
  const onClick = ({ clientX, currentTarget }: MouseEvent) => {
    const plot = chart.current?.plot;
    if (!onChoose || !plot) return;
    const across = (clientX - currentTarget.getBoundingClientRect().left - plot.x) / plot.width;
    const row = rows[Math.floor(across * rows.length)];
    if (row) onChoose(row.start);
  };
  return { handlers: { onKeyDownCapture, onClick }, watcher: <Watcher ref={chart} /> };
}

function Watcher({ ref }: { ref: Ref<ChartState | undefined> }) {
  const [active, plot] = [useActiveTooltipLabel(), usePlotArea()];
  useImperativeHandle(ref, () => ({ active, plot }), [active, plot]);
  return null;
}

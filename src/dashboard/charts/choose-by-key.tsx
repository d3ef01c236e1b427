import { type KeyboardEvent, type Ref, useImperativeHandle, useRef } from 'react';
import { useActiveTooltipLabel } from 'recharts';

type Label = ReturnType<typeof useActiveTooltipLabel>;

/**
 * Recharts moves its tooltip with the arrow keys, but has no key that chooses. `onKeyDownCapture` goes on an
 * element around the chart, and `watcher` inside it, which is the only place that knows the tooltip's label.
 */
export function useChooseByKey(onChoose?: (label: string) => void) {
  const active = useRef<Label>(undefined);
  const onKeyDownCapture = (event: KeyboardEvent) => {
    if (!onChoose || !active.current || (event.key !== 'Enter' && event.key !== ' ')) return;
    // Space would scroll the page, and Enter would hide the tooltip.
    event.preventDefault();
    event.stopPropagation();
    onChoose(String(active.current));
  };
  return { onKeyDownCapture, watcher: <ActiveLabel ref={active} /> };
}

function ActiveLabel({ ref }: { ref: Ref<Label> }) {
  const label = useActiveTooltipLabel();
  useImperativeHandle(ref, () => label, [label]);
  return null;
}

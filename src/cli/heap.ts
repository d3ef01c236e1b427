import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** The heap may grow by the larger of these between full collections. */
const GROWTH = { bytes: 160 * 2 ** 20, percent: 30 };
const EVERY_MS = 1000;

/** Left alone, V8 lets a heap grow to four times what is live. One small share for all sizes collects a small heap too often. */
export function boundHeapGrowth(): void {
  const bound = () => {
    const percent = Math.round((100 * GROWTH.bytes) / getHeapStatistics().used_heap_size);
    setFlagsFromString(`--heap-growing-percent=${Math.min(Math.max(percent, GROWTH.percent), 300)}`);
  };
  setInterval(bound, EVERY_MS).unref();
}

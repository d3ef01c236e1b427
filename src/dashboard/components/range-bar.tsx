import { Box } from '@mantine/core';

interface RangeBarProps {
  value: number;
  range: [number, number];
  /** The value that fills the track. */
  widest: number;
  color: string;
  label: string;
  faint?: boolean;
}

/** A figure as a bar, with its range as a whisker. */
export function RangeBar({ value, range: [low, high], widest, color, label, faint }: RangeBarProps) {
  const length = (part: number) => `${(part / widest) * 100}%`;
  return (
    <div className="track" role="img" aria-label={label}>
      <Box w={length(value)} bg={color} opacity={faint ? 0.4 : 0.85} />
      <Box className="whisker" left={length(low)} w={length(high - low)} />
    </div>
  );
}

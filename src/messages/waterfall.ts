/** What the terminal and the dashboard share in showing an explanation. */
import type { Explanation, Part } from './explanation.ts';

export interface Step {
  part: Part;
  label: string;
  /** Where its bar starts and ends, from 0 to 1 across the chart. */
  from: number;
  to: number;
}

function labelOf({ kind, name, polarity }: Part): string {
  if (kind === 'aspect') return `${polarity === 'positive' ? 'praise of' : 'complaints about'} ${name}`;
  return polarity === 'positive' ? `praise: ${name}` : name;
}

/** Each bar starts where the last one ended. What is unexplained comes last, and `total` spans the whole change. */
export function waterfallOf({ parts }: Explanation): { steps: Step[]; total: Pick<Step, 'from' | 'to'> } {
  const ordered = parts.toSorted(
    (a, b) => Number(a.kind === 'unexplained') - Number(b.kind === 'unexplained'),
  );
  const levels = [0];
  for (const [at, { stars }] of ordered.entries()) levels.push(levels[at] + stars);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const places = levels.map((level) => (level - low) / (high - low || 1));
  return {
    steps: ordered.map((part, at) => ({ part, label: labelOf(part), from: places[at], to: places[at + 1] })),
    total: { from: places[0], to: places[ordered.length] },
  };
}

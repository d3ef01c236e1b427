import { rounded } from '../ranking/rounded.ts';
import { countBelow } from '../trends/day-counts.ts';

/** The rated reviews of two sides. A review's place in it is its row, and lists of rows are ascending. */
export interface Sample {
  /** From 0 to 1, side a's first. */
  ratings: readonly number[];
  sizeOfA: number;
  /** The share of the reviews that are on both sides. They cancel, so they add no noise. */
  overlap: number;
  /** Whether each review is neither unhappy nor complaining. */
  content: readonly boolean[];
}

export function sidesOf(rows: readonly number[], { sizeOfA }: Sample): number[][] {
  const inA = countBelow(rows, sizeOfA);
  return [rows.slice(0, inA), rows.slice(inA)];
}

export function sharesOf(rows: readonly number[], { ratings, sizeOfA }: Sample): { a: number; b: number } {
  const inA = countBelow(rows, sizeOfA);
  return { a: rounded(inA / sizeOfA), b: rounded((rows.length - inA) / (ratings.length - sizeOfA)) };
}

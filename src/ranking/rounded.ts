/** A published figure: four decimals, and never a negative zero. */
export function rounded(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}

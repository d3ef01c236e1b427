import { InputError } from '../../messages/errors.ts';
import type { RatingScale } from '../../messages/review.ts';
import type { NameOption } from '../option-names.ts';

/** How many ratings have each value. */
export type Tally = Map<number, number>;

const USUAL_TOPS = [5, 10, 100];
/** So few ratings above a scale are mistakes rather than signs of a wider one. */
const STRAYS = 5;

export function addToTally(tally: Tally, rating: number): void {
  // Rounding up to halves, and capping, keep a tally small and each rating on its side of every usual top.
  let rounded = Math.min(Math.ceil(rating * 2) / 2, 101);
  if (rating < 1 && rating !== 0) rounded = rating < 0 ? -1 : 0.5;
  tally.set(rounded, (tally.get(rounded) ?? 0) + 1);
}

/**
 * The scale that a file's ratings are on. `top` is given where the cells or the column's name state it.
 * A file in aspectrank's own shape promises 1 to 5, so there a doubtful rating is a bad row, not a reason to stop.
 */
export function inferScale(
  tally: Tally,
  { top, ownShape, option }: { top?: number; ownShape: boolean; option: NameOption },
): RatingScale {
  const values = [...tally.keys()];
  const doubt = (what: string) =>
    new InputError(`the rating scale is unclear: ${what}. Give it, as with ${option('scale', '1-10')}`);
  if (top === undefined && !ownShape) {
    const isOnly = (...allowed: number[]) => values.every((value) => allowed.includes(value));
    // Thumbs, or a sentiment score.
    if ((tally.has(0.5) || (tally.has(1) && values.length > 1)) && isOnly(-1, 0, 0.5, 1))
      return { min: tally.has(-1) ? -1 : 0, max: 1 };
    if ((tally.get(0) ?? 0) > STRAYS && (tally.get(4) ?? 0) > STRAYS && isOnly(0, 1, 2, 3, 4))
      throw doubt('the ratings run from 0 to 4');
    if (tally.has(50) && isOnly(10, 20, 30, 40, 50)) return { min: 10, max: 50 };
  }
  const max = top ?? inferTop(tally, ownShape, doubt);
  // Among five stars a zero means "not rated"; on wider scales, and beside half stars, it is the lowest mark.
  const reachesZero = max > 5 ? max === 100 || tally.has(0) || tally.has(0.5) : tally.has(0.5) && !ownShape;
  return { min: reachesZero ? 0 : 1, max };
}

function inferTop(tally: Tally, ownShape: boolean, doubt: (what: string) => Error): number {
  const between = (low: number, high: number) => [...tally].filter(([value]) => value > low && value <= high);
  const sum = (entries: [number, number][]) => entries.reduce((total, [, count]) => total + count, 0);
  const total = sum(between(0, Infinity));

  if (!ownShape && sum(between(100, Infinity)) > total / 2) throw doubt('most ratings are above 100');
  for (let step = USUAL_TOPS.length - 1; step > 0; step--) {
    const [narrower = 0, wider = 0] = USUAL_TOPS.slice(step - 1);
    const above = between(narrower, wider);
    const count = sum(above);
    const share = count / total;
    if (count === 0 || (count === 1 && (ownShape || total > 3))) continue;
    const highest = Math.max(...above.map(([value]) => value));
    const isCommon = share >= (ownShape || wider > 10 ? 0.5 : 0.25);
    const isVaried = above.length >= (wider > 10 ? 10 : 3) && (share >= 0.02 || count > STRAYS);
    if (isCommon || isVaried) {
      // Many ratings that stop well short of the top may be on a scale of 7, or of 20.
      if (count >= 20 && highest <= wider * 0.7) throw doubt(`the highest of ${total} ratings is ${highest}`);
      return wider;
    }
    const areStrays = (count <= STRAYS && share <= 0.1) || (wider > 10 && above.length <= 2);
    if (!areStrays && !(ownShape && count <= STRAYS)) {
      throw doubt(`${count} of ${total} ratings are above ${narrower}, up to ${highest}`);
    }
  }
  return 5;
}

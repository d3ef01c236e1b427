import type { Design } from './design.ts';

/** How many times commoner than the next a row can credibly be. Without opinions, rows differ only in rating. */
const CREDIBLE_LEAD = { withOpinions: 4, without: 20 };
const CREDIBLE_REVIEWS = 10;
/** Floods are few among many rows: beyond the first, at most one for each so many. */
const ROWS_FOR_A_FLOOD = 10;
/** Reviews without opinions count at most this share of those with them. */
const MOST_SILENT = 0.5;

/** Identical reviews are not independent evidence, so each flood of them is given the weight of a few. */
export function discountFloods(design: Design): Design {
  const { start, column, opinion, columns } = design;
  const reviews = design.reviews.slice();
  const [spoken, silent]: number[][] = [[], []];
  for (let row = 0; row < reviews.length; row++) (start[row] === start[row + 1] ? silent : spoken).push(row);
  const mostFloods = 1 + Math.floor(spoken.length / ROWS_FOR_A_FLOOD);
  const spokenTotal = discountCommonest(reviews, spoken, CREDIBLE_LEAD.withOpinions, mostFloods);
  const share = (MOST_SILENT * spokenTotal) / discountCommonest(reviews, silent, CREDIBLE_LEAD.without, 1);
  if (share < 1) for (const row of silent) reviews[row] *= share;

  const flood = { praise: new Int32Array(columns), complaints: new Int32Array(columns) };
  for (const row of spoken) {
    const excess = design.reviews[row] - reviews[row];
    for (let entry = start[row]; excess > 0 && entry < start[row + 1]; entry++) {
      const side = opinion[entry] > 0 ? flood.praise : flood.complaints;
      if (column[entry] < columns - 1) side[column[entry]] += excess;
    }
  }
  return { ...design, reviews, flood };
}

/**
 * Finds the last place among the `most` commonest rows at which a row leads the next by more than is credible. The
 * rows up to there count for less the larger they are, down to as much as that next between them.
 * Gives the reviews that are left.
 */
function discountCommonest(reviews: Float64Array, rows: number[], lead: number, most: number): number {
  // Nearly all rows are of one review, and those need no sorting.
  const repeated = rows.filter((row) => reviews[row] > 1).sort((a, b) => reviews[b] - reviews[a]);
  const after = (place: number) => reviews[repeated[place + 1]] ?? 1;
  const credibleAt = (place: number) => Math.max(CREDIBLE_REVIEWS, lead * after(place));
  const last = repeated.slice(0, most).findLastIndex((row, place) => reviews[row] > credibleAt(place));
  const least = Math.ceil(after(last) / (last + 1));
  for (const row of repeated.slice(0, last + 1))
    reviews[row] = Math.max(least, Math.floor(credibleAt(last) ** 2 / reviews[row]));
  return rows.reduce((total, row) => total + reviews[row], 0);
}

import type { Design } from './design.ts';

/** How many times commoner than the next a row can credibly be. Without opinions, rows differ only in rating. */
const CREDIBLE_LEAD = { withOpinions: 4, without: 20 };
const CREDIBLE_REVIEWS = 10;
/** Reviews without opinions count at most this share of those with them. */
const MOST_SILENT = 0.5;

/** Identical reviews are not independent evidence, so a flood of them is given the weight of a few. */
export function discountFloods(design: Design): Design {
  const { start, column, opinion, columns } = design;
  const reviews = design.reviews.slice();
  const isSilent = (row: number) => start[row] === start[row + 1];
  const spoken = discountCommonest(reviews, (row) => !isSilent(row), CREDIBLE_LEAD.withOpinions);
  const silent = discountCommonest(reviews, isSilent, CREDIBLE_LEAD.without);
  const share = (MOST_SILENT * spoken.total) / silent.total;
  if (share < 1) {
    for (let row = 0; row < reviews.length; row++) if (isSilent(row)) reviews[row] *= share;
  }
  const flood = new Int32Array(columns);
  for (let entry = start[spoken.commonest]; entry < start[spoken.commonest + 1]; entry++) {
    if (column[entry] < columns - 1) flood[column[entry]] = spoken.excess * opinion[entry];
  }
  return { ...design, reviews, flood };
}

/** Past a credible lead, the commonest of some rows counts for less and less, down to as much as the next. */
function discountCommonest(reviews: Float64Array, among: (row: number) => boolean, lead: number) {
  let commonest = 0;
  let first = 0;
  let second = 0;
  let total = 0;
  for (let row = 0; row < reviews.length; row++) {
    if (!among(row)) continue;
    total += reviews[row];
    second = Math.max(second, Math.min(first, reviews[row]));
    if (reviews[row] > first) [first, commonest] = [reviews[row], row];
  }
  const credible = Math.max(CREDIBLE_REVIEWS, lead * second);
  const excess = first > credible ? first - Math.max(second, 1, Math.floor(credible ** 2 / first)) : 0;
  reviews[commonest] -= excess;
  return { commonest, excess, total: total - excess };
}

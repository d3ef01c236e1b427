import { isAspect } from './leading.ts';
import type { OpinionTable, Source, Tally } from './opinion-table.ts';

const MOST_SOURCES = 32;
const LEAST_SOURCE_REVIEWS = 5;
const LEFT_OUT = -1;

/** The rated reviews as a sparse matrix: a row for each distinct review, a column for each weight. */
export interface Design {
  rows: number;
  /** One for each of the chosen aspects, then a last one that all other aspects share. */
  columns: number;
  /** Each large source has an intercept, and the small ones share a last one. */
  intercepts: number;
  /** A row's entries run from its start to the next row's. */
  start: Int32Array;
  column: Int32Array;
  /** 1 for praise and −1 for a complaint. The shared column has one entry for the count of each. */
  opinion: Int32Array;
  praises: Int32Array;
  complaints: Int32Array;
  intercept: Int32Array;
  rating: Float64Array;
  reviews: Float64Array;
  /** By column: the opinions that `discountFloods` set aside. */
  flood?: { praise: Int32Array; complaints: Int32Array };
}

/** `sources` come largest first. */
export function designOf(table: OpinionTable, sources: readonly Source[], chosen: readonly Tally[]): Design {
  const shared = chosen.length;
  const columnOf = new Int32Array(table.slots);
  let mostEntries = 0;
  for (const tally of table.tallies.values()) {
    columnOf[tally.slot] = isAspect(tally) ? shared : LEFT_OUT;
    mostEntries += tally.opinions;
  }
  for (let place = 0; place < shared; place++) columnOf[chosen[place].slot] = place;

  const large = Math.min(
    sources.filter(({ reviews }) => reviews >= LEAST_SOURCE_REVIEWS).length,
    MOST_SOURCES,
  );
  const rows = sources.reduce((sum, source) => sum + source.rows.size, 0);
  const design: Design = {
    rows,
    columns: shared + 1,
    intercepts: Math.min(sources.length, large + 1),
    start: new Int32Array(rows + 1),
    column: new Int32Array(mostEntries),
    opinion: new Int32Array(mostEntries),
    praises: new Int32Array(rows),
    complaints: new Int32Array(rows),
    intercept: new Int32Array(rows),
    rating: new Float64Array(rows),
    reviews: new Float64Array(rows),
  };
  const { column, opinion } = design;
  let row = 0;
  let entry = 0;
  for (let place = 0; place < sources.length; place++) {
    for (const { codes, rating, reviews } of sources[place].rows.values()) {
      let opinions = 0;
      let complaints = 0;
      let otherPraises = 0;
      let otherComplaints = 0;
      for (const code of codes) {
        const own = columnOf[code >> 1];
        if (own === LEFT_OUT) continue;
        const complaint = code & 1;
        opinions++;
        complaints += complaint;
        if (own === shared) {
          otherPraises += 1 - complaint;
          otherComplaints += complaint;
        } else {
          column[entry] = own;
          opinion[entry++] = 1 - 2 * complaint;
        }
      }
      if (otherPraises > 0) {
        column[entry] = shared;
        opinion[entry++] = otherPraises;
      }
      if (otherComplaints > 0) {
        column[entry] = shared;
        opinion[entry++] = -otherComplaints;
      }
      design.praises[row] = opinions - complaints;
      design.complaints[row] = complaints;
      design.intercept[row] = Math.min(place, large);
      design.rating[row] = rating;
      design.reviews[row] = reviews;
      design.start[++row] = entry;
    }
  }
  return design;
}

/** Whether there are opinions, and two reviews that share an intercept differ in rating. */
export function canExplainRatings({ rows, start, intercept, rating }: Design): boolean {
  if (start[rows] === 0) return false;
  // The rows of an intercept are next to each other.
  return rating.some((value, row) => intercept[row] === intercept[row - 1] && value !== rating[row - 1]);
}

/** Each row's rating, moved by as much as its source is harsher or kinder than all reviews together. */
export function levelledRatings({ rows, intercepts, intercept, rating, reviews }: Design): Float64Array {
  const sums = new Float64Array(intercepts);
  const counts = new Float64Array(intercepts);
  for (let row = 0; row < rows; row++) {
    sums[intercept[row]] += reviews[row] * rating[row];
    counts[intercept[row]] += reviews[row];
  }
  const mean = sumOf(sums) / sumOf(counts);
  return rating.map((value, row) => value + (mean - sums[intercept[row]] / counts[intercept[row]]));
}

export function sumOf(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

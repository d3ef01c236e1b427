/** Tells a row of names from a row of data. */
import { meaningsOf, NAMED } from '../columns/names.ts';
import { shortText } from '../values/cell.ts';
import { parseDate } from '../values/date.ts';
import { parseRating } from '../values/rating.ts';
import words from '../words/values.json' with { type: 'json' };

const LONGEST_NAME = 60;

export function filledCells(cells: string[]): string[] {
  return cells.filter((cell) => cell.trim() !== '');
}

/** "Good" is more often a review than the name of a column. */
export function isKnown(name: string): boolean {
  if (name.length >= LONGEST_NAME || words.verdicts.includes(shortText(name))) return false;
  return [...meaningsOf(name).values()].some((score) => score >= NAMED);
}

function fieldsAmong(cells: string[]): number {
  return new Set(cells.filter(isKnown).map((name) => [...meaningsOf(name).keys()][0])).size;
}

/** A number, a date or "4 out of 5", but not a name such as "Rating 1". */
export function isValue(cell: string): boolean {
  if (!/\d/.test(cell)) return false;
  const rating = parseRating(cell);
  return (
    parseDate(cell) !== undefined ||
    (rating !== undefined && (rating.outOf !== undefined || !/^\p{L}/u.test(cell)))
  );
}

export function holdsData(cells: string[]): boolean {
  return cells.some(isValue) && cells.filter(isKnown).length <= 1;
}

/** Whether the names stand down the first column, with a review in each further column. */
export function isTurned(rows: string[][]): boolean {
  const firsts = rows.map(([cell = '']) => cell);
  const fields = fieldsAmong(firsts);
  return fields >= 3 && fields * 2 > firsts.length && rows.every((cells) => fieldsAmong(cells) < 3);
}

/** Whether a row among the data is a header, as when two exports are pasted together. */
export function isHeader(cells: string[]): boolean {
  if (cells.some((cell) => cell.length >= LONGEST_NAME || /^\d/.test(cell))) return false;
  const filled = filledCells(cells);
  const needed = Math.max(3, 0.6 * filled.length);
  // Every row comes this way, so the count ends as soon as it cannot be reached.
  let possible = filled.length;
  for (const cell of filled) {
    if (possible < needed) return false;
    if (/\d/.test(cell) || !isKnown(cell)) possible--;
  }
  return fieldsAmong(filled) >= needed;
}

/** Whether two headers give each column the same meaning. */
export function meanTheSame(names: string[], others: string[]): boolean {
  const fieldOf = (name = '') => [...meaningsOf(name).keys()][0];
  return names.every((name, place) => fieldOf(name) === fieldOf(others[place]));
}

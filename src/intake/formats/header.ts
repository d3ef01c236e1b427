import { isProse } from '../columns/fit.ts';
import { parseRating } from '../values/rating.ts';
import words from '../words/values.json' with { type: 'json' };
import { filledCells, holdsData, isKnown, isValue } from './row-kinds.ts';

export interface Header {
  /** The columns' names; their numbers where the table has no header. */
  names: string[];
  /** The index of the first row of data. */
  dataFrom: number;
  /** Questions whose one answer stands in any of several columns, as the places of the first and the last. */
  choices: [first: number, last: number][];
  /** How many names are known ones. */
  known: number;
}

/** How many rows a header is looked for in, past titles and export details. */
export const HEADER_ROWS = 30;
const MOST_TITLE_ROWS = 3;

/** Finds the header among a table's first rows: the row, no narrower than most, with the most known names. */
export function findHeader(rows: string[][]): Header {
  const head = rows.slice(0, HEADER_ROWS);
  const widths = head.map((cells) => filledCells(cells).length);
  const usualWidth = widths.toSorted((a, b) => a - b)[Math.floor(widths.length * 0.75)] ?? 0;
  const isWide = (index: number) => (widths[index] ?? 0) * 2 > usualWidth;

  const known = head.map((cells, index) => {
    const count = holdsData(cells) ? 0 : cells.filter(isKnown).length - (isWide(index) ? 0 : 1);
    // Below several full rows, one known word is somebody's review.
    const fullAbove = widths.slice(0, index).filter((width) => width >= usualWidth).length;
    return count === 1 && fullAbove > MOST_TITLE_ROWS ? 0 : count;
  });
  const most = Math.max(0, ...known);
  const at = most > 0 ? known.indexOf(most) : head.findIndex((_, index) => isWide(index));
  const cells = head[at] ?? [];
  const isSentence = cells.length === 1 && !cells[0]?.trim().endsWith('?');
  if (most === 0 && (holdsData(cells) || isSentence || isLikeRowsBelow(cells, head.slice(at + 1)))) {
    const width = Math.max(...head.map(({ length }) => length));
    return {
      names: Array.from({ length: width }, (_, index) => `${index + 1}`),
      dataFrom: Math.max(at, 0),
      choices: [],
      known: 0,
    };
  }
  // Survey tools put the questions above a row that only says what kind of answer each takes.
  const subheader = [at + 1, at + 2].find((index) => isSubheader(head[index] ?? []));
  const joined = subheader ? undefined : joinedNames(cells, head[at + 1], head[at + 2]);
  const written = joined ?? (subheader ? (head[subheader - 1] ?? []) : cells);
  const names = written.map((name, index) => name.trim() || `${index + 1}`);
  const choices = subheader ? choicesOf(written, head[subheader] ?? []) : [];
  return { names, dataFrom: (subheader ?? at) + (joined ? 2 : 1), choices, known: most };
}

/** Whether a row has a rating in words, or a whole statement, where most rows below it have one too. */
function isLikeRowsBelow(cells: string[], below: string[][]): boolean {
  const isRating = (cell = '') => parseRating(cell) !== undefined && !isKnown(cell);
  const isStatement = (cell = '') => isProse(cell) && /[.!]$/.test(cell) && !/\b(your?|please)\b/i.test(cell);
  return [isRating, isStatement].some((test) =>
    cells.some(
      (cell, place) => test(cell) && below.filter((row) => test(row[place])).length * 2 > below.length,
    ),
  );
}

/** The names of a header in two rows, such as "Rating" over "Quality" and "Overall", if it is one. */
function joinedNames(upper: string[], lower: string[] = [], data: string[] = []): string[] | undefined {
  const spanned = [...upper.keys()].filter(
    (place) => place > 0 && !upper[place]?.trim() && lower[place]?.trim(),
  );
  if (spanned.length === 0 || lower.some(isValue) || !spanned.every((place) => isValue(data[place] ?? '')))
    return undefined;
  let heading = '';
  return upper.map((name, place) => {
    heading = name.trim() || heading;
    return lower[place]?.trim() ? `${heading} for ${lower[place].trim()}` : name;
  });
}

/** The questions that stand over a column for each rating: "Poor", "Fair", "Good". */
function choicesOf(questions: string[], labels: string[]): Header['choices'] {
  const firsts = [...questions.keys()].filter((place) => questions[place]?.trim());
  return firsts.flatMap((first, index): Header['choices'] => {
    const own = labels.slice(first, firsts[index + 1]);
    const ratings = own.filter((label) => parseRating(label) !== undefined);
    return own.length > 1 && ratings.length * 2 > own.length ? [[first, first + own.length - 1]] : [];
  });
}

function isSubheader(cells: string[]): boolean {
  return (
    cells.some((cell) => cell.startsWith('{"ImportId"')) ||
    cells.some((cell) => words.subheaders.includes(cell))
  );
}

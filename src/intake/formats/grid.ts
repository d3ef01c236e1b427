import { InputError } from '../../messages/errors.ts';
import { columnsNamed } from '../columns/column.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { peek } from '../peek.ts';
import { parseNumber } from '../values/cell.ts';
import words from '../words/values.json' with { type: 'json' };
import { findHeader, HEADER_ROWS, type Header } from './header.ts';
import type { Row, Table } from './row.ts';
import { filledCells, holdsData, isHeader, isTurned, meanTheSame } from './row-kinds.ts';

const labelAmong = (labels: string[]) => new RegExp(`^\\s*(${labels.join('|')}):?\\s*$`, 'i');
const TOTALS = labelAmong(words.totals);
const AVERAGES = labelAmong(words.averages);

/** Makes a table of rows of cells, from CSV or a sheet: finds its header, and sets aside what is not data. */
export async function tableOfGrid(format: string, grid: AsyncIterable<Row<string[]>[]>): Promise<Table> {
  let count = 0;
  const { head, all } = await peek(withoutEmptyRows(grid), (rows) => {
    count += rows.length;
    return count >= HEADER_ROWS;
  });
  const first = head.flat().filter((row) => row.value);
  const firstCells = first.map(({ value }) => value ?? []);
  if (isTurned(firstCells.slice(0, HEADER_ROWS))) {
    throw new InputError('its names stand down the first column; turn it, so that each review is a row');
  }
  const { names, dataFrom, choices } = findHeader(firstCells);
  if (names.length > MAX_COLUMNS)
    throw new InputError(`it has over ${MAX_COLUMNS} columns, which is the limit`);
  const headerLine = first[dataFrom - 1]?.line ?? 0;

  /** Titles and repeats of the header are left out. */
  function rowsFrom(row: Row<string[]>): Row<string[]> | [] {
    const { line, value: cells } = row;
    if (!cells) return line > headerLine ? row : [];
    if (line <= headerLine) {
      const isFull = names.length > 2 && filledCells(cells).length >= 0.75 * names.length;
      return line < headerLine && isFull && holdsData(cells)
        ? { line, cause: 'it stands above the header' }
        : [];
    }
    if (cells.every((cell, index) => !cell || cell.trim() === names[index])) return [];
    if (isHeader(cells)) {
      if (meanTheSame(names, cells)) return [];
      throw new InputError(
        `line ${line} is a header, and the rows above it have other columns or none. Keep one header, at the top`,
      );
    }
    gatherAnswers(cells, choices);
    const cause = faultOf(cells, names.length);
    return cause ? { line, cause } : row;
  }
  async function* rows() {
    for await (const batch of all) yield batch.flatMap(rowsFrom);
  }
  return { format, columns: columnsNamed(names), rows: rows() };
}

async function* withoutEmptyRows(grid: AsyncIterable<Row<string[]>[]>) {
  for await (const rows of grid)
    yield rows.filter(({ value }) => !value || value.some((cell) => cell.trim() !== ''));
}

/** Moves each question's answer to the column that bears the question. */
function gatherAnswers(cells: string[], choices: Header['choices']): void {
  for (const [first, last] of choices) {
    const [answer = ''] = filledCells(cells.slice(first, last + 1));
    cells.fill('', first, last + 1)[first] = answer;
  }
}

function faultOf(cells: string[], width: number): string | undefined {
  const overflows = cells.length > width && filledCells(cells.slice(width)).length > 0;
  if (overflows || (cells.length === 1 && width > 2)) {
    const count = cells.length === 1 ? 'one cell' : `${cells.length} cells`;
    return `the row has ${count} and the header ${width}; put quotes around text that holds a separator or a line break`;
  }
  return isTotals(cells) ? 'a row of totals is not a review' : undefined;
}

function isTotals(cells: string[]): boolean {
  const label = cells.find((cell) => cell !== '') ?? '';
  if (!TOTALS.test(label) && !AVERAGES.test(label)) return false;
  const numbers = filledCells(cells).slice(1).map(parseNumber);
  // "Average" can also be a verdict, beside a whole number of stars.
  return !numbers.includes(undefined) && (TOTALS.test(label) || !numbers.every(Number.isInteger));
}

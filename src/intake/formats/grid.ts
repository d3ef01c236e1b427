import { InputError } from '../../messages/errors.ts';
import { columnsNamed } from '../columns/column.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { peek } from '../peek.ts';
import { parseNumber } from '../values/cell.ts';
import words from '../words/values.json' with { type: 'json' };
import { filledCells, findHeader, HEADER_ROWS, type Header } from './header.ts';
import type { Row, Table } from './row.ts';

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
  const { names, dataFrom, choices } = findHeader(first.map(({ value }) => value ?? []));
  if (names.length > MAX_COLUMNS)
    throw new InputError(`it has over ${MAX_COLUMNS} columns, which is the limit`);
  const headerLine = first[dataFrom - 1]?.line ?? 0;

  async function* rows() {
    for await (const batch of all) {
      yield batch
        .filter(
          ({ line, value }) =>
            line > headerLine && !value?.every((cell, index) => !cell || cell.trim() === names[index]),
        )
        .map((row) => {
          if (row.value) gatherAnswers(row.value, choices);
          const cause = row.value && faultOf(row.value, names.length);
          return cause ? { line: row.line, cause } : row;
        });
    }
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

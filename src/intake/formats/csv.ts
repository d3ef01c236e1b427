import { CsvRows, type Dialect } from './csv-rows.ts';
import { tableOfGrid } from './grid.ts';
import { findHeader, HEADER_ROWS } from './header.ts';
import { type Line, splitLines } from './lines.ts';
import type { Table } from './row.ts';
import { filledCells } from './row-kinds.ts';

/** A file of one column has no separator, for which a character that text never holds stands in. */
const NONE = '\x1f';
/** A separator wins over none once about half of the rows agree with the header. */
const ONE_COLUMN_SCORE = 1.4;
const FORMATS = new Map([
  [NONE, 'text of one column'],
  [',', 'CSV'],
  ['\t', 'TSV'],
  [';', 'CSV with semicolons'],
  ['|', 'CSV with bars'],
]);

/** `head` is the start of the text that `chunks` holds whole. */
export function csvTable(head: string[], chunks: AsyncIterable<string>): Promise<Table> {
  const dialect = dialectOf(head.map((text, index) => ({ line: index + 1, text })));
  async function* grid() {
    const rows = new CsvRows(dialect);
    for await (const lines of splitLines(chunks)) yield rows.write(lines);
    yield rows.end();
  }
  return tableOfGrid(FORMATS.get(dialect.separator) ?? 'CSV', grid());
}

/** The separator that gives a header of known names, with rows of its width below it. */
function dialectOf(lines: Line[]): Dialect {
  const trials = [...FORMATS.keys()]
    .filter((separator) => separator === NONE || lines.some(({ text }) => text?.includes(separator)))
    .map((separator) => {
      const parser = new CsvRows({ separator });
      const rows = [...parser.write(lines), ...parser.end()]
        .flatMap(({ value }) => (value && filledCells(value).length > 0 ? [value] : []))
        .slice(0, HEADER_ROWS);
      const { names, dataFrom, known } = findHeader(rows);
      const data = rows.slice(dataFrom);
      const agreement = data.filter(({ length }) => length === names.length).length / (data.length || 1);
      const header = rows[dataFrom - 1]?.slice(1).filter(Boolean) ?? [];
      const spaced = header.length > 0 && header.every((name) => name.startsWith(' '));
      // With no known name to vouch for it, a comma before a space is punctuation.
      const isPunctuation = known === 0 && data[0]?.[1]?.startsWith(' ');
      const score = known + (names.length > 1 ? 3 * agreement : ONE_COLUMN_SCORE);
      return { separator, spaced, width: names.length, score: isPunctuation ? 0 : score };
    });
  return trials.reduce((best, trial) => (trial.score > best.score ? trial : best));
}

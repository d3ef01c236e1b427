import { CsvRows, type Dialect } from './csv-rows.ts';
import { tableOfGrid } from './grid.ts';
import { filledCells, findHeader, HEADER_ROWS } from './header.ts';
import { type Line, splitLines } from './lines.ts';
import type { Table } from './row.ts';

/** A file of one column has no separator, for which a character that text never holds stands in. */
const NONE = '\x1f';
const FORMATS = new Map([
  [NONE, 'text of one column'],
  [', ', 'CSV'],
  [',', 'CSV'],
  ['\t', 'TSV'],
  ['; ', 'CSV with semicolons'],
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
  const present = [...FORMATS.keys()].filter(
    (separator) => separator === NONE || lines.some(({ text }) => text?.includes(separator)),
  );
  const trials = present.map((separator) => {
    const parser = new CsvRows({ separator });
    const rows = [...parser.write(lines), ...parser.end()]
      .flatMap(({ value }) => (value && filledCells(value).length > 0 ? [value] : []))
      .slice(0, HEADER_ROWS);
    const { names, dataFrom, known } = findHeader(rows);
    const data = rows.slice(dataFrom);
    const agreement = data.filter(({ length }) => length === names.length).length / (data.length || 1);
    // With no known name to vouch for it, a comma before a space is punctuation.
    const isPunctuation = known === 0 && (separator.length > 1 || data[0]?.[1]?.startsWith(' '));
    const score = known + (names.length > 1 ? 3 * agreement : 1.4);
    return { separator, width: names.length, score: isPunctuation ? 0 : score };
  });
  return trials.reduce((best, trial) => (trial.score > best.score ? trial : best));
}

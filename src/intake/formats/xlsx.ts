import { InputError } from '../../messages/errors.ts';
import { formatTime } from '../../messages/incoming.ts';
import { type Field, meaningsOf } from '../columns/names.ts';
import { MAX_COLUMNS } from '../limits.ts';
import type { Choices } from '../options.ts';
import { quoted } from '../values/cell.ts';
import { tableOfGrid } from './grid.ts';
import { SheetError, type Table } from './row.ts';
import { readWorkbook, type Sheet } from './workbook.ts';

const BATCH_ROWS = 256;
/** What several reviews can share. A merged text or rating is one review's, however many rows it spans. */
const SHARED: Field[] = ['productId', 'productName', 'category', 'source', 'version', 'createdAt'];

/** The sheet that is named, or else the one visible sheet that has a column of review text. */
export async function xlsxTable(
  chunks: AsyncIterable<Buffer>,
  { sheet: wanted, option }: Choices,
): Promise<Table> {
  const all = await readWorkbook(chunks);
  const sheets = all.map(({ name }) => name);
  const listed = (names: unknown[]) => names.map(quoted).join(', ');
  if (wanted !== undefined) {
    const sheet = all.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (!sheet)
      throw new SheetError(`there is no sheet ${quoted(wanted)}; the sheets are ${listed(sheets)}`, sheets);
    return { ...(await tableOf(sheet)), sheets };
  }
  const tables = await Promise.all(all.filter(({ hidden }) => !hidden).map(tableOf));
  const withText = tables.filter(({ columns }) =>
    columns?.some(({ name }) => /^(text|pros)$/.test([...meaningsOf(name).keys()][0] ?? '')),
  );
  const candidates = withText.length > 0 ? withText : tables.filter(({ columns }) => columns?.length);
  if (candidates.length > 1) {
    const names = listed(candidates.map(({ sheet }) => sheet));
    throw new SheetError(
      `the sheets ${names} could each hold the reviews. Choose with ${option('sheet', 'NAME')}`,
      sheets,
    );
  }
  if (!candidates[0]) throw new InputError('the workbook is empty');
  return { ...candidates[0], sheets };
}

async function tableOf(sheet: Sheet): Promise<Table> {
  const { name, rows } = sheet;
  const format = `XLSX, sheet ${quoted(name)}`;
  let done = 0;
  async function* grid() {
    for (let first = 0; first < rows.length; first += BATCH_ROWS) {
      done = Math.min(first + BATCH_ROWS, rows.length);
      yield rows.slice(first, done).map((cells, index) => ({
        line: first + index + 1,
        value: cells.slice(0, MAX_COLUMNS).map(asWritten),
      }));
    }
  }
  // The header tells which merged cells are to be filled, so it is found first.
  if (sheet.merges.length > 0) fillMerges(sheet, await tableOfGrid(format, grid()));
  return { ...(await tableOfGrid(format, grid())), sheet: name, shareDone: () => done / (rows.length || 1) };
}

function asWritten(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  return Number.isNaN(cell.getTime()) ? '' : formatTime(Math.round(cell.getTime() / 1000) * 1000);
}

/** Writes a product or a date that is merged over several rows in each of them. */
function fillMerges({ rows, merges }: Sheet, { columns = [] }: Table): void {
  const isShared = columns.map(({ name }) => SHARED.some((field) => meaningsOf(name).has(field)));
  for (const { column, firstRow, lastRow } of merges.filter(({ column }) => isShared[column - 1])) {
    const place = column - 1;
    const cell = rows[firstRow - 1]?.[place];
    // A header's own cell may be merged over two rows.
    if (!cell || cell === columns[place].name) continue;
    for (let row = firstRow; row < lastRow && rows[row]?.[place] === null; row++) rows[row][place] = cell;
  }
}

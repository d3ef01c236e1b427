import { posix } from 'node:path';
import { InputError } from '../../messages/errors.ts';
import { meaningsOf } from '../columns/names.ts';
import type { Choices } from '../options.ts';
import { quoted } from '../values/cell.ts';
import { tableOfGrid } from './grid.ts';
import type { Row, Table } from './row.ts';
import { openWorkbook, type Workbook } from './workbook.ts';
import { lookupsOf, readPart, sheetHandler } from './xlsx-cells.ts';
import { withMergesFilled } from './xlsx-merges.ts';

const MAX_SHEETS = 50;

/** The sheet that is named, or else the one sheet that has a column of review text. */
export async function xlsxTable(
  chunks: AsyncIterable<Buffer>,
  { sheet: wanted, option }: Choices,
): Promise<Table> {
  const workbook = await openWorkbook(chunks);
  const { sheets, from1904 } = await contentsOf(workbook);
  const lookups = await lookupsOf(workbook, from1904);

  const open = async ({ name, part }: Sheet): Promise<Table> => {
    let done = 0;
    async function* grid() {
      const rows: Row<string[]>[] = [];
      for await (done of workbook.stream(part, sheetHandler(lookups, rows))) yield rows.splice(0);
    }
    const table = await tableOfGrid(`XLSX, sheet ${quoted(name)}`, grid());
    return { ...table, rows: withMergesFilled(table, workbook, part), shareDone: () => done };
  };
  const listed = (some: Sheet[]) => some.map(({ name }) => quoted(name)).join(', ');

  if (wanted !== undefined) {
    const sheet = sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
    if (!sheet) throw new InputError(`there is no sheet ${quoted(wanted)}; the sheets are ${listed(sheets)}`);
    return open(sheet);
  }
  const tables = await Promise.all(
    sheets.filter(({ hidden }) => !hidden).map(async (sheet) => ({ ...sheet, table: await open(sheet) })),
  );
  const withText = tables.filter(({ table }) =>
    table.columns?.some(({ name }) => /^(text|pros)$/.test([...meaningsOf(name).keys()][0] ?? '')),
  );
  const candidates = withText.length > 0 ? withText : tables.filter(({ table }) => table.columns?.length);
  if (candidates.length > 1)
    throw new InputError(
      `the sheets ${listed(candidates)} could each hold the reviews. Choose with ${option('sheet', 'NAME')}`,
    );
  if (!candidates[0]) throw new InputError('the workbook is empty');
  return candidates[0].table;
}

interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

async function contentsOf(workbook: Workbook): Promise<{ sheets: Sheet[]; from1904: boolean }> {
  if (workbook.sizeOf('xl/workbook.xml') === undefined) {
    throw new InputError(
      'it is a zip archive but not an XLSX workbook; unpack it, or save it as XLSX or CSV',
    );
  }
  const parts = new Map<string | undefined, string>();
  await readPart(workbook, 'xl/_rels/workbook.xml.rels', {
    open(_, { Id, Target }) {
      if (Target) parts.set(Id, posix.resolve('/xl', Target).slice(1));
    },
  });
  const sheets: Sheet[] = [];
  let from1904 = false;
  await readPart(workbook, 'xl/workbook.xml', {
    open(tag, attributes) {
      const { name = '', state = 'visible', date1904 } = attributes;
      if (tag === 'workbookPr') from1904 = date1904 === '1' || date1904 === 'true';
      const part =
        tag === 'sheet' && parts.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      if (part) sheets.push({ name, part, hidden: state !== 'visible' });
      if (sheets.length > MAX_SHEETS) throw new Error(`it has over ${MAX_SHEETS} sheets, which is the limit`);
    },
  });
  return { sheets, from1904 };
}

import { type Field, meaningsOf } from '../columns/names.ts';
import type { Row, Table } from './row.ts';
import type { Workbook } from './workbook.ts';
import { columnOf, readPart } from './xlsx-cells.ts';

/** What several reviews can share. A merged text or rating is one review's, however many rows it spans. */
const SHARED: Field[] = ['productId', 'productName', 'category', 'source', 'version', 'createdAt'];
const MAX_MERGES = 1_000_000;

/** One column's merged cells, as the last line of each by its first, and the one that is being read. */
interface Merges {
  lastLines: Map<number, number>;
  open?: { lastLine: number; cell: string };
}

/** A sheet's rows, with a product or a date that is merged over several of them written in each. */
export async function* withMergesFilled(
  { columns = [], rows }: Table,
  workbook: Workbook,
  part: string,
): AsyncIterable<Row[]> {
  const byColumn = new Map<number | undefined, Merges>();
  for (const [place, { name }] of columns.entries()) {
    if (SHARED.some((field) => meaningsOf(name).has(field))) byColumn.set(place, { lastLines: new Map() });
  }
  // A sheet lists its merges after its rows, so it is read twice, but parsed twice only if it has any.
  if (byColumn.size === 0 || !(await workbook.holds(part, 'mergeCell '))) return yield* rows;
  let count = 0;
  await readPart(workbook, part, {
    open(tag, { ref = '' }) {
      if (tag !== 'mergeCell') return;
      if (++count > MAX_MERGES) throw new Error(`it has over ${MAX_MERGES} merged cells, which is the limit`);
      const [firstLine, lastLine] = (ref.match(/\d+/g) ?? []).map(Number);
      if (lastLine > firstLine) byColumn.get(columnOf(ref))?.lastLines.set(firstLine, lastLine);
    },
  });

  for await (const batch of rows) {
    for (const { line, value: cells } of batch) {
      if (!Array.isArray(cells)) continue;
      for (const [place = 0, merges] of byColumn) {
        const lastLine = merges.lastLines.get(line);
        if (lastLine) merges.open = { lastLine, cell: cells[place] };
        else if (merges.open && line <= merges.open.lastLine) cells[place] ||= merges.open.cell;
      }
    }
    yield batch;
  }
}

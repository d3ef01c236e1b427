import type { Reading } from '../messages/imports.ts';
import { Admission } from './admission.ts';
import { CHUNK_BYTES, openContent } from './bytes.ts';
import { columnsOf, isObject } from './columns/column.ts';
import { describeLayout } from './columns/describe.ts';
import { lateColumnFinder } from './columns/late.ts';
import { layoutOf, namesProducts } from './columns/layout.ts';
import { Conventions } from './conventions.ts';
import { type Draft, draftOf } from './draft.ts';
import { productOfFile, wholeName } from './file-name.ts';
import type { RowBatch } from './file-row.ts';
import { type Row, SheetError } from './formats/row.ts';
import { JSON_LINES, openTable } from './formats/table.ts';
import type { Choices } from './options.ts';
import { peek } from './peek.ts';
import { WaitingList } from './waiting-list.ts';

export interface IntakeSource {
  /** It gives the product of a file that names none. */
  name: string;
  bytes: AsyncIterable<Buffer | string>;
  /** Whether it may never end, as a pipe. JSON Lines in aspectrank's own shape then never wait for later rows. */
  live?: boolean;
}

export interface RowListeners {
  /** Filled in as the file is read, so that it tells something even of one that is refused. */
  reading?: Reading;
  /** Hears of rows as soon as they are parsed, and may refuse the file by throwing. */
  onDrafts?(drafts: Row<Draft>[]): void;
  /** The same, of how many wait for the end of the JSON that wraps them. */
  onWaiting?(rows: number): void;
}

export interface OpenRows {
  batches: AsyncIterable<RowBatch>;
  /** Whether it is a live stream of messages. */
  flows: boolean;
  /** Whether its products are as the rows give them, whatever other rows say. */
  hasExactProducts: boolean;
}

/** Columns are recognised on this many rows, or on those in this many chunks. */
const SAMPLE_ROWS = 1000;
const SAMPLE_CHUNKS = 128;
/** What a draft takes in memory beyond its text, roughly. */
const DRAFT_WEIGHT = 300;

/** bytes ▸ rows (formats/) ▸ drafts (columns/, values/) ▸ scale and date order (conventions) ▸ admission */
export async function openRows(
  source: IntakeSource,
  choices: Choices,
  givenProduct: string | undefined,
  { reading = {}, onDrafts, onWaiting }: RowListeners,
): Promise<OpenRows> {
  const { note, option } = choices;
  const content = await openContent(source.bytes);
  const table = await openTable(content, choices, onWaiting).catch((error) => {
    if (error instanceof SheetError) reading.sheets = error.sheets;
    throw error;
  });
  const bytesRead = () => content.bytesRead() * (table.shareDone?.() ?? 1);

  const records: unknown[] = [];
  const isLive = source.live === true && table.format === JSON_LINES;
  const flows = () => isLive && isObject(records[0]) && 'productId' in records[0];
  let chunks = 0;
  const { all } = await peek(table.rows, (rows) => {
    for (const { value } of rows)
      if ((table.columns ? value : isObject(value)) && records.length < SAMPLE_ROWS) records.push(value);
    return records.length >= SAMPLE_ROWS || flows() || (records.length > 0 && ++chunks >= SAMPLE_CHUNKS);
  });
  const columns = table.columns ?? columnsOf(records);
  Object.assign(reading, {
    format: table.format,
    sheet: table.sheet,
    sheets: table.sheets,
    columns: columns.map(({ name }) => name),
  });
  const layout = layoutOf({ columns, records, isJson: !table.columns }, choices);
  // Where other rows name their products, one that names none is not of the product that was asked for.
  const isProductGiven = givenProduct !== undefined && !namesProducts(layout);
  const product = isProductGiven ? givenProduct : productOfFile(source.name);
  if (!namesProducts(layout)) reading.fileProduct = product;
  reading.fields = Object.fromEntries(
    Object.entries(layout.columns).flatMap(([field, column]) =>
      reading.columns?.includes(column?.name) ? [[field, column.name]] : [],
    ),
  );
  reading.attributes = Object.fromEntries(
    Array.from(layout.attributes, ([name, column]) => [name, column.name]),
  );
  if (records.length > 0)
    for (const text of describeLayout(table.format, layout, product, option)) note(text);
  const findLateColumns = lateColumnFinder(layout, columns, note);

  async function* batches(): AsyncIterable<RowBatch> {
    const conventions = new Conventions(layout, choices);
    const admission = new Admission(conventions, layout, choices, isProductGiven);
    const waitingList = new WaitingList<{ drafts: Row<Draft>[]; bytesRead: number }>();
    try {
      for await (const rows of all) {
        findLateColumns(rows);
        const drafts = rows.map((row) => draftOf(row, layout, product));
        for (const { value } of drafts) value?.formerProducts?.push(wholeName(source.name));
        onDrafts?.(drafts);
        const waiting = drafts.filter(({ line, value }) => value && conventions.observe(value, line));
        if (flows()) conventions.settle();
        if (flows() || (waitingList.isEmpty && waiting.length === 0))
          yield admission.admit(drafts, bytesRead());
        else
          await waitingList.add(
            { drafts, bytesRead: bytesRead() },
            CHUNK_BYTES + drafts.length * DRAFT_WEIGHT,
          );
      }
      conventions.settle();
      reading.dateOrder = conventions.order;
      for await (const { drafts, bytesRead } of waitingList.read()) yield admission.admit(drafts, bytesRead);
      admission.sumUp();
    } finally {
      await waitingList.close();
    }
  }
  return { batches: batches(), flows: flows(), hasExactProducts: layout.ownShape || !namesProducts(layout) };
}

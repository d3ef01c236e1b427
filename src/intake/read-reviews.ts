import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import type { Submission } from '../messages/review.ts';
import { Admission } from './admission.ts';
import { Backlog } from './backlog.ts';
import { CHUNK_BYTES, openContent } from './bytes.ts';
import { columnsOf, isObject } from './columns/column.ts';
import { describeLayout } from './columns/describe.ts';
import { lateColumnFinder } from './columns/late.ts';
import { layoutOf, namesProducts } from './columns/layout.ts';
import { Conventions } from './conventions.ts';
import { type Draft, draftOf } from './draft.ts';
import type { BadRow, Row } from './formats/row.ts';
import { JSON_LINES, openTable } from './formats/table.ts';
import { choicesOf, type IntakeOptions } from './options.ts';
import { peek } from './peek.ts';

export type { IntakeOptions };

export interface IntakeSource {
  /** Its base name is the product of a file that names none. */
  name: string;
  bytes: Readable;
  /** Whether it may never end, as a pipe. JSON Lines in aspectrank's own shape then never wait for later rows. */
  live?: boolean;
}

export interface IntakeBatch {
  submissions: Submission[];
  rejected: BadRow[];
  /** How far into the source these rows are. */
  bytesRead: number;
}

/** Columns are recognised on this many rows, or on those in this many chunks. */
const SAMPLE_ROWS = 1000;
const SAMPLE_CHUNKS = 128;
/** What a draft takes in memory beyond its text, roughly. */
const DRAFT_WEIGHT = 300;

/**
 * The reviews and deletions in a file of any supported format, in order.
 * bytes ▸ rows (formats/) ▸ drafts (columns/, values/) ▸ scale and date order (conventions) ▸ admission
 */
export async function* readReviews(
  source: IntakeSource,
  options: IntakeOptions = {},
): AsyncIterable<IntakeBatch> {
  const choices = choicesOf(options);
  const { note, option } = choices;
  const content = await openContent(source.bytes);
  const table = await openTable(content, choices);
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
  const layout = layoutOf({ columns, records, isJson: !table.columns }, choices);
  const fileName = basename(source.name).replace(/(\.\w+)?(\.gz)?$/i, '') || 'reviews';
  // Where other rows name their products, one that names none is not of the product that was asked for.
  const product = namesProducts(layout) ? fileName : (options.product ?? fileName);
  if (records.length > 0)
    for (const text of describeLayout(table.format, layout, product, option)) note(text);
  const findLateColumns = lateColumnFinder(layout, columns, note);

  const conventions = new Conventions(layout, choices);
  const admission = new Admission(conventions, layout, choices);
  const backlog = new Backlog<{ drafts: Row<Draft>[]; bytesRead: number }>();
  try {
    for await (const rows of all) {
      findLateColumns(rows);
      const drafts = rows.map((row) => draftOf(row, layout, product));
      const waiting = drafts.filter(({ line, value }) => value && conventions.observe(value, line));
      if (flows()) conventions.settle();
      if (flows() || (backlog.isEmpty && waiting.length === 0))
        yield { ...admission.admit(drafts), bytesRead: bytesRead() };
      else await backlog.add({ drafts, bytesRead: bytesRead() }, CHUNK_BYTES + drafts.length * DRAFT_WEIGHT);
    }
    conventions.settle();
    for await (const { drafts, bytesRead } of backlog.drain())
      yield { ...admission.admit(drafts), bytesRead };
    admission.sumUp();
  } finally {
    await backlog.close();
  }
}

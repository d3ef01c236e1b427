import { basename } from 'node:path';
import type { Readable } from 'node:stream';
import { accept } from '../messages/incoming.ts';
import type { Submission } from '../messages/review.ts';
import { decode, openContent } from './bytes.ts';
import { jsonLineRows } from './formats/json-lines.ts';
import type { BadRow, Row } from './formats/row.ts';
import { peek } from './peek.ts';

export interface IntakeOptions {
  product?: string;
  map?: string[];
  scale?: string;
  dateOrder?: string;
  onNote?(text: string): void;
}

export interface IntakeBatch {
  submissions: Submission[];
  rejected: BadRow[];
}

export async function* readReviews(
  source: { name: string; bytes: Readable },
  options: IntakeOptions = {},
): AsyncIterable<IntakeBatch> {
  const { head, all } = await peek(decode(await openContent(source.bytes)), (text) => text.trim() !== '');
  const isJson = head.join('').trimStart().startsWith('{');
  const productId = options.product ?? basename(source.name).replace(/(\.\w+)?(\.gz)?$/, '');
  for await (const rows of isJson ? jsonLineRows(all) : csvRows(all)) {
    const batch: IntakeBatch = { submissions: [], rejected: [] };
    for (const row of rows) {
      const { submission, cause } =
        row.cause === undefined
          ? accept({ productId, ...(row.value as object) })
          : { ...row, submission: undefined };
      if (submission) batch.submissions.push(submission);
      else batch.rejected.push({ line: row.line, cause });
    }
    yield batch;
  }
}

async function* csvRows(chunks: AsyncIterable<string>): AsyncIterable<Row[]> {
  const { default: Papa } = await import('papaparse');
  let text = '';
  for await (const chunk of chunks) text += chunk;
  const { data } = Papa.parse(text, { header: true, skipEmptyLines: true, dynamicTyping: { rating: true } });
  yield data.map((value, index) => ({ line: index + 2, value }));
}

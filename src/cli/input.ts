import { type Command, Option } from 'commander';
import type { ZodType } from 'zod';
import { decode, openContent } from '../intake/bytes.ts';
import { jsonLineRows } from '../intake/formats/json-lines.ts';
import { ProductFilter } from '../intake/product-filter.ts';
import { fileReader, withoutRowNumbers } from '../intake/read-files.ts';
import type { IntakeOptions } from '../intake/read-reviews.ts';
import { DATE_ORDERS } from '../intake/values/date.ts';
import { describeIssues } from '../messages/errors.ts';
import { isReview, type Submission, textLength } from '../messages/review.ts';
import { type Batch, readFiles } from './files.ts';
import { productOption, repeated } from './options.ts';

export type InputOptions = Omit<IntakeOptions, 'onNote' | 'nameOption'>;

/** A batch fits in one request or one task for a thread, even with every character escaped. */
const BATCH_REVIEWS = 256;
const BATCH_TEXT_LENGTH = 512 * 1024;

export function withInputOptions(command: Command): Command {
  return command
    .addOption(productOption())
    .option('--map <field=column>', 'say which column holds a field; may be repeated', repeated)
    .option('--scale <min-max>', "the ratings' scale, such as 1-10")
    .addOption(
      new Option('--date-order <order>', 'how to read a date such as 03/04/2026').choices(DATE_ORDERS),
    )
    .option('--sheet <name>', "the workbook's sheet to read")
    .option('--encoding <name>', 'of a file that is not UTF-8, such as windows-1252');
}

/**
 * The reviews and deletions in some files, in order, with everything else said on standard error. Those that are
 * `printed` may be read again as messages.
 */
export async function* readInput(
  files: string[],
  options: InputOptions,
  use?: 'printed',
): AsyncIterable<Submission[]> {
  const filter = new ProductFilter(options.product);
  const read = fileReader(files.length, filter);
  const printable = withoutRowNumbers();
  const batches = readFiles(files, async function* (source, onNote) {
    for await (const { rows, submissions, ...rest } of read(source, { ...options, onNote }))
      yield { items: use === 'printed' ? rows.map(printable) : submissions, ...rest };
  });
  for await (const submissions of batches) yield* inSmallBatches(submissions);
  filter.finish();
}

/** The lines of JSON Lines files (gzipped or not) that fit a schema. The others are reported as bad rows. */
export function readJsonLines<Item>(files: string[], schema: ZodType<Item>): AsyncIterable<Item[]> {
  return readFiles(files, async function* ({ bytes }) {
    const content = await openContent(bytes);
    for await (const rows of jsonLineRows(decode(content))) {
      const batch: Batch<Item> = { items: [], rejected: [], bytesRead: content.bytesRead() };
      for (const row of rows) {
        if (row.cause !== undefined) {
          batch.rejected.push(row);
          continue;
        }
        const { data, error } = schema.safeParse(row.value);
        if (error) batch.rejected.push({ line: row.line, cause: describeIssues(error) });
        else batch.items.push(data);
      }
      yield batch;
    }
  });
}

function* inSmallBatches(submissions: Submission[]): Iterable<Submission[]> {
  let batch: Submission[] = [];
  let length = 0;
  for (const submission of submissions) {
    if (isReview(submission)) length += textLength(submission);
    if (batch.push(submission) < BATCH_REVIEWS && length < BATCH_TEXT_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

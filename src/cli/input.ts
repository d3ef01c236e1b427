import { fstatSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import type { ZodType } from 'zod';
import { decode, openContent } from '../intake/bytes.ts';
import { jsonLineRows } from '../intake/formats/json-lines.ts';
import type { BadRow } from '../intake/formats/row.ts';
import { type IntakeOptions, type IntakeSource, readReviews } from '../intake/read-reviews.ts';
import { DATE_ORDERS } from '../intake/values/date.ts';
import { causeOf, describeIssues, InputError } from '../messages/errors.ts';
import { type Submission, TEXT_FIELDS } from '../messages/review.ts';
import { plural } from './render/layout.ts';
import { plain, warn } from './terminal.ts';

export type InputOptions = Omit<IntakeOptions, 'onNote'>;

interface Batch<Item> {
  items: Item[];
  rejected: BadRow[];
  bytesRead: number;
}

type OpenFile = IntakeSource & { size: number };

const BAD_ROWS_SHOWN = 200;
const SAME_CAUSE_SHOWN = 3;
const PRODUCTS_SHOWN = 10;
const SMALLEST_FILE_WITH_BAR = 100_000;
/** A batch fits in one request or one task for a thread, even with every character escaped. */
const BATCH_REVIEWS = 256;
const BATCH_TEXT_LENGTH = 512 * 1024;

export function withInputOptions(command: Command): Command {
  const collect = (pair: string, pairs: string[] = []) => [...pairs, pair];
  return command
    .option('--map <field=column>', 'say which column holds a field; may be repeated', collect)
    .option('--scale <min-max>', "the ratings' scale, such as 1-10")
    .addOption(
      new Option('--date-order <order>', 'how to read a date such as 03/04/2026').choices(DATE_ORDERS),
    )
    .option('--sheet <name>', "the workbook's sheet to read")
    .option('--encoding <name>', 'of a file that is not UTF-8, such as windows-1252');
}

/** The reviews and deletions in some files, in order, with everything else said on standard error. */
export async function* readInput(files: string[], options: InputOptions): AsyncIterable<Submission[]> {
  const { product } = options;
  const others = new Set<string>();
  let kept = 0;
  const batches = readFiles(files, async function* (source, onNote) {
    for await (const { submissions, ...rest } of readReviews(source, { ...options, onNote })) {
      yield { items: submissions, ...rest };
    }
  });
  for await (const submissions of batches) {
    const wanted = submissions.filter(({ productId }) => product === undefined || productId === product);
    kept += wanted.length;
    if (kept === 0)
      for (const { productId } of submissions) if (others.size < PRODUCTS_SHOWN) others.add(productId);
    yield* inSmallBatches(wanted);
  }
  if (kept === 0) {
    throw new InputError(
      `no review is of the product "${product}". Among the products are: ${[...others].join(', ')}`,
    );
  }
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
    const texts: Partial<Record<string, unknown>> = submission;
    length += TEXT_FIELDS.reduce((sum, field) => sum + String(texts[field] ?? '').length, 0);
    if (batch.push(submission) < BATCH_REVIEWS && length < BATCH_TEXT_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

async function* readFiles<Item>(
  files: string[],
  read: (source: OpenFile, onNote: (text: string) => void) => AsyncIterable<Batch<Item>>,
): AsyncIterable<Item[]> {
  let usable = 0;
  for (const file of files) {
    const source = await openFile(file);
    const bar = await progressBar(source);
    const note = (text: string) => {
      if (bar?.isActive) {
        process.stderr.cursorTo(0);
        process.stderr.clearLine(0);
      }
      warn(`${source.name}: ${text}`);
    };
    const badRows = badRowReport(note);
    try {
      for await (const { items, rejected, bytesRead } of read(source, note)) {
        for (const row of rejected) badRows.add(row);
        usable += items.length;
        if (items.length > 0) yield items;
        bar?.update(bytesRead);
      }
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${source.name}: ${error.message}`) : error;
    } finally {
      bar?.stop();
      source.bytes.destroy();
    }
    badRows.sumUp();
  }
  if (usable === 0) throw new InputError(`there is no usable row in ${files.join(', ')}`);
}

/** Reports bad rows as they come, but gathers those with a cause that keeps recurring into one line at the end. */
function badRowReport(note: (text: string) => void) {
  const linesByCause = new Map<string, number[]>();
  let total = 0;
  return {
    add({ line, cause }: BadRow) {
      if (++total > BAD_ROWS_SHOWN) return;
      const lines = linesByCause.get(cause) ?? [];
      linesByCause.set(cause, lines);
      if (lines.push(line) <= SAME_CAUSE_SHOWN) note(`line ${line}: ${cause}`);
    },
    sumUp() {
      for (const [cause, lines] of linesByCause) {
        if (lines.length > SAME_CAUSE_SHOWN)
          note(`also line ${lines.slice(SAME_CAUSE_SHOWN).join(', ')}: ${cause}`);
      }
      const shown = total > BAD_ROWS_SHOWN ? `; the first ${BAD_ROWS_SHOWN} are listed` : '';
      if (total > 0) note(`${plural(total, 'row')} could not be used${shown}`);
    },
  };
}

async function openFile(file: string): Promise<OpenFile> {
  if (file === '-') return { name: 'stdin', bytes: process.stdin, size: 0, live: !fstatSync(0).isFile() };
  try {
    const handle = await open(file);
    const stats = await handle.stat();
    if (stats.isDirectory()) {
      await handle.close();
      throw new Error('it is a folder; name the files in it');
    }
    return { name: file, bytes: handle.createReadStream(), size: stats.size, live: !stats.isFile() };
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${causeOf(error)}`);
  }
}

async function progressBar({ name, size }: OpenFile) {
  if (!process.stderr.isTTY || size < SMALLEST_FILE_WITH_BAR) return undefined;
  const { SingleBar, Presets } = await import('cli-progress');
  const bar = new SingleBar(
    { format: '{bar} {percentage}% {name}', clearOnComplete: true, forceRedraw: true, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(size, 0, { name: plain(name) });
  return bar;
}

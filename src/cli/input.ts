import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { Command } from 'commander';
import type { ZodType } from 'zod';
import { decode, openContent } from '../intake/bytes.ts';
import { jsonLineRows } from '../intake/formats/json-lines.ts';
import type { BadRow } from '../intake/formats/row.ts';
import { type IntakeOptions, readReviews } from '../intake/read-reviews.ts';
import { causeOf, describeIssues, InputError } from '../messages/errors.ts';
import type { Submission } from '../messages/review.ts';
import { plain, warn } from './terminal.ts';

export type InputOptions = Omit<IntakeOptions, 'onNote'>;

const BAD_ROWS_SHOWN = 100;

export function withInputOptions(command: Command): Command {
  return command;
}

/** The reviews and deletions in some files, in order, with everything else said on standard error. */
export async function* readInput(files: string[], options: InputOptions): AsyncIterable<Submission[]> {
  const { product } = options;
  let kept = 0;
  const batches = readFiles(files, async function* (source, onNote) {
    for await (const { submissions, rejected } of readReviews(source, { ...options, onNote })) {
      yield { items: submissions, rejected };
    }
  });
  for await (const submissions of batches) {
    const wanted = submissions.filter(({ productId }) => product === undefined || productId === product);
    kept += wanted.length;
    if (wanted.length > 0) yield wanted;
  }
  if (kept === 0)
    throw new InputError(`no review is of the product "${product}"; see the ids with: aspectrank read`);
}

/** The lines of JSON Lines files (gzipped or not) that fit a schema. The others are reported as bad rows. */
export function readJsonLines<Item>(files: string[], schema: ZodType<Item>): AsyncIterable<Item[]> {
  return readFiles(files, async function* ({ bytes }) {
    for await (const rows of jsonLineRows(decode(await openContent(bytes)))) {
      const batch: Batch<Item> = { items: [], rejected: [] };
      for (const row of rows) {
        const result = row.cause === undefined ? schema.safeParse(row.value) : undefined;
        if (result?.success) batch.items.push(result.data);
        else
          batch.rejected.push({
            line: row.line,
            cause: result ? describeIssues(result.error) : `${row.cause}`,
          });
      }
      yield batch;
    }
  });
}

interface Batch<Item> {
  items: Item[];
  rejected: BadRow[];
}

interface OpenFile {
  name: string;
  bytes: Readable;
  size: number;
  bytesRead(): number;
}

async function* readFiles<Item>(
  files: string[],
  read: (source: OpenFile, onNote: (text: string) => void) => AsyncIterable<Batch<Item>>,
): AsyncIterable<Item[]> {
  let usable = 0;
  for (const file of files) {
    const source = await openFile(file);
    const bar = await progressBar(source);
    const note = (text: string) => warn(`${source.name}: ${text}`);
    let bad = 0;
    try {
      for await (const { items, rejected } of read(source, note)) {
        for (const { line, cause } of rejected) {
          if (++bad <= BAD_ROWS_SHOWN) note(`line ${line}: ${cause}`);
        }
        usable += items.length;
        if (items.length > 0) yield items;
        bar?.update(source.bytesRead());
      }
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${source.name}: ${error.message}`) : error;
    } finally {
      bar?.stop();
      source.bytes.destroy();
    }
    if (bad > 0) note(`${bad} ${bad === 1 ? 'row' : 'rows'} could not be used`);
  }
  if (usable === 0) throw new InputError(`nothing usable in ${files.join(', ')}`);
}

async function openFile(file: string): Promise<OpenFile> {
  if (file === '-') return { name: 'stdin', bytes: process.stdin, size: 0, bytesRead: () => 0 };
  try {
    const handle = await open(file);
    const stats = await handle.stat();
    if (stats.isDirectory()) throw new Error('it is a folder; name the files in it');
    const bytes = handle.createReadStream();
    return { name: file, bytes, size: stats.size, bytesRead: () => bytes.bytesRead };
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${causeOf(error)}`);
  }
}

async function progressBar({ name, size }: OpenFile) {
  if (!process.stderr.isTTY || size < 256 * 1024) return undefined;
  const { SingleBar, Presets } = await import('cli-progress');
  const bar = new SingleBar(
    { format: `{bar} {percentage}% ${plain(name)}`, clearOnComplete: true },
    Presets.shades_classic,
  );
  bar.start(size, 0);
  return bar;
}

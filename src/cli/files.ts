import { fstatSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { BadRow } from '../intake/formats/row.ts';
import type { IntakeSource } from '../intake/read-reviews.ts';
import { causeOf, InputError } from '../messages/errors.ts';
import { plural } from '../messages/wording.ts';
import { plain, warn } from './terminal.ts';

export interface Batch<Item> {
  items: Item[];
  rejected: BadRow[];
  /** Rows that are sound, and left out. */
  passedOver?: BadRow[];
  bytesRead: number;
}

type OpenFile = IntakeSource & { bytes: Readable; size: number };

const BAD_ROWS_SHOWN = 200;
const SAME_CAUSE_SHOWN = 3;
const SMALLEST_FILE_WITH_BAR = 100_000;

/** Hands each file to `read`, with notes, bad rows and progress on standard error. It fails if no row is usable. */
export async function* readFiles<Item>(
  files: string[],
  read: (source: IntakeSource, onNote: (text: string) => void) => AsyncIterable<Batch<Item>>,
): AsyncIterable<Item[]> {
  let usable = 0;
  for (const file of files) {
    const { source, note, advance, explain, close } = await openWithReport(file);
    try {
      for await (const batch of read(source, note)) {
        advance(batch);
        usable += batch.items.length + (batch.passedOver?.length ?? 0);
        if (batch.items.length > 0) yield batch.items;
      }
    } catch (error) {
      throw explain(error);
    } finally {
      close();
    }
  }
  if (usable === 0) throw noUsableRow(files);
}

export const noUsableRow = (files: string[]) =>
  new InputError(`there is no usable row in ${files.join(', ')}`);

/** A file, and the means to tell of its notes, bad rows and progress on standard error. */
export async function openWithReport(file: string) {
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
  return {
    source,
    note,
    advance({ rejected, bytesRead }: Omit<Batch<never>, 'items'>) {
      for (const row of rejected) badRows.add(row);
      bar?.update(bytesRead);
    },
    explain: (error: unknown) =>
      error instanceof InputError ? new InputError(`${source.name}: ${error.message}`) : error,
    close() {
      bar?.stop();
      source.bytes.destroy();
      badRows.sumUp();
    },
  };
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

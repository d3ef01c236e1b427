import { createHash, randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import type { FileRow, RowBatch } from '../intake/file-row.ts';
import type { Holdings } from '../intake/identity/holdings.ts';
import type { ProductFilter } from '../intake/product-filter.ts';
import { type IntakeOptions, type IntakeSource, readReviews } from '../intake/read-reviews.ts';
import type { RowListeners } from '../intake/read-rows.ts';
import type { ImportReceipt, ImportRecord, Reading } from '../messages/imports.ts';
import { formatTime } from '../messages/incoming.ts';
import type { Submission } from '../messages/review.ts';
import { charactersOf } from '../pipeline/shares.ts';
import { corrects } from './replacement.ts';
import { Tally } from './tally.ts';
import { type ImportTarget, undoingOf } from './target.ts';
import { Turn } from './turn.ts';

export interface ImportSettings extends IntakeOptions, RowListeners {
  /** Says what would happen, and stores nothing. */
  preview?: boolean;
  filter?: ProductFilter;
  /** Sends the file in one piece, once all of it is read. */
  atOnce?: boolean;
  onRead?(batch: RowBatch): void;
  /** Holds rows back on their way from reading to sending. */
  pace?(rows: AsyncIterable<FileRow[]>): AsyncIterable<FileRow[]>;
  /** Hears how many rows have become durable, each time that some have. */
  onSent?(rows: number, importId: string): void;
}

/** Small enough for one request, even with every character escaped. */
const SEND_CHARACTERS = 1_000_000;
/** Batches that may be read while one send is under way. */
const READ_AHEAD = 64;
/** So many ids and codes fit in one entry of the history, however long they are. */
const PRODUCTS_PER_ENTRY = 250;

/** Imports one file, or previews that. The history has the import before any row is sent, so half of one can be undone. */
export function importFile(
  source: IntakeSource,
  target: ImportTarget,
  settings: ImportSettings = {},
): Promise<ImportReceipt> {
  return new FileImport(source, target, settings).run();
}

class FileImport {
  readonly #id = randomUUID();
  readonly #source: IntakeSource;
  readonly #target: ImportTarget;
  readonly #settings: ImportSettings;
  readonly #reading: Reading;
  readonly #turn: Turn;
  readonly #tally = new Tally();
  readonly #products = new Set<string>();
  #codes: ReadonlyMap<string, Iterable<string>> = new Map();
  /** Known once the file has been read to its end, which but for a live stream is before any row is given. */
  #digest: string | undefined;
  #replaced: ImportRecord[] | undefined;

  constructor(source: IntakeSource, target: ImportTarget, settings: ImportSettings) {
    this.#source = source;
    this.#target = target;
    this.#settings = settings;
    this.#reading = settings.reading ?? {};
    this.#turn = new Turn(target, this.#id);
  }

  async run(): Promise<ImportReceipt> {
    const { preview, atOnce, pace = (rows) => rows, filter, onDrafts, onWaiting, onNote } = this.#settings;
    const notes: string[] = [];
    const batches = readReviews(
      { ...this.#source, bytes: this.#digested() },
      { ...this.#settings, onNote: onNote ?? ((note) => notes.push(note)) },
      {
        holdings: this.#holdings(),
        filter,
        onDrafts,
        onWaiting,
        reading: this.#reading,
        onProducts: (codes) => {
          this.#codes = codes;
        },
      },
    );
    const rows = pace(this.#tallied(batches));
    try {
      for await (const share of atOnce ? inOnePiece(rows) : asTheyCome(rows)) {
        await this.#send(share);
        // Rows that are held back may take hours.
        if (this.#settings.pace) await this.#turn.end();
      }
    } finally {
      await this.#turn.end();
    }

    const { accepted, counts } = this.#tally;
    const replaces = accepted > 0 ? (await this.#findReplaced()).map(({ id }) => id) : [];
    if (accepted > 0 && !preview) await this.#target.record({ id: this.#id, accepted, ...counts });
    const { sample, ...summary } = this.#tally.summary();
    return {
      id: this.#id,
      ...summary,
      replaces,
      products: [...this.#products],
      notes,
      reading: this.#reading,
      sample,
    };
  }

  async *#digested(): AsyncIterable<Buffer | string> {
    const digest = createHash('sha256');
    for await (const chunk of this.#source.bytes) {
      digest.update(chunk);
      yield chunk;
    }
    this.#digest = digest.digest('hex');
  }

  async *#tallied(batches: AsyncIterable<RowBatch>): AsyncIterable<FileRow[]> {
    for await (const batch of batches) {
      this.#tally.read(batch);
      this.#settings.onRead?.(batch);
      yield batch.rows;
    }
  }

  /** What is held once the imports that this one replaces are undone. */
  #holdings(): Holdings {
    const target = this.#target;
    const replaced = async () => (await this.#findReplaced()).map(({ id }) => id);
    return {
      products: async () => {
        // A stream that has not been read to its end may never give its turn back.
        if (this.#digest && !this.#settings.preview) await this.#turn.take();
        return target.products(await replaced());
      },
      async *held(productIds) {
        yield* target.held(productIds, await replaced());
      },
    };
  }

  async #findReplaced(): Promise<ImportRecord[]> {
    this.#replaced ??= (this.#digest ? await this.#target.history(this.#digest) : []).filter((earlier) =>
      corrects(this.#facts(), earlier),
    );
    return this.#replaced;
  }

  #facts(): Pick<ImportRecord, 'options' | 'digest' | 'sheet' | 'fileProduct'> {
    const { sheet, fileProduct } = this.#reading;
    const { product, map, scale, dateOrder, encoding } = this.#settings;
    const options = { product, map, scale, dateOrder, encoding, sheet: this.#settings.sheet };
    return { options, digest: this.#digest, sheet, fileProduct };
  }

  async #send(rows: FileRow[]): Promise<void> {
    const { preview, onSent } = this.#settings;
    const isFirst = this.#tally.accepted === 0;
    const replaced = isFirst || preview ? await this.#findReplaced() : [];
    const undoing = replaced.flatMap(undoingOf);
    const all = undoing.concat(rows.map(({ submission }) => this.#marked(submission)));
    const products = [...new Set(all.slice(undoing.length).map(({ productId }) => productId))].filter(
      (productId) => !this.#products.has(productId),
    );
    for (const productId of products) this.#products.add(productId);

    if (!preview) await this.#record(isFirst, products);
    const outcomes = await (preview ? this.#target.preview(all) : this.#target.send(all));
    this.#tally.sent(
      rows.map(({ line }) => line),
      outcomes?.slice(undoing.length),
    );
    if (preview) return;
    onSent?.(rows.length, this.#id);
    for (const { id } of replaced)
      await this.#target.record({ id, undoneAt: formatTime(Date.now()), replacedBy: this.#id });
  }

  #marked(submission: Submission): Submission {
    const canBeUndone = submission.type === 'review' || submission.type === 'product-deletion';
    return canBeUndone ? { ...submission, importId: this.#id } : submission;
  }

  async #record(isFirst: boolean, products: string[]): Promise<void> {
    const id = this.#id;
    const name = basename(this.#source.name).slice(0, 255);
    if (isFirst)
      await this.#target.record({ id, name, importedAt: formatTime(Date.now()), ...this.#facts() });
    const codes = products.flatMap((productId) =>
      Array.from(this.#codes.get(productId) ?? [], (code): [string, string] => [productId, code]),
    );
    for (let from = 0; from < Math.max(products.length, codes.length); from += PRODUCTS_PER_ENTRY) {
      const to = from + PRODUCTS_PER_ENTRY;
      await this.#target.record({ id, products: products.slice(from, to), codes: codes.slice(from, to) });
    }
  }
}

async function* inOnePiece(batches: AsyncIterable<FileRow[]>): AsyncIterable<FileRow[]> {
  const all: FileRow[][] = [];
  for await (const rows of batches) all.push(rows);
  if (all.some((rows) => rows.length > 0)) yield all.flat();
}

/** Sends go one at a time, which keeps edits in order; what is read during one goes in the next. */
async function* asTheyCome(batches: AsyncIterable<FileRow[]>): AsyncIterable<FileRow[]> {
  const ready = Readable.from(batches, { highWaterMark: READ_AHEAD });
  for await (const first of ready) {
    let share: FileRow[] = [];
    let characters = 0;
    for (let rows: FileRow[] | null = first; rows !== null; rows = ready.read()) {
      for (const row of rows) {
        share.push(row);
        characters += charactersOf(row.submission);
        if (characters < SEND_CHARACTERS) continue;
        yield share;
        [share, characters] = [[], 0];
      }
    }
    if (share.length > 0) yield share;
  }
}

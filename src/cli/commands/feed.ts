import { type Command, InvalidArgumentError } from 'commander';
import { type ImportSettings, importFile } from '../../imports/import-file.ts';
import type { ImportTarget } from '../../imports/target.ts';
import { ProductFilter } from '../../intake/product-filter.ts';
import { IMPORT_COUNTS } from '../../messages/import-basics.ts';
import type { ImportReceipt } from '../../messages/imports.ts';
import { plural } from '../../messages/wording.ts';
import { type Destination, withDestinationOptions, withImports } from '../destination.ts';
import { noUsableRow, openWithReport } from '../files.ts';
import { type InputOptions, withInputOptions } from '../input.ts';
import { jsonOption, withExamples } from '../options.ts';
import { renderReceipt } from '../render/receipt.ts';
import { print, printJsonLines, warn } from '../terminal.ts';
import { atRate } from '../throttle.ts';

type Options = InputOptions & Destination & { rate?: number; preview?: boolean; json?: boolean };

export function define(command: Command): void {
  command
    .argument('<file...>', 'review files, or - for standard input')
    .option('--preview', 'show what would be added and changed, and store nothing')
    .option('--rate <n>', 'reviews per second (default: as fast as they are accepted)', positiveNumber)
    .addOption(jsonOption());
  withExamples(
    withDestinationOptions(withInputOptions(command)),
    'feed reviews.csv --preview',
    'feed reviews.csv',
    'feed reviews.jsonl --kafka localhost:9092 --rate 100',
  ).action((files: string[], options: Options) =>
    withImports(options, (target) => feed(files, target, options)),
  );
}

async function feed(files: string[], target: ImportTarget, options: Options): Promise<void> {
  const filter = new ProductFilter(options.product);
  const receipts: ImportReceipt[] = [];
  for (const file of files) {
    const receipt = await feedFile(file, target, { ...options, filter }, options.rate);
    receipts.push(receipt);
    if (!options.json && receipt.accepted > 0) await print(renderReceipt(file, receipt, options.preview));
  }
  filter.finish();
  if (receipts.every(({ accepted }) => accepted === 0)) throw noUsableRow(files);
  if (options.json) await printJsonLines([inOneLine(receipts, options.preview)]);
}

async function feedFile(file: string, target: ImportTarget, settings: ImportSettings, rate?: number) {
  const { source, note, advance, explain, close } = await openWithReport(file);
  const sent = { rows: 0, importId: '' };
  try {
    return await importFile(source, target, {
      ...settings,
      onNote: note,
      onSent: (rows, importId) => Object.assign(sent, { rows: sent.rows + rows, importId }),
      onRead: advance,
      pace: rate && !settings.preview ? (rows) => atRate(rows, rate) : undefined,
    });
  } catch (error) {
    if (sent.rows > 0) {
      const count = plural(sent.rows, 'review');
      warn(`Stopped after ${count}, in import ${sent.importId}. Feeding the same input again is safe.`);
    }
    throw explain(error);
  } finally {
    close();
  }
}

/** One file's receipt; for several, their totals, and each under `imports`. */
function inOneLine(receipts: ImportReceipt[], preview?: boolean): object {
  const shown = receipts.map(({ notes: _notes, sample, reading, ...receipt }) =>
    preview ? { ...receipt, reading, sample } : receipt,
  );
  if (shown.length === 1) return shown[0];
  const totals = (['accepted', ...IMPORT_COUNTS] as const)
    .filter((count) => receipts.every((receipt) => receipt[count] !== undefined))
    .map((count) => [count, receipts.reduce((sum, receipt) => sum + (receipt[count] ?? 0), 0)]);
  return { ...Object.fromEntries(totals), imports: shown };
}

function positiveNumber(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

import { describeImport } from '../../messages/import-basics.ts';
import type { ImportReceipt } from '../../messages/imports.ts';
import { type Review, TEXT_FIELDS } from '../../messages/review.ts';
import { count, plural } from '../../messages/wording.ts';
import { colors, plain } from '../terminal.ts';
import { shorten, table, terminalWidth } from './layout.ts';

const CAUSES_SHOWN = 10;

export function renderReceipt(file: string, receipt: ImportReceipt, isPreview = false): string {
  const { id, accepted, skips, replaces, sample, products } = receipt;
  const counts = receipt.added === undefined ? '' : `: ${describeImport(receipt)}`;
  const causes = skips.slice(0, CAUSES_SHOWN).map((skip) => {
    const lines = `line ${skip.lines.join(', ')}${skip.count > skip.lines.length ? ', …' : ''}`;
    return `  ${count(skip.count)} skipped: ${plain(skip.cause)} ${colors.dim(`(${lines})`)}`;
  });
  const replaced = replaces.map(
    (earlier) => `  It replaces import ${earlier}, of the same file with other options.`,
  );
  if (!isPreview) {
    const undo = colors.dim(`  To undo this import of ${plain(file)}: aspectrank imports undo ${id}`);
    return [`${plural(accepted, 'review')} accepted${counts}.`, ...causes, ...replaced, undo].join('\n');
  }
  const heading = `Preview of ${plain(file)}, with nothing stored: ${plural(products.length, 'product')}`;
  return [
    colors.bold(heading),
    renderSample(sample),
    `Importing it would give ${describeImport(receipt)}.`,
    ...causes,
    ...replaced,
  ].join('\n');
}

function renderSample(sample: Review[]): string {
  const rows = sample.map((review) => [
    shorten(plain(review.productId), 24),
    review.rating === undefined ? '' : `${review.rating}/${review.ratingScale?.max}`,
    (review.createdAt ?? review.updatedAt)?.slice(0, 10) ?? '',
    shorten(plain(TEXT_FIELDS.flatMap((field) => review[field] ?? []).join(' · ')), terminalWidth() - 50),
  ]);
  return table(['Product', 'Rating', 'Date', 'Words'], rows, 'lrll');
}

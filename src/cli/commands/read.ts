import type { Command } from 'commander';
import { Overview } from '../../intake/overview.ts';
import { isReview, type Review, TEXT_FIELDS } from '../../messages/review.ts';
import { type InputOptions, readInput, withInputOptions } from '../input.ts';
import { jsonOption, productOption, withExamples } from '../options.ts';
import { count, plural, shorten, terminalWidth } from '../render/layout.ts';
import { colors, plain, print, printJsonLines } from '../terminal.ts';

const REVIEWS_SHOWN = 3;
const PRODUCTS_SHOWN = 10;

export function define(command: Command): void {
  command
    .argument('<file...>', 'CSV, TSV, JSON, JSON Lines or XLSX, gzipped or not; - for standard input')
    .addOption(jsonOption())
    .addOption(productOption());
  withExamples(
    withInputOptions(command),
    'read export.csv',
    'read survey.xlsx --map "text=Anything else?" --scale 0-10',
    'read export.csv --json > reviews.jsonl',
  ).action(async (files: string[], options: InputOptions & { json?: boolean }) => {
    const overview = new Overview();
    const examples: Review[] = [];
    for await (const submissions of readInput(files, options, 'printed')) {
      if (options.json) {
        await printJsonLines(submissions);
        continue;
      }
      for (const submission of submissions) overview.add(submission);
      examples.push(...submissions.filter(isReview).slice(0, REVIEWS_SHOWN - examples.length));
    }
    if (!options.json) await print([renderOverview(overview), ...examples.map(renderReview)].join('\n\n'));
  });
}

function renderOverview(overview: Overview): string {
  const { reviews, deletions, rated, ratingSum, scale, firstDate, lastDate, reviewsByProduct } = overview;
  const products = [...reviewsByProduct].sort(([, a], [, b]) => b - a);
  const lines = [
    colors.bold(`${plural(reviews, 'review')} of ${plural(products.length, 'product')}`),
    deletions > 0 && plural(deletions, 'deletion'),
    scale
      ? `${count(rated)} rated from ${scale.min} to ${scale.max}, mean ${(ratingSum / rated).toFixed(2)}`
      : 'none rated',
    firstDate ? `written from ${firstDate} to ${lastDate}` : 'none dated',
    '',
    ...products.slice(0, PRODUCTS_SHOWN).map(([id, total]) => labelled(count(total), id)),
    products.length > PRODUCTS_SHOWN && labelled('', `and ${count(products.length - PRODUCTS_SHOWN)} more`),
  ];
  return lines.filter((line) => line !== false).join('\n');
}

function renderReview(review: Review): string {
  return (['productId', 'id', 'rating', 'createdAt', ...TEXT_FIELDS] as const)
    .filter((field) => review[field] !== undefined)
    .map((field) => labelled(field, String(review[field])))
    .join('\n');
}

function labelled(label: string, text: string): string {
  return `${colors.dim(label.padStart(9))}  ${shorten(plain(text), terminalWidth() - 11)}`;
}

import type { Command } from 'commander';
import { Overview } from '../../intake/overview.ts';
import { Forecast } from '../../ledger/forecast.ts';
import { isReview, type Review, type Submission, TEXT_FIELDS } from '../../messages/review.ts';
import { count, plural } from '../../messages/wording.ts';
import { type InputOptions, readInput, withInputOptions } from '../input.ts';
import { jsonOption, withExamples } from '../options.ts';
import { shorten, terminalWidth } from '../render/layout.ts';
import { colors, plain, print, printJsonLines } from '../terminal.ts';

const REVIEWS_SHOWN = 3;
const PRODUCTS_SHOWN = 10;

export function define(command: Command): void {
  command
    .argument('<file...>', 'CSV, TSV, JSON, JSON Lines or XLSX, gzipped or not; - for standard input')
    .addOption(jsonOption());
  withExamples(
    withInputOptions(command),
    'read export.csv',
    'read survey.xlsx --map "text=Anything else?" --scale 0-10',
    'read export.csv --json > reviews.jsonl',
  ).action(async (files: string[], options: InputOptions & { json?: boolean }) => {
    const batches = readInput(files, options, 'printed');
    if (!options.json) return print(await describe(batches));
    for await (const submissions of batches) await printJsonLines(submissions);
  });
}

/** The reviews are counted as `analyze` counts them: after their edits and deletions. */
async function describe(batches: AsyncIterable<Submission[]>): Promise<string> {
  const forecast = new Forecast();
  const products = new Set<string>();
  const examples: Review[] = [];
  let deletions = 0;
  for await (const submissions of batches) {
    for (const submission of submissions) {
      products.add(submission.type === 'product-merge' ? submission.into : submission.productId);
      if ('deleted' in submission || submission.type === 'product-deletion') deletions++;
    }
    examples.push(...submissions.filter(isReview).slice(0, REVIEWS_SHOWN - examples.length));
    await forecast.add(submissions.map(withoutWords));
  }
  const overview = new Overview();
  for (const productId of products) {
    for await (const page of forecast.held(productId))
      for (const { review } of page) if (review) overview.add(review);
  }
  return [renderOverview(overview, deletions), ...examples.map(renderReview)].join('\n\n');
}

/** Counting reviews needs none of their words, which are most of a file. */
function withoutWords(submission: Submission): Submission {
  if (!isReview(submission)) return submission;
  const {
    title: _title,
    text: _text,
    pros: _pros,
    cons: _cons,
    attributes: _attributes,
    ...rest
  } = submission;
  return rest;
}

function renderOverview(overview: Overview, deletions: number): string {
  const { reviews, rated, ratingSum, scale, firstDate, lastDate, reviewsByProduct } = overview;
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
  const labels = Object.entries(review.attributes ?? {}).map(([name, value]) => `${name}=${value}`);
  return (['productId', 'id', 'rating', 'createdAt', ...TEXT_FIELDS] as const)
    .filter((field) => review[field] !== undefined)
    .map((field) => labelled(field, String(review[field])))
    .concat(labels.length > 0 ? labelled('attributes', labels.join(', ')) : [])
    .join('\n');
}

function labelled(label: string, text: string): string {
  return `${colors.dim(label.padStart(10))}  ${shorten(plain(text), terminalWidth() - 12)}`;
}

/** Reads each real export with no options, and sets what comes out beside its entry in INDEX.json. */
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Overview } from '../../src/intake/overview.ts';
import { readReviews } from '../../src/intake/read-reviews.ts';
import { isReview, TEXT_FIELDS } from '../../src/messages/review.ts';
import { DEFAULT_DATA } from '../support/data.ts';
import { printTable } from '../support/table.ts';

const { values } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA }, python: { type: 'string' } },
});
const folder = join(values.data, 'exports');
const FIELD_OF = new Map([
  ['date', 'createdAt'],
  ['product', 'productId'],
]);

const rows: (string | number)[][] = [];
for (const entry of JSON.parse(readFileSync(join(folder, 'INDEX.json'), 'utf8'))) {
  const notes: string[] = [];
  const overview = new Overview();
  const source = { name: entry.file, bytes: createReadStream(join(folder, entry.file)) };
  for await (const { submissions } of readReviews(source, { onNote: (note) => notes.push(note) })) {
    // The index counts only reviews that have words.
    for (const review of submissions.filter(isReview)) {
      if (TEXT_FIELDS.some((field) => review[field])) overview.add(review);
    }
  }
  const { reviews, rated, firstDate, lastDate } = overview;
  const meanRating = Number((overview.ratingSum / rated).toFixed(3));
  // Nor does it count the product that gathers the rows which name none.
  const products = Math.max(
    1,
    [...overview.reviewsByProduct.keys()].filter((id) => !entry.file.startsWith(id)).length,
  );
  const figures = {
    reviews,
    rated,
    meanRating,
    ratingMax: overview.scale?.max,
    products,
    firstDate,
    lastDate,
  };
  const columnOf = (field: string) =>
    new RegExp(` ${FIELD_OF.get(field) ?? field} = "(.*?)"`).exec(notes[0] ?? '')?.[1] ?? null;
  const differences = [
    ...Object.entries(figures).filter(([name, value]) => value !== entry[name]),
    ...Object.keys(entry.columns)
      .map((field) => [field, columnOf(field)] as const)
      .filter(([field, column]) => column !== entry.columns[field]),
  ].map(([name, value]) => `${name} (${value})`);
  if (differences.length > 0) process.exitCode = 1;
  rows.push([entry.file, reviews, rated, meanRating, products, differences.join(', ') || 'nothing']);
}
printTable(['File', 'Reviews', 'Rated', 'Mean rating', 'Products', 'Differs from the index in'], rows);

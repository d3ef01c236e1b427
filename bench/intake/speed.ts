/** Reviews read per CPU second, for the same real reviews in each format. */
import { createReadStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { readReviews } from '../../src/intake/read-reviews.ts';
import { sheetOf, workbook } from '../../test/intake/workbook.ts';
import { DEFAULT_DATA, readReviewSet, scratchFolder } from '../support/data.ts';
import { printTable } from '../support/table.ts';

const { values } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA }, python: { type: 'string' } },
});
const reviews = ['bestbuy-monitors', 'appstore-apps'].flatMap((set) => readReviewSet(values.data, set));
// As an export has them: other names, no ids, no scale, and dates whose order must be found.
const exported = reviews.map(
  ({ productId, rating = '', title = '', text = '', createdAt = '2020-01-01' }) => ({
    Product: productId,
    Stars: rating,
    Headline: title,
    Body: text,
    Date: `${createdAt.slice(5, 7)}/${createdAt.slice(8, 10)}/${createdAt.slice(0, 4)}`,
  }),
);
const asLines = (items: unknown[]) => items.map((item) => `${JSON.stringify(item)}\n`).join('');
const inXml = (cell: string | number) => (typeof cell === 'string' ? cell.replace(/[&<]/g, ' ') : cell);

const CASES: [string, () => string | Buffer][] = [
  ['JSON Lines, own shape', () => asLines(reviews)],
  ['JSON Lines, own shape, gzipped', () => gzipSync(asLines(reviews), { level: 1 })],
  ['JSON Lines, export', () => asLines(exported)],
  ['CSV, own shape', () => Papa.unparse(reviews.map(({ ratingScale: _, ...review }) => review))],
  ['CSV, export', () => Papa.unparse(exported)],
  ['JSON array, export', () => JSON.stringify(exported, null, 2)],
  [
    'XLSX, export',
    () =>
      workbook({
        Reviews: sheetOf([Object.keys(exported[0]), ...exported.map((row) => Object.values(row).map(inXml))]),
      }),
  ],
];

const path = join(scratchFolder(), 'reviews');
const rows: string[][] = [];
for (const [name, content] of CASES) {
  writeFileSync(path, content());
  let count = 0;
  const before = process.cpuUsage();
  for await (const { submissions } of readReviews({ name: path, bytes: createReadStream(path) })) {
    count += submissions.length;
  }
  const { user, system } = process.cpuUsage(before);
  const rate = Math.round((count * 1e3) / (user + system)) * 1000;
  rows.push([name, count.toLocaleString('en-US'), rate.toLocaleString('en-US')]);
}
printTable(['Format', 'Reviews', 'Reviews per CPU second'], rows);

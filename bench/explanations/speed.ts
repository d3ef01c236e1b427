/** Times `compare --by category` on the same reviews, dealt to 100 and to 400 products. Needs `npm run build`. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_DATA, readReviewSet, scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable, seconds } from '../support/table.ts';

const { values } = parseArgs({ options: { data: { type: 'string', default: DEFAULT_DATA } }, strict: false });
const reviews = readReviewSet(String(values.data), 'bestbuy-monitors').slice(0, 20_000);
const rows: string[][] = [];
for (const products of [100, 400]) {
  const dealt = reviews.map((review, at) => ({ ...review, productId: `p${at % products}`, id: `r${at}` }));
  const file = writeLines(join(scratchFolder(), 'category.jsonl'), dealt);
  const time = await timed([...ASPECTRANK, 'compare', file, '--by', 'category', '--json']);
  rows.push([String(products), seconds(time.seconds), seconds(time.cpuSeconds)]);
}
printTable(['Products', 'Time', 'CPU'], rows);

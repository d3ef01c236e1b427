// How soon an edit of the stored taxonomy shows on one large product: [--data DIR] [--reviews N]
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { DEFAULT_DATA, readReviewSet, scratchFolder, writeLines } from '../support/data.ts';
import { ingest, withServer } from '../support/server.ts';
import { printTable } from '../support/table.ts';

const { values } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    reviews: { type: 'string', default: '28000' },
    python: { type: 'string' },
  },
});
// With no name or category, the product's kind must come from its text, which is the slower way.
const reviews = readReviewSet(values.data, 'appstore-apps')
  .slice(0, Number(values.reviews))
  .map(({ title, text, rating, createdAt }, id) => ({
    productId: 'p',
    id: `r${id}`,
    title,
    text,
    rating,
    createdAt,
  }));
const file = writeLines(join(scratchFolder(), 'reviews.jsonl'), reviews);

await withServer([], async (server) => {
  const get = async (path: string) => (await fetch(`${server.url}/v1/products/p/${path}`)).json();
  await ingest(server, file, reviews.length);
  while ((await get('themes')).reviews !== reviews.length) await sleep(100);
  await get('trends?period=month');
  const { aspects } = await get('ranking');
  const [first, second, third] = aspects.toSorted((a, b) => b.reviews - a.reviews).map(({ id }) => id);
  const [{ reviewId, field, term }] = (await get(`aspects/${first}/mentions`)).items;
  const edits = {
    'Merge the three commonest aspects': { merge: { [first]: [second, third] } },
    'Take that back': {},
    'Rename the commonest': { rename: { [first]: 'renamed' } },
    'Hide it': { ignore: [first] },
    'Correct one quotation': {
      ignore: [first],
      corrections: [{ reviewId, field, ...term, aspect: second, polarity: 'neutral' }],
    },
  };

  const rows: string[][] = [];
  for (const [name, taxonomy] of Object.entries(edits)) {
    await sleep(1000);
    const { version } = await get('ranking');
    const started = performance.now();
    await fetch(`${server.url}/v1/taxonomy?product=p`, { method: 'PUT', body: JSON.stringify(taxonomy) });
    const seconds = async (path: string, versionOf = (body) => body.version) => {
      while (versionOf(await get(path)) === version) await sleep(20);
      return `${((performance.now() - started) / 1000).toFixed(2)} s`;
    };
    rows.push([
      name,
      await seconds('ranking'),
      await seconds('themes'),
      await seconds('trends?period=month', ({ items }) => items[0].version),
    ]);
  }
  console.log(`${reviews.length} reviews\n`);
  printTable(['Until it shows in', 'Ranking', 'Themes', 'Trends'], rows);
});

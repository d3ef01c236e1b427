import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { startService } from '../server/service.ts';
import { jsonLines, jsonLinesFile, runCommand } from '../support/command.ts';
import { dayTime, reviewOf } from '../support/opinions.ts';

/** Six Germans fault the lid, four Americans praise it, and so do two French. Every other one is on the pro plan. */
const REVIEWS = [...'DDDDDDUUUUFF'].map((letter, index) =>
  reviewOf(
    `r${index}`,
    { lid: letter === 'D' ? 'negative' : 'positive' },
    {
      rating: letter === 'D' ? 1 : 5,
      createdAt: dayTime(index),
      attributes: { country: { D: 'DE', U: 'US', F: 'FR' }[letter], plan: index % 2 ? 'pro' : 'free' },
    },
  ),
);

async function served() {
  const { url, post, ranked } = await startService();
  await post(REVIEWS);
  await ranked(REVIEWS.length);
  return (line) => runCommand([...line.split(' '), '--url', url]);
}

test('`analyze` counts only a slice, and says when it is empty', async () => {
  const file = jsonLinesFile(REVIEWS);
  const { stdout } = await runCommand([
    'analyze',
    file,
    '--where',
    'country=US',
    '--where',
    'country=FR',
    '--json',
  ]);
  expect(jsonLines(stdout)).toMatchObject([
    { type: 'ranking', reviews: 6, meanRating: 5, aspects: [{ id: 'lid', positive: 6, negative: 0 }] },
    { type: 'summary', sentences: [{ text: 'The lid is excellent.' }] },
    { type: 'themes', reviews: 6 },
  ]);
  expect(await runCommand(['analyze', file, '--where', 'country=de'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no review is in that slice'),
  });
});

test('`compare --by` an attribute takes its two commonest values, within `--where`', async () => {
  const run = await served();
  expect(jsonLines((await run('compare --by country --where plan=pro --json')).stdout)).toMatchObject([
    {
      a: { slice: { where: ['plan=pro', 'country=DE'] }, ranking: { reviews: 3 } },
      b: { slice: { where: ['plan=pro', 'country=US'] }, ranking: { reviews: 2 } },
      meanRating: { a: 1, b: 5 },
    },
  ]);
  expect(await run('compare --by colour')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('by colour'),
  });
});

test('`trends` and `reviews` take a slice', async () => {
  const run = await served();
  expect(
    jsonLines((await run('trends --period month --where country=DE --from 2026-01-03 --json')).stdout),
  ).toMatchObject([{ reviews: 4 }]);
  const { stdout } = await run('reviews --aspect lid --polarity positive --where plan=pro');
  expect(Papa.parse(stdout, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { id: 'r11', aspects: 'lid: positive', 'attributes.country': 'FR' },
    { id: 'r9', 'attributes.country': 'US' },
    { id: 'r7', 'attributes.country': 'US' },
  ]);
});

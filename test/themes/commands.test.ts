import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../src/index.ts';
import { Themes } from '../../src/messages/themes.ts';
import { jsonLines, jsonLinesFile, runCommand, scratchFolder } from '../support/command.ts';
import { idsOf, REVIEWS, reviewsOf } from './reviews.ts';

async function themesOf(reviews, ...args) {
  const { code, stdout, stderr } = await runCommand([
    'themes',
    jsonLinesFile(reviews),
    '--json',
    '--members',
    ...args,
  ]);
  expect(code, stderr).toBe(0);
  return Themes.parse(jsonLines(stdout)[0]);
}

function taxonomyFile(yaml) {
  const path = join(scratchFolder(), 'taxonomy.yaml');
  writeFileSync(path, yaml);
  return path;
}

test('differently worded reports of one matter are one theme, the costliest first, and vague ones are none', async () => {
  const { themes, unexplained } = await themesOf(REVIEWS);
  expect(themes.map(({ kind, reviewIds }) => [kind, reviewIds])).toEqual([
    ['problem', idsOf('leak')],
    ['problem', idsOf('support')],
    ['problem', idsOf('loud')],
    ['praise', idsOf('clean')],
  ]);
  expect(themes[0].name).toMatch(/leak/);
  expect(unexplained).toBeCloseTo(5 / 18, 3);
  for (const { reviewId, from, to, text } of themes.flatMap(({ quotes }) => quotes)) {
    expect(REVIEWS.find(({ id }) => id === reviewId).text.slice(from, to)).toBe(text);
  }
});

test('the command, analyze and the library give the same themes, in any order of reviews', async () => {
  const { stdout } = await runCommand(['analyze', jsonLinesFile(REVIEWS.toReversed()), '--json']);
  const { products, queries } = await analyze(REVIEWS);
  expect(jsonLines(stdout).find(({ type }) => type === 'themes')).toEqual(products[0].themes);
  expect(await queries.themes('blender', { members: true })).toEqual(await themesOf(REVIEWS));
});

test('analyze opens with what to fix first', async () => {
  const { stdout } = await runCommand(['analyze', jsonLinesFile(REVIEWS)]);
  expect(stdout.split('\n').slice(3, 5).join('\n')).toMatch(
    /Fix first +Reviews +Cost.*\n +1 .*leak.* 8 +−\d\.\d\d/,
  );
});

test('a slice keeps the ids and names, and counts only its own reviews', async () => {
  const [whole, slice] = await Promise.all([themesOf(REVIEWS), themesOf(REVIEWS, '--source', 'market')]);
  const { id, name } = whole.themes[0];
  expect(slice.themes[0]).toMatchObject({ id, name, reviewIds: ['leak-1', 'leak-3', 'leak-5', 'leak-7'] });
});

test('a comparison gives the share of each theme on each side, across products too', async () => {
  const other = REVIEWS.filter(({ id }) => !id.startsWith('leak')).map((each) => ({
    ...each,
    productId: 'mixer',
  }));
  const { queries } = await analyze([...REVIEWS, ...other]);
  const { themes } = await queries.compare({ productId: 'mixer' }, { productId: 'blender' });
  expect(themes.map(({ share }) => [share.a * 21, share.b * 29].map(Math.round)).sort()).toEqual([
    [0, 8],
    [5, 5],
    [6, 6],
  ]);
});

test('a rival is a theme under its own name', async () => {
  const texts = ['I switched to Vitamix.', 'My old vitamix was much better.', 'Buy a Vitamix instead.'];
  const { themes } = await themesOf([...REVIEWS, ...reviewsOf('rival', texts, 2)]);
  expect(themes.at(-1)).toMatchObject({ kind: 'rival', name: 'Vitamix', reviews: 3, cost: null });
});

test('a taxonomy defines a theme by its name alone, or by examples, and hides one', async () => {
  const path = taxonomyFile(`themes:
  Too noisy:
  Seal:
    examples: Juice leaks out of the jar. I bought it in May.
  support does not reply:
    hidden: true
`);
  const { themes } = await themesOf(REVIEWS, '--taxonomy', path);
  expect(themes.filter(({ kind }) => kind === 'problem')).toMatchObject([
    { name: 'Seal', defined: true, reviewIds: idsOf('leak') },
    { name: 'Too noisy', defined: true, reviewIds: idsOf('loud') },
  ]);
});

test.for([
  [`themes:\n  ${'x'.repeat(121)}:\n`, 'at most 120 characters'],
  ['themes:\n  leaks:\n    kind: bug\n', 'problem'],
  ['themes:\n  leaks:\n    example: [drips]\n', 'example'],
  ['themes: [leaks]\n', 'expected names'],
])('a faulty theme is refused with its cause: %j', async ([yaml, cause]) => {
  const { code, stderr } = await runCommand([
    'themes',
    jsonLinesFile(REVIEWS),
    '--taxonomy',
    taxonomyFile(yaml),
  ]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
});

test("a review's control characters reach no terminal through a name or a quotation", async () => {
  const reviews = REVIEWS.map((review) => ({ ...review, text: review.text.replace(' ', ' \u001b[2J') }));
  const { stdout } = await runCommand(['themes', jsonLinesFile(reviews)]);
  expect(stdout).toContain('Fix first');
  expect(stdout).not.toContain('\u001b[2J');
});

import { expect, test } from 'vitest';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startServing,
} from '../support/command.ts';

const REVIEWS = [
  { productId: 'phone', id: 'a', text: 'The battery is terrible. The screen is beautiful.' },
  { productId: 'phone', id: 'b', text: 'The battery is excellent.' },
  { productId: 'phone', id: 'c', text: 'The battery dies by noon.' },
  { productId: 'inn', id: 'a', text: 'The breakfast was \u001b[31mdelicious.' },
];
const QUESTIONS = [
  { productId: 'phone', query: 'What do people dislike about the battery?' },
  { productId: 'unknown', query: 'How is the battery?' },
  { productId: 'inn', query: 'How is the battery?' },
  { productId: 'inn', query: 'How is the breakfast?' },
];

test('ask answers a file of questions in order, the same from files and from a server', async () => {
  const reviews = jsonLinesFile(REVIEWS);
  const ask = ['ask', '--queries', jsonLinesFile(QUESTIONS), '--top', '5000', '--json'];
  const fromFile = await runCommand([...ask, reviews]);
  const answers = jsonLines(fromFile.stdout);
  expect(fromFile.code).toBe(0);
  expect(fromFile.stderr).toContain('no product "unknown"');
  expect(answers).toMatchObject(QUESTIONS);
  expect(answers.map(({ matches }) => matches.map(({ reviewId }) => reviewId).sort())).toEqual([
    ['a', 'c'],
    [],
    [],
    ['a'],
  ]);

  const { url } = await startServing(['serve', '--data', scratchFolder()]);
  await runCommand(['feed', reviews, '--url', url]);
  await eventually(async () =>
    expect((await runCommand([...ask, '--url', url])).stdout).toBe(fromFile.stdout),
  );

  await fetch(`${url}/v1/products/phone/reviews/c`, { method: 'DELETE' });
  await eventually(async () => {
    const { stdout } = await runCommand(['ask', 'battery', '--url', url, '--product', 'phone', '--top', '9']);
    expect(stdout).toContain('2 reviews on “battery”: 1 with praise, 1 with complaints');
    expect(stdout).not.toContain('noon');
  });
});

test('ask puts one question to every product, and prints reviews as plain text', async () => {
  const { code, stdout } = await runCommand(['ask', 'How is the breakfast?', jsonLinesFile(REVIEWS)]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/phone\n {2}No review speaks to this/);
  expect(stdout).toContain('delicious');
  expect(stdout).not.toContain('\u001b');
});

test.each([
  [['How is it?']],
  [[' ', 'reviews.csv']],
  [['How is it?', 'reviews.csv', '--url', 'unused']],
  [['--queries', '-', '-']],
])('ask %j is wrong usage', async (args) => {
  expect(await runCommand(['ask', ...args])).toMatchObject({ code: 2, stdout: '' });
});

import { expect, test } from 'vitest';
import { sampleReviews } from '../../src/cli/sample.ts';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startServing,
} from '../support/command.ts';
import { receiver } from './receiver.ts';

const sample = sampleReviews(Date.now())
  .filter(({ productId }) => productId === 'quillo-buds')
  .slice(-500);

test("the sample's incident reaches a webhook, and a server's trends equal the file's", async () => {
  const file = jsonLinesFile(sample.toSorted((a, b) => a.rating - b.rating));
  const hook = await receiver();
  const { url } = await startServing([
    'serve',
    '--data',
    scratchFolder(),
    '--webhook',
    hook.url,
    '--backfill-pause',
    '3',
  ]);
  expect((await runCommand(['feed', file, '--url', url])).code).toBe(0);

  const figures = async (...source) => {
    const { stdout } = await runCommand(['trends', ...source, '--period', 'month', '--json']);
    return jsonLines(stdout).map(({ version: _version, ...trend }) => trend);
  };
  const ofFile = await figures(file);
  expect(ofFile.reduce((sum, { reviews }) => sum + reviews, 0)).toBe(sample.length);
  await eventually(async () => expect(await figures('--url', url)).toEqual(ofFile));
  await eventually(() => expect(hook.requests).not.toEqual([]));
  expect(hook.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
    { status: 'open', productId: 'quillo-buds', aspect: 'connection' },
  ]);

  const drawn = await runCommand(['trends', '--url', url]);
  expect(drawn.stdout).toMatch(/connection +\d+ +[·▁-█]{8}/);
  expect(drawn.stdout.match(/▲ open.*/g)).toEqual([expect.stringMatching(/Complaints rising: .*connection/)]);
});

test("one aspect's figures are given period by period", async () => {
  const reviews = [
    { productId: 'kettle\u001b[2J', rating: 1, text: 'The lid is terrible.', createdAt: '2026-03-02' },
    { productId: 'kettle\u001b[2J', rating: 5, text: 'The handle is excellent.', createdAt: '2026-03-08' },
    { productId: 'kettle\u001b[2J', rating: 4, text: 'The lid is excellent.', createdAt: '2026-03-17' },
  ];
  const { stdout } = await runCommand(['trends', jsonLinesFile(reviews), '--aspect', 'lid']);
  expect(stdout).toContain('3 reviews in 3 weeks');
  expect(stdout).toMatch(
    /2026-03-02 +2 +3\.00 +0 +1 +█+ +50% +−0\.\d\d\n +2026-03-16 +1 +4\.00 +1 +0 +0% +\+0\.\d\d/,
  );
  expect(stdout).not.toContain('\u001b');
});

test('reviews without dates are explained, and a missing source is wrong usage', async () => {
  const undated = await runCommand([
    'trends',
    jsonLinesFile([{ productId: 'kettle', text: 'Fine lid.' }]),
    '--json',
  ]);
  expect(undated).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('No review has a date'),
  });
  expect(await runCommand(['trends'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('files or --url'),
  });
});

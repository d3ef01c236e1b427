import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { open } from 'lmdb';
import { expect, test } from 'vitest';
import { sampleReviews } from '../../src/cli/sample.ts';
import { Client } from '../../src/server/client.ts';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startCommand,
  startServing,
} from '../support/command.ts';
import { expectSameRanking } from '../support/rankings.ts';

const SAMPLE = sampleReviews(Date.UTC(2026, 5, 1));
const serve = (folder, ...more) => startServing(['serve', '--data', folder, '--threads', '1', ...more]);
const rankingAt = async (url, productId) => (await fetch(`${url}/v1/products/${productId}/ranking`)).json();

async function analyzed(file, type = 'ranking') {
  return jsonLines((await runCommand(['analyze', file, '--json'])).stdout).filter(
    (message) => message.type === type,
  );
}

test('serve, feed and watch give the rankings and summaries that analyze gives', async () => {
  const file = jsonLinesFile(SAMPLE);
  const { url } = await serve(scratchFolder());
  const watch = startCommand(['watch', '--url', url, '--json']);
  expect(await runCommand(['feed', file, '--url', url, '--rate', '2000'])).toMatchObject({ code: 0 });

  const [rankings, summaries] = [await analyzed(file), await analyzed(file, 'summary')];
  expect(rankings).toHaveLength(4);
  await eventually(() => {
    const seen = jsonLines(watch.stdout);
    const last = ({ type, productId }) =>
      seen.findLast((each) => each.type === type && each.productId === productId);
    for (const ranking of rankings) expectSameRanking(last(ranking), ranking);
    for (const summary of summaries) expect(last(summary).sentences).toEqual(summary.sentences);
  });
});

test('killing the server at random moments of a feed loses no acknowledged review', async () => {
  const folder = scratchFolder();
  const reviews = SAMPLE.slice(0, 3000);
  let acknowledged = 0;
  for (const milliseconds of fc.sample(fc.integer({ min: 30, max: 400 }), 6)) {
    const { url, child, exited } = await serve(folder);
    const killed = sleep(milliseconds).then(() => child.kill('SIGKILL'));
    const client = new Client({ url });
    const post = () => client.post(reviews.slice(acknowledged, acknowledged + 10)).catch(() => undefined);
    while (acknowledged < reviews.length && (await post())) acknowledged += 10;
    await Promise.all([killed, exited]);
  }
  expect(acknowledged).toBeGreaterThan(0);

  // Only what was never acknowledged is sent again.
  const { url } = await serve(folder);
  await new Client({ url }).post(reviews.slice(acknowledged));
  for (const ranking of await analyzed(jsonLinesFile(reviews))) {
    await eventually(async () => expectSameRanking(await rankingAt(url, ranking.productId), ranking));
  }
}, 120_000);

test('a second process on the folder is refused, and SIGTERM frees it despite a silent connection', async () => {
  const folder = scratchFolder();
  const first = await serve(folder);
  const second = await runCommand(['serve', '--data', folder, '--port', '0']);
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringMatching('Another aspectrank process is using'),
  });
  await once(
    connect(new URL(first.url).port, '127.0.0.1').on('error', () => {}),
    'connect',
  );
  first.child.kill('SIGTERM');
  expect(await first.exited).toBe(0);
  expect((await fetch(`${(await serve(folder)).url}/readyz`)).status).toBe(200);
});

test('a folder that a later release wrote is refused', async () => {
  const folder = scratchFolder();
  const database = open({ path: join(folder, 'data.mdb') });
  await database.openDB({ name: 'meta', encoding: 'string' }).put('format', '99');
  await database.close();
  const { code, stderr } = await runCommand(['serve', '--data', folder, '--port', '0']);
  expect([code, stderr]).toEqual([1, expect.stringMatching('format 99')]);
});

test('a new taxonomy reaches the stored reviews, and watch carries on across the restart', async () => {
  const folder = scratchFolder();
  const first = await serve(folder);
  const watch = startCommand(['watch', '--url', first.url, '--json']);
  const aspectsSeen = () =>
    jsonLines(watch.stdout)
      .findLast(({ type }) => type === 'ranking')
      .aspects.map(({ id }) => id);
  await new Client(first).post([{ productId: 'kettle', text: 'The lid is terrible.', rating: 1 }]);
  await eventually(() => expect(aspectsSeen()).toEqual(['lid']));
  first.child.kill('SIGTERM');
  await first.exited;

  const taxonomy = join(folder, 'taxonomy.yaml');
  writeFileSync(taxonomy, 'rename:\n  lid: top\n');
  startCommand(['serve', '--data', folder, '--taxonomy', taxonomy], {
    ASPECTRANK_PORT: new URL(first.url).port,
  });
  await eventually(() => expect(aspectsSeen()).toEqual(['top']));
});

test('the server will not face the network without a token', async () => {
  const { code, stderr } = await runCommand(['serve', '--data', scratchFolder(), '--host', '0.0.0.0']);
  expect([code, stderr]).toEqual([2, expect.stringMatching('needs a token')]);
});

test("the demo shows changing rankings, and leaves the user's data folder alone", async () => {
  const own = join(scratchFolder(), 'own');
  const demo = await startServing(['demo', '--rate', '1000'], { ASPECTRANK_DATA: own });
  await eventually(() => expect(demo.stdout.match(/^quillo-buds .*$/gm).length).toBeGreaterThan(1));
  expect(demo.stdout).toMatch(/synthetic[\s\S]*analyze reviews\.csv/);
  demo.child.kill('SIGINT');
  expect([await demo.exited, existsSync(own)]).toEqual([0, false]);
});

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, jsonLines, runCommand, scratchFolder, startServing } from '../support/command.ts';
import { idsOf, sourcesFile } from './puller.ts';
import { googlePlay, steam, TRUSTPILOT_KEY, trustpilot, written } from './stand-ins.ts';

/** One of the Play Console's monthly reports, which are UTF-16. */
function monthlyReport(reviews) {
  const header =
    'Package Name,App Version Name,Reviewer Language,Device,Review Submit Date and Time,Review Last Update Date and Time,Star Rating,Review Title,Review Text,Developer Reply Text,Review Link';
  const rows = reviews.map(({ id, stars, text, created }) => {
    const time = new Date(created * 1000).toISOString().replace('.000', '');
    const link = `http://play.google.com/console/developers/1/app/2/user-feedback/review-details?reviewId=${id}&corpus=PUBLIC_REVIEWS`;
    return [
      'com.example.app',
      '3.10',
      'en',
      'tulip',
      time,
      time,
      stars,
      stars === 1 ? 'Broken' : '',
      text,
      '',
      link,
    ].join();
  });
  return Buffer.from(`\ufeff${[header, ...rows].join('\r\n')}\r\n`, 'utf16le');
}

const playIds = (reviews) =>
  reviews.map((review) => ({ ...review, id: `5f1c2d3e-aaaa-4bbb-8ccc-${review.id.padStart(12, '0')}` }));

function folderBeside(file) {
  const folder = join(dirname(file), 'exports');
  mkdirSync(folder);
  return folder;
}

test('pull prints reviews that any command reads, and with a state file only what is new', async () => {
  const game = await steam(written(120));
  const file = sourcesFile([
    { kind: 'steam', app: '620', product: 'my-game', url: game.url },
    { kind: 'folder', path: 'exports', product: 'my-app' },
  ]);
  const report = join(folderBeside(file), 'reviews_202603.csv');
  writeFileSync(report, monthlyReport(playIds(written(10))));
  const withState = ['pull', file, '--state', join(scratchFolder(), 'state.json')];

  const first = await runCommand(withState);
  expect(first.code).toBe(0);
  expect(first.stderr).toContain('steam 620: 120 reviews');
  const ranked = jsonLines((await runCommand(['analyze', '-', '--json'], { input: first.stdout })).stdout);
  expect(
    ranked.filter(({ type }) => type === 'ranking').map(({ productId, reviews }) => [productId, reviews]),
  ).toEqual([
    ['my-game', 120],
    ['my-app', 10],
  ]);

  game.reviews.push(...written(1, 120));
  writeFileSync(report, monthlyReport(playIds(written(12))));
  expect(idsOf(jsonLines((await runCommand(withState)).stdout))).toEqual(
    idsOf([...playIds(written(2, 10)), { id: 'r120' }]),
  );
  expect(jsonLines((await runCommand(['pull', file, '--json'])).stdout)).toHaveLength(133);
});

test('pull names the source that fails, reads the others, and keeps a file that is not its state', async () => {
  const [shop, game] = [await trustpilot(written(3)), await steam(written(3))];
  const file = sourcesFile([
    { kind: 'trustpilot', business: 'shop.example', url: shop.url },
    { kind: 'steam', app: '620', url: game.url },
  ]);
  const { code, stdout, stderr } = await runCommand(['pull', file], {
    env: { ASPECTRANK_TRUSTPILOT_KEY: 'wrong-key-41' },
  });
  expect([code, jsonLines(stdout).length]).toEqual([1, 3]);
  expect(stderr).toMatch(/trustpilot shop.example: .* answered 401. Check that its key/);
  expect(stderr).not.toContain('wrong-key');

  const before = readFileSync(file, 'utf8');
  expect(await runCommand(['pull', file, '--state', file])).toMatchObject({ code: 1, stdout: '' });
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test('a server polls its sources, counts a review that is also in an export once, and goes on after a kill', async () => {
  const [play, shop] = [await googlePlay(playIds(written(30, 20))), await trustpilot(written(5))];
  const file = sourcesFile(
    [
      {
        kind: 'google-play',
        app: 'com.example.app',
        product: 'my-app',
        keyFile: 'play.json',
        url: play.url,
        every: '1s',
      },
      { kind: 'folder', path: 'exports', product: 'my-app', every: '1s' },
      {
        kind: 'trustpilot',
        business: 'shop.example',
        product: 'shop',
        keyFile: 'shop.key',
        url: shop.url,
        every: '1s',
      },
    ],
    { 'play.json': JSON.stringify(play.account), 'shop.key': 'wrong-key-41' },
  );
  const exports = folderBeside(file);
  const data = scratchFolder();
  const args = ['serve', '--data', data, '--sources', file, '--analyzer', 'classic', '--threads', '1'];
  let server = await startServing(args);
  const get = async (path) => (await fetch(`${server.url}/v1/${path}`)).json();
  const counts = (productId, reviews) =>
    eventually(async () => expect((await get(`products/${productId}/ranking`)).reviews).toBe(reviews));
  const statuses = (...expected) =>
    eventually(async () => expect((await get('sources')).items).toMatchObject(expected));

  await counts('my-app', 30);
  writeFileSync(join(exports, 'reviews_202603.csv'), monthlyReport(playIds(written(40))));
  writeFileSync(join(exports, 'notes.pdf'), '%PDF-1.7\n\0\0\0');
  await counts('my-app', 50);
  await statuses(
    { name: 'folder exports', error: expect.stringMatching(/^notes.pdf: /) },
    { name: 'google-play com.example.app', reviews: 30, lastSuccess: expect.any(String) },
    { name: 'trustpilot shop.example', reviews: 0, error: expect.stringContaining('answered 401') },
  );
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toContain('aspectrank_source_error{source="trustpilot shop.example",product="shop"} 1');
  expect(metrics).toContain(
    'aspectrank_source_reviews{source="google-play com.example.app",product="my-app"} 30',
  );

  writeFileSync(join(dirname(file), 'shop.key'), TRUSTPILOT_KEY);
  await counts('shop', 5);
  await statuses({}, {}, { lastSuccess: expect.any(String) });
  server.child.kill('SIGKILL');
  await server.exited;
  const firstLog = server.stderr;
  play.reviews.push(...playIds(written(1, 50)));
  shop.deleted = [shop.reviews.pop().id];
  server = await startServing(args);
  await counts('my-app', 51);
  await counts('shop', 4);
  await statuses({}, { reviews: 31 }, { reviews: 6 });
  expect((await get('imports')).total).toBe(1);

  server.child.kill('SIGTERM');
  expect(await server.exited).toBe(0);
  const stored = readdirSync(data).filter((name) => name.endsWith('.mdb'));
  const everything = [
    firstLog,
    server.stderr,
    ...stored.map((name) => readFileSync(join(data, name), 'latin1')),
  ].join();
  expect(everything).not.toMatch(
    new RegExp(`wrong-key|${TRUSTPILOT_KEY}|${play.token}|PRIVATE KEY|a nickname`),
  );
});

test("a folder's product takes in every file's reviews, whatever product they name", async () => {
  const file = sourcesFile([{ kind: 'folder', path: 'exports', product: 'my-app' }]);
  const folder = folderBeside(file);
  writeFileSync(join(folder, 'a.jsonl'), '{"productId":"other","id":"1","text":"It crashes."}\n');
  writeFileSync(join(folder, 'b.csv'), 'product,review,stars\nSome App,It is slow to start.,2\n');
  writeFileSync(join(folder, 'c.csv.crdownload'), 'review,stars\nIt is ha');
  expect(jsonLines((await runCommand(['pull', file])).stdout).map(({ productId }) => productId)).toEqual([
    'my-app',
    'my-app',
  ]);
});

test("a folder's skipped rows stay in its status through the polls that find nothing new", async () => {
  const file = sourcesFile([{ kind: 'folder', path: 'exports', every: '1s' }]);
  writeFileSync(join(folderBeside(file), 'k.csv'), 'review,stars,country\nIt is slow.,2,DE\n,,FR\n');
  const light = ['--analyzer', 'classic', '--threads', '1'];
  const { url } = await startServing(['serve', '--data', scratchFolder(), '--sources', file, ...light]);
  const successes = new Set();
  await eventually(async () => {
    const [status] = (await (await fetch(`${url}/v1/sources`)).json()).items;
    expect(successes.add(status.lastSuccess ?? 'none').add('none').size).toBeGreaterThan(2);
    expect(status).toMatchObject({ reviews: 1, skipped: 1 });
  });
});

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { renderDigest } from '../../src/cli/render/digest.ts';
import { slackDigest } from '../../src/delivery/slack.ts';
import { Digest } from '../../src/messages/digest.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import {
  eventually,
  jsonLines,
  jsonLinesFile,
  runCommand,
  scratchFolder,
  startServing,
} from '../support/command.ts';
import { receiver } from '../trends/receiver.ts';
import { CHARGED_TWICE, GOOD, written } from './written.ts';

async function serve(data, ...args) {
  const server = await startServing(['serve', '--data', data, '--threads', '1', ...args]);
  const call = (path, init?) => fetch(`${server.url}/v1/${path}`, init);
  const get = async (path) => (await call(`products/app/${path}`)).json();
  const post = async (reviews) => {
    const { reviews: before = 0 } = await get('ranking');
    await call('reviews', { method: 'POST', body: JSON.stringify(reviews) });
    await eventually(async () => expect((await get('ranking')).reviews).toBe(before + reviews.length));
  };
  const stop = () => {
    server.child.kill('SIGTERM');
    return server.exited;
  };
  return { url: server.url, call, get, post, stop };
}

const bodiesOf = ({ requests }) => requests.map(({ body }) => JSON.parse(body));

test('history in pieces announces nothing, and a live burst is announced at once with a link to its reviews', async () => {
  const hook = await receiver();
  const slack = [
    '--webhook',
    hook.url,
    '--webhook-format',
    'slack',
    '--public-url',
    'https://reviews.example/ar',
  ];
  const server = await serve(scratchFolder(), ...slack);
  const lid = (first, last) => written(first, last, 3, ['The lid is terrible.'], { rating: 1 });
  await server.post(written(59, 0, 8, GOOD, { rating: 5 }));
  await server.post(lid(6, 0));
  await eventually(async () => expect((await server.get('alerts')).items).toMatchObject([{ aspect: 'lid' }]));
  await sleep(5000);
  await server.post(lid(59, 7));
  await eventually(async () => expect((await server.get('alerts')).items).toEqual([]));
  expect(hook.requests).toEqual([]);

  await server.post(written(0, 0, 12, CHARGED_TWICE, { rating: 1, version: '4.2' }));
  await eventually(() => expect(hook.requests).toHaveLength(1));
  const [{ text, blocks }] = bodiesOf(hook);
  const [alert] = (await server.get('alerts')).items;
  expect(text).toMatch(/^\[open\] Dash &lt;Eats&gt;: New complaint: .*(twice|double|two)/);
  expect(blocks[1].text.text).toMatch(
    /the extra complaints move it by −\d\.\d\d.*Concentrated in version 4\.2/,
  );
  expect(blocks.at(-1).text.text).toBe(
    `<https://reviews.example/ar/#/reviews?product=app&amp;alert=${alert.id}|See the reviews>`,
  );
  expect((await server.get(`reviews?alert=${alert.id}`)).total).toBe(alert.observed);
  expect((await server.get(`themes/${alert.theme.id}/mentions`)).total).toBeGreaterThan(8);
  expect((await server.get('alerts?version=4.1')).total).toBe(0);
});

test('an alert is acknowledged and muted by command, and stays so through a restart', async () => {
  const [hook, data] = [await receiver(), scratchFolder()];
  const first = await serve(data, '--webhook', hook.url);
  const burst = written(0, 0, 12, CHARGED_TWICE, { rating: 1 });
  await first.post([...written(59, 0, 8, GOOD, { rating: 5 }), ...burst]);
  await eventually(() => expect(hook.requests).toHaveLength(1));
  const [{ id }] = bodiesOf(hook);
  const alerts = (...args) => runCommand(['alerts', '--url', first.url, ...args]);

  expect((await alerts('--acknowledge', id)).stdout).toMatch(/▲ open .*Acknowledged/);
  expect((await (await first.call('products')).json()).items).toMatchObject([{ openAlerts: 0 }]);
  expect((await alerts('--mute', id, '--for', '2w')).stdout).toContain('Muted until');
  expect(await alerts('--mute', 'nothing')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no alert'),
  });
  const past = await first.call(`products/app/alerts/${id}/mute?until=2020-01-01`, { method: 'POST' });
  expect(past.status).toBe(400);
  await first.stop();

  const second = await serve(data, '--webhook', hook.url);
  await second.call('reviews', {
    method: 'POST',
    body: JSON.stringify(burst.map(({ productId, id }) => ({ productId, id, deleted: true }))),
  });
  await eventually(async () =>
    expect((await second.get('alerts')).items).toMatchObject([
      { id, status: 'retracted', acknowledgedAt: expect.any(String), muted: { until: expect.any(String) } },
    ]),
  );
  await second.stop();
  expect(hook.requests).toHaveLength(1);
});

/** Five weeks up to Sunday 8 March 2026. In the last, double charges begin and crashes end. */
function weeks(end = Date.parse('2026-03-08T12:00:00Z')) {
  return [
    ...written(34, 0, 6, GOOD, { rating: 5 }, end),
    ...written(
      34,
      7,
      2,
      ['The app crashes when I open it.', 'It keeps crashing on launch.'],
      { rating: 2 },
      end,
    ),
    ...written(6, 0, 6, CHARGED_TWICE.slice(0, 2), { rating: 1 }, end),
    ...written(34, 0, 1, ['Please add a dark mode.', 'I wish there was a dark mode.'], { rating: 4 }, end),
  ];
}

test('the digest of a file says in Markdown how the rating moved and why', async () => {
  const file = jsonLinesFile(weeks());
  const { stdout } = await runCommand(['digest', file]);
  // Each day's 9 reviews had 38 stars, and its 13 now have 40.
  expect(stdout).toContain(
    '# Dash \\<Eats\\>, 2026-03-02 to 2026-03-08\n\n91 reviews, against 63 the week before. The mean rating is 3.08 of 5, against 4.22.',
  );
  expect(stdout).toMatch(/## Why the rating moved\n\n- .*charged.*: −1\.\d\d stars/);
  expect(stdout).toMatch(/## New problems\n\n- .*charged.*twice.*: 42 reviews, against 0 expected/);
  expect(stdout).toMatch(/## What got better\n\n- .*crash.*: 0 reviews, against 20\.2 expected/);
  expect(stdout).toMatch(/## Top requests\n\n- .*dark mode: 7 reviews/);

  const day = await runCommand(['digest', file, '--period', 'day', '--on', '2026-02-10', '--json']);
  expect(jsonLines(day.stdout).map((each) => Digest.parse(each))).toMatchObject([
    { from: '2026-02-10', to: '2026-02-10', reviews: 9, newProblems: [], improved: [] },
  ]);
});

test("a reviewer's words stay text in a digest", () => {
  const text = '1. <b>a</b> [b](https://x.example) www.x.example @all <!channel>\n# c';
  const empty = { growingProblems: [], otherProblems: [], improved: [], requests: [], alerts: [] };
  const newProblems = [{ name: text, reviews: 3, expected: null, cost: null, quotes: [{ text }] }];
  const digest = {
    productId: 'app',
    reviews: 3,
    meanRating: null,
    before: { reviews: 0 },
    newProblems,
    ...empty,
  };
  expect(renderDigest(digest)).toContain(
    String.raw`- 1\. \<b\>a\</b\> \[b\](https\://x.example) www\.x.example \@all \<!channel\> \# c`,
  );
  expect(renderDigest(digest)).toContain(String.raw`  > 1\. a b www\.x.example \@all \<!channel\> \# c`);
  const blocks = slackDigest(digest).blocks.map((block) => block.text);
  expect(blocks.filter(({ type }) => type === 'mrkdwn')).toMatchObject([{ text: '*New problems*' }]);
  expect(JSON.stringify(blocks)).not.toContain('<');
});

test('a service posts one digest a period, whatever restarts', async () => {
  const [hook, data] = [await receiver([500]), scratchFolder()];
  const args = ['--webhook', hook.url, '--digest', 'day', '--backfill-pause', '1'];
  const digests = () => hook.requests.filter(({ body }) => JSON.parse(body).type === 'digest');
  const first = await serve(data, ...args);
  await first.post(written(9, 0, 4, GOOD, { rating: 5 }));
  await eventually(() => expect(digests()).not.toEqual([]));
  await first.stop();

  const second = await serve(data, ...args);
  await eventually(() => expect(digests()).toHaveLength(2));
  await sleep(3000);
  // The first attempt was refused.
  const [refused, taken, ...more] = digests();
  expect(more).toEqual([]);
  expect(taken.headers['webhook-id']).toBe(refused.headers['webhook-id']);
  const digest = Digest.parse(JSON.parse(taken.body));
  expect(Date.now() - Date.parse(digest.to)).toBeLessThan(2.3 * DAY_MS);
  expect(await second.get(`digest?period=day&on=${digest.from}`)).toEqual(digest);
});

import { PassThrough } from 'node:stream';
import { pino } from 'pino';
import { Subject } from 'rxjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Queries } from '../../src/queries/queries.ts';
import { EventHub } from '../../src/server/event-hub.ts';
import { RecentEvents } from '../../src/server/recent-events.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { eventually } from '../support/command.ts';
import { dayTime, reviewOf } from '../support/opinions.ts';
import { listen, startService } from './service.ts';

const review = (id, productId = 'kettle') =>
  reviewOf(id, { lid: 'positive' }, { productId, createdAt: dayTime(0) });
const outline = ({ messages }) =>
  messages.map(({ type, productId, version }) => `${type} ${productId} ${version}`);

test('a subscriber gets the current state of its product, then changes', async () => {
  const { url, post, ranked } = await startService();
  await post([review('a'), review('a', 'toaster')]);
  await ranked(1);
  const stream = await listen(`${url}/v1/events?product=kettle`);
  const all = (version) =>
    ['ranking', 'themes', 'summary', 'trend', 'trend', 'trend'].map((type) => `${type} kettle ${version}`);
  await eventually(() => expect(outline(stream)).toEqual(all(1)));
  await post([review('b'), review('b', 'toaster')]);
  await eventually(() => expect(outline(stream)).toEqual([...all(1), ...all(2)]));
});

test('after a break it gets the last state of what changed, and nothing else', async () => {
  const { url, post, ranked } = await startService();
  const events = `${url}/v1/events?types=ranking`;
  const first = await listen(`${events}&state=false`);
  await post([review('a'), review('a', 'toaster')]);
  await eventually(() => expect(first.messages).toHaveLength(2));
  first.stop();
  for (const count of [2, 3]) {
    await post(review(`r${count}`));
    await ranked(count);
  }
  const second = await listen(events, { 'last-event-id': first.lastId });
  await eventually(() => expect(outline(second)).toEqual(['ranking kettle 3']));
});

test("with another server's id it gets the whole state, and learns which products are gone", async () => {
  const { url, post, ranked, request } = await startService();
  await post([review('a'), review('a', 'toaster')]);
  await ranked(1, 'toaster');
  await request('/v1/products/toaster', { method: 'DELETE' });
  await ranked(undefined, 'toaster');
  const [fresh, returning] = await Promise.all(
    [{}, { 'last-event-id': 'elsewhere-7' }].map((headers) =>
      listen(`${url}/v1/events?types=ranking`, headers),
    ),
  );
  await eventually(() => expect(outline(returning)).toEqual(['ranking kettle 1', 'ranking toaster 2']));
  expect(outline(fresh)).toEqual(['ranking kettle 1']);
});

test('a subscriber that does not read holds one chunk at most, and skips to the latest when it does', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const publications = new Subject();
  const hub = new EventHub(
    { publications: () => publications, backlog: async () => 0 },
    new Queries(new MemoryStore()),
    pino({ level: 'silent' }),
  );
  onTestFinished(() => hub.close());
  const response = new PassThrough({ highWaterMark: 1024 });
  hub.join(response, { types: ['ranking'] }, { state: false });

  for (let version = 1; version <= 500; version++) {
    publications.next({ type: 'ranking', productId: 'kettle', version, padding: 'x'.repeat(100_000) });
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(response.writableLength + response.readableLength).toBeLessThan(300_000);

  let text = '';
  response.on('data', (chunk) => {
    text += chunk;
  });
  while (!text.includes('"version":500')) await vi.advanceTimersByTimeAsync(100);
  expect(text.match(/"version":\d+/g)).toEqual(['"version":1', '"version":500']);
});

test('recent events drop repeats and stale versions, and forget the oldest when full', () => {
  const recent = new RecentEvents();
  for (const version of [2, 2, 1]) recent.add({ type: 'ranking', productId: 'kettle', version });
  expect(recent.head).toBe(1);
  for (let id = 0; id < 40; id++)
    recent.add({ type: 'ranking', productId: `${id}`, version: 1, padding: 'x'.repeat(2 ** 20) });
  expect([recent.holds(1), recent.holds(30), recent.holds(42)]).toEqual([false, true, false]);
  expect(recent.at(41).productId).toBe('39');
});

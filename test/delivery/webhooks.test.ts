import { pino } from 'pino';
import { Subject } from 'rxjs';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { digest } from '../../src/delivery/queue.ts';
import { Webhooks } from '../../src/delivery/webhooks.ts';
import * as layout from '../../src/store/layout.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { alertsOf } from '../alerts/watched.ts';
import { eventually } from '../support/command.ts';
import { receiver } from '../trends/receiver.ts';
import { calm, daily } from '../trends/streams.ts';

const text = 'The cord melted <!channel> <https://example.com|click> & _smoked_';
const [incident] = alertsOf(calm(0, 99), daily(100, 100, 8, '-cord', { text }));
const alertAt = (ago, status = 'open') => ({
  ...incident,
  status,
  announcedAt: new Date(Date.now() - ago).toISOString(),
});

function webhooksOf({ urls, secret, format }) {
  const log = [];
  const logger = pino({}, { write: (line) => log.push(line) });
  return {
    log,
    webhooks: new Webhooks({ webhook: urls, webhookSecret: secret, webhookFormat: format }, logger),
  };
}

const ranker = (settings, store?) => partition(webhooksOf(settings), store);

function partition({ webhooks, log }, store = new MemoryStore()) {
  const committed = new Subject();
  const running = committed.pipe(webhooks.deliver(store, async (writes) => store.write(writes))).subscribe();
  onTestFinished(() => running.unsubscribe());
  return {
    store,
    log,
    crash: () => running.unsubscribe(),
    stop() {
      committed.complete();
      return new Promise((ended) => running.add(ended));
    },
    announce(alert) {
      store.write([layout.alerts.put(alert.productId, [alert]), ...webhooks.queue([alert])]);
      committed.next([alert]);
    },
    async queue() {
      const entries = [];
      for await (const page of store.scan('webhooks')) entries.push(...page);
      return entries;
    },
  };
}
const drained = (sender) => eventually(async () => expect(await sender.queue()).toEqual([]));

test.each([
  ['whsec_c2VjcmV0LWZvci10ZXN0cw==', undefined],
  ['any words will do', { format: 'raw' }],
])("the specification's own library verifies a delivery signed with %s", async (secret, format) => {
  const { url, requests } = await receiver();
  const sender = ranker({ urls: [url], secret });
  const alert = alertAt(0);
  sender.announce(alert);
  await drained(sender);
  const [{ body, headers }] = requests;
  expect(new Webhook(secret, format).verify(body, headers)).toEqual(alert);
  expect(() => new Webhook(secret, format).verify(body.replace('cord', 'card'), headers)).toThrow();
});

test('a failure is retried ever later under one id, before the next status, and the log keeps no secret', async () => {
  const { url, requests } = await receiver([500, 503]);
  const sender = ranker({ urls: [url], secret: 'private-secret' });
  sender.announce(alertAt(10));
  sender.announce(alertAt(0, 'resolved'));
  expect(JSON.stringify(await sender.queue())).not.toContain('private');
  await drained(sender);
  expect(requests.map(({ body }) => JSON.parse(body).status)).toEqual(['open', 'open', 'open', 'resolved']);
  expect(new Set(requests.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
  expect(sender.log.map((line) => JSON.parse(line))).toMatchObject([
    { webhook: 1, cause: 'status 500', waitMs: 1000 },
    { webhook: 1, cause: 'status 503', waitMs: 2000 },
  ]);
  expect(requests[2].at - requests[0].at).toBeGreaterThanOrEqual(3000);
  expect(sender.log.join()).not.toMatch(/private|127\.0\.0\.1/);
});

test('Retry-After sets the wait', async () => {
  const sender = ranker({ urls: [(await receiver([429], { 'retry-after': '30' })).url] });
  sender.announce(alertAt(0));
  await eventually(() => expect(JSON.parse(sender.log[0]).waitMs).toBe(30_000));
});

test.for([
  ['429 with seconds', 429, () => ({ 'retry-after': '2' }), 2000],
  ['503 with a date', 503, () => ({ 'retry-after': new Date(Date.now() + 4000).toUTCString() }), 2000],
  ['429 alone', 429, () => ({}), 1000],
])('after a %s the address gets nothing, from any partition', async ([, status, headers, leastMs]) => {
  const { url, requests } = await receiver([status], headers());
  const shared = webhooksOf({ urls: [url] });
  const senders = [partition(shared), partition(shared)];
  for (const id of ['a', 'b', 'c', 'd']) senders[Number(id > 'b')].announce({ ...alertAt(0), id });
  await Promise.all(senders.map(drained));
  expect(requests).toHaveLength(5);
  expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(leastMs);
});

test('an alert that a receiver cannot take holds up no other', async () => {
  const { url, requests } = await receiver([400]);
  const sender = ranker({ urls: [url] });
  for (const id of ['a', 'b']) sender.announce({ ...alertAt(0), id });
  await drained(sender);
  expect(requests.map(({ body }) => JSON.parse(body).id)).toEqual(['a', 'b', 'a']);
});

test('after a 410 the address gets nothing more, and the log names each alert that it missed', async () => {
  const { url, requests } = await receiver([410]);
  const sender = ranker({ urls: [url] });
  for (const id of ['a', 'b']) sender.announce({ ...alertAt(0), id });
  await drained(sender);
  sender.announce({ ...alertAt(0), id: 'c' });
  await drained(sender);
  expect(requests).toHaveLength(1);
  expect(sender.log.map((line) => JSON.parse(line))).toMatchObject(
    ['a', 'b', 'c'].map((alert) => ({ alert, cause: 'status 410', msg: expect.stringContaining('gone') })),
  );
});

test('stopping waits for the answer that is under way, and leaves the rest queued', async () => {
  const { url, requests } = await receiver([0]);
  const sender = ranker({ urls: [url] });
  for (const id of ['a', 'b']) sender.announce({ ...alertAt(0), id });
  await eventually(() => expect(requests).toHaveLength(1));
  const stopped = sender.stop();
  requests[0].response.end();
  await stopped;
  expect((await sender.queue()).map(([, json]) => JSON.parse(json).notice.id)).toEqual(['b']);
  expect(requests).toHaveLength(1);
});

test('a delivery that release 0.1.0 queued is sent under its id', async () => {
  const { url, requests } = await receiver();
  const store = new MemoryStore();
  const alert = { ...alertAt(0), quotes: [] };
  store.write([
    ['webhooks', 'old', JSON.stringify({ format: 1, target: digest(url), queuedAt: Date.now(), alert })],
  ]);
  await drained(ranker({ urls: [url] }, store));
  expect(requests).toMatchObject([{ headers: { 'webhook-id': 'old' }, body: JSON.stringify(alert) }]);
});

test('a redirect is not followed', async () => {
  const elsewhere = await receiver();
  const sender = ranker({ urls: [(await receiver([307], { location: elsewhere.url })).url] });
  sender.announce(alertAt(0));
  await eventually(() => expect(JSON.parse(sender.log[0]).cause).toBe('status 307'));
  expect(elsewhere.requests).toEqual([]);
});

test("a silent receiver holds up no other, and the partition's next owner finishes the delivery", async () => {
  const [silent, healthy] = [await receiver([0]), await receiver()];
  const urls = [silent.url, healthy.url];
  const first = ranker({ urls });
  first.announce(alertAt(0));
  await eventually(async () =>
    expect([silent.requests.length, (await first.queue()).length]).toEqual([1, 1]),
  );
  first.crash();
  await drained(ranker({ urls }, first.store));
  expect(healthy.requests).toHaveLength(1);
  expect(silent.requests[1].headers['webhook-id']).toBe(silent.requests[0].headers['webhook-id']);
});

test('words that were deleted while a delivery waited are neither kept nor sent', async () => {
  const { url, requests } = await receiver([500]);
  const sender = ranker({ urls: [url] });
  sender.announce(alertAt(0));
  await eventually(() => expect(requests).toHaveLength(1));
  sender.store.write([layout.alerts.put('kettle', [{ ...incident, quotes: [] }])]);
  expect(JSON.stringify(await sender.queue())).not.toContain('melted');
  await drained(sender);
  expect(requests.map(({ body }) => body.includes('melted'))).toEqual([true, false]);
});

test('a delivery is given up after a day, and dropped when its address leaves the configuration', async () => {
  const { url, requests } = await receiver([500]);
  const sender = ranker({ urls: [url] });
  sender.announce(alertAt(25 * 3_600_000));
  await drained(sender);
  expect(sender.log.join()).toContain('given up');
  sender.crash();
  sender.announce(alertAt(0));
  await drained(ranker({ urls: [] }, sender.store));
  expect(requests).toHaveLength(1);
});

test("in Slack's shape a review's words are plain text", async () => {
  const { url, requests } = await receiver();
  const sender = ranker({ urls: [url], format: 'slack' });
  sender.announce({ ...alertAt(0), productId: '<!here>' });
  await drained(sender);
  const { text, blocks } = JSON.parse(requests[0].body);
  expect(text).toBe('[open] &lt;!here&gt;: New complaint: cord');
  expect(blocks.map((block) => block.text.type)).toEqual(['plain_text', 'plain_text', 'plain_text']);
  expect(blocks[2].text.text).toBe(
    '“The cord melted &lt;!channel&gt; &lt;https://example.com|click&gt; &amp; _smoked_”',
  );
});

test.each(['private', 'ftp://example.com/private', 'https://user:private@example.com/'])(
  'the address %s is refused without being repeated',
  (url) => {
    const check = () => webhooksOf({ urls: ['https://example.com/fine', url] });
    expect(check).toThrow(/^webhook 2 is not a usable address(?!.*private)/);
  },
);

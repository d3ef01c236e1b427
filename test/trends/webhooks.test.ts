import { pino } from 'pino';
import { Subject } from 'rxjs';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { checkWebhooks, deliverWebhooks, queueDeliveries } from '../../src/pipeline/webhooks.ts';
import * as layout from '../../src/store/layout.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { eventually } from '../support/command.ts';
import { receiver } from './receiver.ts';
import { alertsOf, calm, daily } from './streams.ts';

const text = 'The cord melted <!channel> <https://example.com|click> & *smoked*';
const [incident] = alertsOf(calm(0, 99), daily(100, 100, 8, '-cord', { text }));
const alertAt = (ago, status = 'open') => ({
  ...incident,
  status,
  announcedAt: new Date(Date.now() - ago).toISOString(),
});

function ranker(settings, store = new MemoryStore()) {
  const options = { format: 'json', ...settings };
  const queued = new Subject();
  const log = [];
  const logger = pino({}, { write: (line) => log.push(line) });
  const running = deliverWebhooks(
    store,
    async (writes) => store.write(writes),
    options,
    queued,
    logger,
  ).subscribe();
  onTestFinished(() => running.unsubscribe());
  return {
    store,
    log,
    crash: () => running.unsubscribe(),
    announce(alert) {
      store.write([layout.alerts.put(alert.productId, [alert]), ...queueDeliveries([alert], options)]);
      queued.next();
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
    '“The cord melted &lt;!channel&gt; &lt;https://example.com|click&gt; &amp; *smoked*”',
  );
});

test.each(['private', 'ftp://example.com/private', 'https://user:private@example.com/'])(
  'the address %s is refused without being repeated',
  (url) => {
    const check = () => checkWebhooks({ urls: ['https://example.com/fine', url], format: 'json' });
    expect(check).toThrow(/^webhook 2 is not a usable address(?!.*private)/);
  },
);

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { patiently, useServers } from '../distributed/support/fixtures.ts';
import { emptyRedis, freshOptions } from '../distributed/support/options.ts';
import { listen } from '../server/service.ts';
import { scratchFolder, startServing } from '../support/command.ts';

const TEXTS = [
  'The cart is terrible.',
  'The basket is terrible.',
  'The basket is awful.',
  'The price is excellent.',
  'The delivery was awful.',
];
const REVIEWS = TEXTS.map((text, id) => ({
  productId: 'shop',
  id: `r${id}`,
  rating: 2,
  text,
  createdAt: `2025-0${id + 1}-10`,
}));

async function serve(args) {
  const server = await startServing(['serve', '--threads', '1', ...args]);
  await patiently(async () => expect((await fetch(`${server.url}/readyz`)).status).toBe(200));
  const send = (method, path, body) =>
    fetch(`${server.url}/v1/${path}`, { method, body: body && JSON.stringify(body) });
  const get = async (path) => (await send('GET', `products/shop/${path}`)).json();
  const complaints = async () =>
    Object.fromEntries((await get('ranking')).aspects.map(({ id, negative }) => [id, negative]));
  return {
    url: server.url,
    send,
    get,
    complaints,
    shows: (expected) => patiently(async () => expect(await complaints()).toEqual(expected)),
    analyzed: async () =>
      Number(/reviews_analyzed_total (\d+)/.exec(await (await fetch(`${server.url}/metrics`)).text())[1]),
    async stop() {
      server.child.kill('SIGTERM');
      expect(await server.exited, server.stderr).toBe(0);
    },
  };
}

/** `fresh` gives the options of a new deployment. `forget` makes it lose all that it may lose. */
function interprets(fresh, forget) {
  test('edits show through the whole history with nothing tagged again, and outlast a restart and a new model', async () => {
    const args = fresh();
    const file = join(scratchFolder(), 'taxonomy.yaml');
    writeFileSync(file, 'rename: {price: value}\nignore: [delivery]');
    const first = await serve([...args, '--taxonomy', file]);
    await first.send('POST', 'reviews', REVIEWS);
    await first.shows({ cart: 1, basket: 2, value: 0 });
    expect((await first.get('merges')).items).toEqual([{ aspect: 'cart', into: 'basket' }]);

    const events = await listen(`${first.url}/v1/events?product=shop&types=trend&state=false`);
    await first.send('PUT', 'taxonomy', { merge: { cart: ['basket'] } });
    const [{ reviewId, field, term }] = (await first.get('aspects/value/mentions')).items;
    const corrections = [{ reviewId, field, ...term, aspect: 'fees', polarity: 'negative' }];
    await first.send('PUT', 'taxonomy?product=shop', { corrections });
    await first.shows({ cart: 3, fees: 1 });
    expect((await first.get('aspects/cart/mentions')).total).toBe(3);
    expect((await first.get('aspects/fees/mentions')).items).toMatchObject([
      { text: TEXTS[3], polarity: 'negative' },
    ]);
    const february = {
      period: 'month',
      start: '2025-02-01T00:00:00Z',
      aspects: [{ id: 'cart', negative: 1 }],
    };
    expect((await first.get('trends?period=month')).items[1]).toMatchObject(february);
    await patiently(() =>
      expect(
        events.messages.findLast(({ period, start }) => period === 'month' && start === february.start),
      ).toMatchObject(february),
    );
    expect(await first.analyzed()).toBe(REVIEWS.length);
    await first.stop();

    await forget();
    const second = await serve([...args, '--analyzer', 'classic']);
    await patiently(async () => expect(await second.analyzed()).toBeGreaterThanOrEqual(REVIEWS.length));
    // Only the default analyzer finds themes, so their absence shows that every review has been replaced.
    await patiently(async () => expect((await second.get('themes')).catalogue.clauses).toBe(0));
    await second.shows({ cart: 3, fees: 1, delivery: 1 });
    await second.stop();
  });
}

describe('embedded', { timeout: 90_000 }, () => {
  interprets(
    () => ['--data', scratchFolder()],
    () => {},
  );

  test('a merge that uncovers a surge announces nothing', async () => {
    const service = await serve(['--data', scratchFolder()]);
    const parts = ['lid', 'handle', 'spout', 'cable', 'switch', 'filter', 'base', 'light', 'hinge', 'timer'];
    const review = (id, daysAgo, rating, text) => ({
      productId: 'shop',
      id,
      rating,
      text,
      createdAt: new Date(Date.now() - daysAgo * 86_400_000).toISOString(),
    });
    const calm = Array.from({ length: 600 }, (_, id) =>
      review(`c${id}`, id / 10, 5, 'The price is excellent.'),
    );
    const spread = parts.flatMap((part) =>
      [1, 2].map((day) => review(`${part}${day}`, day, 5, `The ${part} is grey and bad.`)),
    );
    await service.send('POST', 'reviews', [...calm, ...spread]);
    await patiently(async () => expect((await service.get('themes')).reviews).toBe(620));
    const ofBody = async () =>
      (await service.get('alerts')).items.filter(({ aspect, relatedAspects = [] }) =>
        [aspect, ...relatedAspects].includes('body'),
      );
    const known = new Set((await service.get('alerts')).items.map(({ id }) => id));

    await service.send('PUT', 'taxonomy?product=shop', { merge: { body: parts } });
    await patiently(async () => expect(await ofBody()).toHaveLength(1));
    await service.send('POST', 'reviews', [review('later', 0, 5, 'The price is excellent.')]);
    await patiently(async () => expect((await service.get('themes')).reviews).toBe(621));
    expect(
      (await service.get('alerts')).items.filter(({ id, announcedAt }) => announcedAt && !known.has(id)),
    ).toEqual([]);
  });
});

describe('distributed', () => {
  const servers = useServers();
  interprets(
    () => freshOptions(servers),
    () => emptyRedis(servers),
  );
});

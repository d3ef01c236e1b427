import { Redis } from 'ioredis';
import { expect, test } from 'vitest';
import { sourcesFile } from '../sources/puller.ts';
import { steam, written } from '../sources/stand-ins.ts';
import { receiver } from '../trends/receiver.ts';
import { deploy, incidentReviews, patiently, useServers } from './support/fixtures.ts';

const servers = useServers();

test("an incident reaches a webhook once, and deleted reviews' words leave another replica's answers", async () => {
  const deployment = await deploy(servers);
  const hook = await receiver();
  deployment.start('serve', '--webhook', hook.url);
  const product = `${await deployment.start('api').url()}/v1/products/toaster`;
  const get = async (path) => (await fetch(`${product}/${path}`)).json();
  const question = 'answer?q=What+do+people+dislike+about+the+handle';

  await deployment.submit(incidentReviews());
  await patiently(async () => {
    expect(await get(question)).toMatchObject({
      reviews: 30,
      sentences: [{ text: 'The handle is terrible.' }],
    });
    expect(JSON.stringify(await get('summary'))).toMatch('handle');
    expect(hook.requests.map(({ body }) => JSON.parse(body))).toMatchObject([
      { status: 'open', aspect: 'handle' },
    ]);
  });

  const ids = Array.from({ length: 30 }, (_, n) => `broken-${n}`);
  await deployment.submit(ids.map((id) => ({ type: 'review', productId: 'toaster', id, deleted: true })));
  await patiently(async () => {
    expect((await get(question)).sentences).toEqual([]);
    expect(JSON.stringify(await get('summary'))).not.toMatch('handle');
    expect(hook.requests.map(({ body }) => JSON.parse(body).status)).toEqual(['open', 'retracted']);
  });
});

test('two rankers poll a source once between them, and its position outlasts an emptied Redis', async () => {
  const deployment = await deploy(servers);
  const game = await steam(written(250));
  const sources = [
    '--sources',
    sourcesFile([{ kind: 'steam', app: 620, product: 'game', url: game.url, every: '1s' }]),
  ];
  const api = await deployment.start('serve', ...sources).url();
  await deployment.start('ranker', ...sources).logged('Joined the group');
  const get = async (path) => (await fetch(`${api}/v1/${path}`)).json();
  const counts = (reviews) =>
    patiently(async () => {
      expect((await get('products/game/ranking')).reviews).toBe(reviews);
      expect((await get('sources')).items).toMatchObject([
        { name: 'steam 620', lastSuccess: expect.any(String) },
      ]);
    });
  await counts(250);
  const sent = async () =>
    (
      await deployment.connections.reader.offsets(deployment.connections.topics.places('reviews'), 'end')
    ).reduce((sum, end) => sum + end);
  game.reviews.push(...written(1, 250));
  await counts(251);
  const before = await sent();

  const redis = new Redis(deployment.options.redis);
  await redis.flushall().finally(() => redis.disconnect());
  game.reviews.push(...written(2, 251));
  await counts(253);
  // A ranker that has not yet noticed the loss may send the two, and its successor again.
  expect((await sent()) - before).toBeLessThanOrEqual(4);
});

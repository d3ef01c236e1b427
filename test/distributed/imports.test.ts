import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { exportOf, range } from '../imports/doors.ts';
import { jsonLines, runCommand } from '../support/command.ts';
import { deploy, patiently, useServers } from './support/fixtures.ts';

const servers = useServers();
const numbered = (from, to) => exportOf(range(from, to), (_n, index) => index + 1);

test('imports are matched with what waits on any topic, and their history outlasts an emptied Redis', async () => {
  const deployment = await deploy(servers);
  const command = async (args, input) => {
    const { code, stdout, stderr } = await runCommand([...args, '--json'], { env: deployment.env, input });
    expect(code, stderr).toBe(0);
    return jsonLines(stdout);
  };
  const feed = async (content, ...args) =>
    (await command(['feed', '-', '--product', 'k', ...args], content))[0];
  const url = await deployment.start('api').url();
  const call = async (path, init) => (await fetch(`${url}/v1/${path}`, init)).json();
  const upload = (body) => call('imports?name=k.csv', { method: 'POST', body });
  const counts = (reviews) =>
    patiently(async () => expect((await call('products/k/ranking')).reviews).toBe(reviews));

  // No worker runs, so these wait on the reviews topic.
  const first = await feed(numbered(1, 20));
  expect(first).toMatchObject({ id: expect.any(String), accepted: 20 });
  await feed(numbered(11, 30));
  expect(await upload(numbered(21, 40))).toMatchObject({ added: 10, unchanged: 10 });

  deployment.start('analyzer');
  await patiently(async () => expect(await deployment.read('opinions')).toHaveLength(60));
  expect(await upload(numbered(31, 50))).toMatchObject({ added: 10, unchanged: 10 });

  deployment.start('ranker');
  await counts(50);
  expect(await feed(numbered(41, 60), '--preview')).toMatchObject({ added: 10, unchanged: 10 });
  const last = await feed(numbered(41, 60));
  await counts(60);

  const redis = new Redis(`redis://${servers.redis.address}`);
  onTestFinished(() => redis.disconnect());
  await redis.flushall();
  expect((await call('imports')).total).toBe(5);
  await counts(60);
  await call(`imports/${last.id}`, { method: 'DELETE' });
  await counts(50);
  await command(['imports', 'undo', first.id]);
  await counts(40);
  expect((await command(['imports'])).map(({ undoneAt }) => !!undoneAt)).toEqual([
    true,
    false,
    false,
    false,
    true,
  ]);
});

test('a product is renamed, merged and deleted, and an import undone, through the routes', async () => {
  const deployment = await deploy(servers);
  const url = await deployment.start('serve').url();
  const call = async (method, path, body?) => {
    const response = await fetch(`${url}/v1/${path}`, { method, body });
    expect(response.ok, path).toBe(true);
    return response.json();
  };
  const upload = (name, body) => patiently(() => call('POST', `imports?name=${name}.csv`, body));
  const holds = (expected) =>
    patiently(async () => {
      const { items } = await call('GET', 'products');
      expect(
        Object.fromEntries(items.map((card) => [card.productName ?? card.productId, card.reviews])),
      ).toEqual(expected);
    });
  const feed = (input) => runCommand(['feed', '-', '--product', 'old'], { env: deployment.env, input });

  await Promise.all([feed(numbered(1, 10)), feed(numbered(11, 20))]);
  const { id } = await upload('old', numbered(21, 25));
  await upload('new', numbered(31, 40));
  await call('PATCH', 'products/new', '{"productName": "Kettle"}');
  await holds({ old: 25, Kettle: 10 });
  await call('PUT', 'taxonomy?product=old', '{"ignore": ["lid"]}');
  await call('POST', 'products/old/merge', '{"into": "new"}');
  await call('POST', 'reviews', '{"productId": "old", "id": "late", "rating": 5}');
  await holds({ Kettle: 36 });
  expect((await call('GET', 'taxonomy?product=new')).ignore).toEqual(['lid']);
  await call('DELETE', `imports/${id}`);
  await call('DELETE', 'products/new/reviews/1');
  await holds({ Kettle: 30 });

  const redis = new Redis(`redis://${servers.redis.address}`);
  onTestFinished(() => redis.disconnect());
  await redis.flushall();
  await holds({ Kettle: 30 });
  await call('DELETE', 'products/new');
  await holds({});
  expect(await upload('new', numbered(31, 40))).toMatchObject({ added: 9, skipped: 1 });
});

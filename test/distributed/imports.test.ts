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

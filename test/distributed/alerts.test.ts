import { setTimeout } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { receiver } from '../trends/receiver.ts';
import { deploy, incidentReviews, patiently, useServers } from './support/fixtures.ts';

const servers = useServers();

test('marks outlast an emptied Redis, and two processes send one digest between them', async () => {
  const deployment = await deploy(servers, { partitions: 2 });
  const hook = await receiver();
  const sent = (wanted) =>
    hook.requests.map(({ body }) => JSON.parse(body)).filter(({ type }) => type === wanted);
  const start = () => deployment.start('serve', '--webhook', hook.url, '--digest', 'week');
  const alertsAt = async (worker) => `${await worker.url()}/v1/products/toaster/alerts`;

  const workers = [start(), start()];
  await deployment.submit(incidentReviews());
  await patiently(() => expect([sent('alert').length, sent('digest').length]).toEqual([1, 1]));
  const [{ id }] = sent('alert');
  for (const [place, action] of ['acknowledge', 'mute'].entries()) {
    const response = await fetch(`${await alertsAt(workers[place])}/${id}/${action}`, { method: 'POST' });
    expect(response.status).toBe(200);
  }
  await Promise.all(workers.map((worker) => worker.stop('SIGTERM')));

  const redis = new Redis(`redis://${servers.redis.address}`);
  onTestFinished(() => redis.disconnect());
  await redis.flushall();
  const address = await alertsAt(start());
  await patiently(async () =>
    expect((await (await fetch(address)).json()).items).toMatchObject([
      { id, status: 'open', acknowledgedAt: expect.any(String), muted: {} },
    ]),
  );
  // Long enough for three rounds of digests.
  await setTimeout(10_000);
  expect(hook.requests).toHaveLength(2);
}, 180_000);

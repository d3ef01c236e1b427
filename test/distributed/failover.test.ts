import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import {
  analyzed,
  deploy,
  expectPublished,
  generatedReviews,
  messagesOn,
  patiently,
  useServers,
} from './support/fixtures.ts';
import { startBroker } from './support/servers.ts';

const settings = () => ({ 'offsets.topic.replication.factor': 3, 'offsets.topic.num.partitions': 3 });
const servers = useServers({ broker: { settings } });

test('of three brokers, one that leads partitions is killed in mid-stream and stays down', async () => {
  const others = await Promise.all(
    [2, 3].map((id) => startBroker({ settings, joins: { id, first: servers.broker } })),
  );
  onTestFinished(() => Promise.all(others.map((broker) => broker.remove())));
  // Three partitions of each topic, so that every broker leads one.
  const deployment = await deploy(servers, {
    partitions: 3,
    kafka: [...others, servers.broker].map(({ address }) => address).join(),
  });
  const { reader, topics } = deployment.connections;
  const leaders = () =>
    reader.leaders(['reviews', 'opinions', 'rankings'].flatMap((topic) => topics.places(topic)));
  const worker = deployment.start('serve');
  const reviews = generatedReviews(600);
  await deployment.submit(reviews.slice(0, 200));
  await patiently(async () => expect(await deployment.read('rankings')).not.toEqual([]));
  expect((await leaders()).filter((leader) => leader === '2')).toHaveLength(3);

  for (let at = 200; at < reviews.length; at += 20) {
    await Promise.all([
      deployment.submit(reviews.slice(at, at + 20)),
      setTimeout(50),
      at === 300 && others[0].kill(),
    ]);
  }
  await expectPublished(deployment, await analyzed(reviews));
  expect(await leaders()).not.toContain('2');
  const versions = (await messagesOn(deployment, 'rankings'))
    .filter(({ productId }) => productId === 'product-0')
    .map(({ version }) => version);
  expect(versions).toEqual(versions.toSorted((a, b) => a - b));
  await patiently(async () => expect((await fetch(`${await worker.url()}/readyz`)).status).toBe(200));
});

import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import kafkajs from 'kafkajs';
import { expect, onTestFinished, test } from 'vitest';
import { reviewOf } from '../support/opinions.ts';
import {
  accepted,
  analyzed,
  deploy,
  expectPublished,
  expectServed,
  messagesOn,
  patiently,
  trialReviews,
  useServers,
} from './support/fixtures.ts';

const KILLS = Number(process.env.ASPECTRANK_TEST_KILLS ?? 4);
const ROLES = ['ranker', 'analyzer', 'api'] as const;

// With snapshots alone, a restart is a rollback to the last one.
const servers = useServers({ redis: { settings: () => ({ appendonly: 'no' }) } });
const reviews = trialReviews();
let baseline: Promise<unknown[]>;

function slices(count) {
  const size = Math.ceil(reviews.length / count);
  return Array.from({ length: count }, (_, index) => reviews.slice(index * size, (index + 1) * size));
}

/** Submits a few at a time, so that the workers are in mid-stream whenever something befalls them. */
async function trickle(deployment, submissions, milliseconds = 1500) {
  const size = Math.ceil(submissions.length / (milliseconds / 50));
  for (let at = 0; at < submissions.length; at += size) {
    await Promise.all([deployment.submit(submissions.slice(at, at + size)), setTimeout(50)]);
  }
}

async function startAll(deployment, ...roles) {
  const workers = roles.map((role) => deployment.start(role));
  await Promise.all(
    workers.map((worker, index) => worker.logged(roles[index] === 'api' ? 'Started' : 'Joined')),
  );
  return workers;
}

const expectAlerted = (deployment) =>
  patiently(async () => {
    expect(await messagesOn(deployment, 'alerts')).toContainEqual(
      expect.objectContaining({ productId: 'toaster', aspect: 'handle' }),
    );
  });

/** What every failure must end with. */
async function expectUnharmed(deployment, expected?) {
  baseline ??= analyzed(reviews);
  await expectPublished(deployment, expected ?? (await baseline));
  await expectAlerted(deployment);

  for (const topic of ['rankings', 'summaries', 'trends']) {
    const versions = new Map();
    for (const { key, value } of await deployment.read(topic)) {
      const { version } = JSON.parse(value);
      expect(version, `${topic} of ${key}`).toBeGreaterThanOrEqual(versions.get(key) ?? 0);
      versions.set(key, version);
    }
  }
  const alerts = (await messagesOn(deployment, 'alerts')).filter(({ productId }) => productId === 'toaster');
  expect(alerts.map(({ aspect, status }) => [aspect, status])).toEqual([['handle', 'open']]);
  for (const { child, log } of deployment.workers) expect([null, 0], log).toContain(child.exitCode);
}

function redisClient() {
  const redis = new Redis(`redis://${servers.redis.address}`).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

test('each role is killed at random moments', { timeout: 120_000 + KILLS * 20_000 }, async () => {
  const deployment = await deploy(servers);
  const workers = await startAll(deployment, ...ROLES);
  const delays = fc.sample(fc.noBias(fc.nat(1200)), KILLS);
  const post = async (slice) => {
    const response = await fetch(`${await workers[2].url()}/v1/reviews`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(slice),
    });
    expect(await response.json()).toMatchObject({ accepted: slice.length });
  };
  const overHttp = { submit: (slice) => patiently(() => post(slice)) };

  for (const [kill, slice] of slices(KILLS).entries()) {
    const victim = kill % ROLES.length;
    const feeding = trickle(overHttp, slice);
    await setTimeout(delays[kill]);
    await workers[victim].stop('SIGKILL');
    [workers[victim]] = await startAll(deployment, ROLES[victim]);
    await feeding;
  }
  await expectUnharmed(deployment);
  await expectServed(workers[2], await baseline);
});

test.for(['ranker', 'analyzer'])('one %s is stopped past its session timeout, then woken', async (role) => {
  const deployment = await deploy(servers);
  const [stalled, other] = await startAll(deployment, role, role, role === 'ranker' ? 'analyzer' : 'ranker');
  await patiently(() => expect([stalled, other].map(({ partitions }) => partitions.length)).toEqual([2, 2]));
  const [first, second, third] = slices(3);

  const feeding = trickle(deployment, first);
  await setTimeout(1000);
  stalled.child.kill('SIGSTOP');
  await feeding;
  await patiently(() => expect(other.partitions).toHaveLength(4));
  await trickle(deployment, second);
  await expectPublished(deployment, await analyzed([...first, ...second]));
  stalled.child.kill('SIGCONT');
  await trickle(deployment, third);

  await patiently(() => expect(other.partitions).toHaveLength(2));
  await expectUnharmed(deployment);
});

test('workers join, and on SIGTERM they drain and hand over without waiting for a timeout', async () => {
  const deployment = await deploy(servers, { sessionTimeout: 300 });
  const leaving = await startAll(deployment, 'analyzer', 'ranker');
  const [first, second] = slices(2);
  const [joining] = await Promise.all([
    startAll(deployment, 'analyzer', 'ranker'),
    trickle(deployment, first, 3000),
  ]);

  const feeding = trickle(deployment, second);
  await setTimeout(500);
  expect(await Promise.all(leaving.map((worker) => worker.stop('SIGTERM')))).toEqual([0, 0]);
  await feeding;

  await expectUnharmed(deployment);
  expect(joining.map(({ partitions }) => partitions.length)).toEqual([4, 4]);
  expect(await Promise.all(joining.map((worker) => worker.stop('SIGTERM')))).toEqual([0, 0]);
});

test('Redis is restarted, rolled back to an older snapshot, and emptied while running', async () => {
  const deployment = await deploy(servers);
  const [ranker, , api] = await startAll(deployment, ...ROLES);
  const redis = redisClient();
  const [first, second, third, fourth] = slices(4);
  const [snapshot, older] = ['dump.rdb', 'older.rdb'].map((name) => join(servers.redis.folder, name));
  const restart = async (from) => {
    await servers.redis.kill();
    if (from !== snapshot) await copyFile(from, snapshot);
    await servers.redis.start();
  };

  await trickle(deployment, first);
  await redis.save();
  await copyFile(snapshot, older);
  await Promise.all([trickle(deployment, second), setTimeout(700).then(() => restart(snapshot))]);
  await expectServed(api, await analyzed([...first, ...second]));
  await expectAlerted(deployment);

  await Promise.all([trickle(deployment, third), setTimeout(700).then(() => restart(older))]);
  await expectServed(api, await analyzed([...first, ...second, ...third]));
  await Promise.all([trickle(deployment, fourth), setTimeout(700).then(() => redis.flushall())]);
  await expectUnharmed(deployment);

  // With no input to bring it to light.
  await redis.flushall();
  await expectServed(api, await baseline);

  // With no ranker alive that remembers.
  await ranker.stop('SIGTERM');
  await restart(older);
  deployment.start('ranker');
  await expectServed(api, await baseline);
  await expectUnharmed(deployment);
});

test('poison and oversized messages go to dead letters, and the rest goes on', async () => {
  const deployment = await deploy(servers);
  const { sender, topics } = deployment.connections;
  const poison = [
    'not JSON',
    null,
    '[1]',
    '{"productId":"toaster","rating":11}',
    `${'['.repeat(100_000)}${']'.repeat(100_000)}`,
    JSON.stringify({ productId: 'toaster', text: 'long '.repeat(20_000) }),
    JSON.stringify({ productId: 'toaster', text: '"'.repeat(900_000) }),
  ];
  await startAll(deployment, 'analyzer', 'ranker');
  const [first, second] = slices(2);
  await deployment.submit(first);
  await sender.send(
    poison.map((value, key) => ({ ...topics.placeOf('reviews', 'toaster'), key: `${key}`, value })),
  );
  await sender.send([
    { ...topics.placeOf('opinions', 'toaster'), key: 'stray', value: '{"type":"opinions"}' },
  ]);
  await deployment.submit(second);

  await expectUnharmed(deployment);
  const letters = (await deployment.read('dead-letters')).map(({ key, value }) => [
    key,
    JSON.parse(value).stage,
  ]);
  expect(letters.sort()).toEqual([...poison.map((_, key) => [`${key}`, 'analyzer']), ['stray', 'ranker']]);
});

test('edits, deletions and stale re-sends survive compaction and a rebuild, and deleted text leaves', async () => {
  const deployment = await deploy(servers);
  const admin = deployment.connections.kafka.admin();
  onTestFinished(() => admin.disconnect());
  const eager = {
    'cleanup.policy': 'compact',
    'segment.ms': '1000',
    'max.compaction.lag.ms': '1000',
    'delete.retention.ms': '0',
  };
  const compacted = ['opinions', 'rankings', 'summaries', 'trends'];
  await admin.alterConfigs({
    validateOnly: false,
    resources: compacted.map((topic) => ({
      type: kafkajs.ConfigResourceTypes.TOPIC,
      name: deployment.connections.topics.name(topic),
      configEntries: Object.entries(eager).map(([name, value]) => ({ name, value })),
    })),
  });
  const [, , api] = await startAll(deployment, ...ROLES);

  const others = reviews.filter(({ productId }) => productId !== 'toaster');
  const at = (review, updatedAt, fields = {}) => accepted({ ...review, updatedAt, ...fields });
  const toEdit = others.slice(0, 100).map((review) => at(review, '2026-01-01'));
  const edits = toEdit.map((review) => at(review, '2026-02-01', { text: 'The cable is terrible.' }));
  const secret = (productId, n) =>
    at(
      reviewOf(`secret-${n}`, {}, { productId, rating: 1, text: 'The lid is terrible, says Quixote.' }),
      '2026-01-01',
    );
  const toDelete = others.slice(0, 20).map(({ productId }, n) => secret(productId, n));
  const withdrawn = toDelete.map((_, n) => secret('withdrawn', n));
  const kept = reviews.filter((review) => !others.slice(0, 100).includes(review));
  const expected = await analyzed([...kept, ...edits]);
  const holdsSecret = async (topic) =>
    (await deployment.read(topic)).some(({ value }) => value?.includes('Quixote'));

  await deployment.submit([...kept, ...toEdit, ...toDelete, ...withdrawn]);
  await patiently(async () => expect(await holdsSecret('summaries')).toBe(true));
  await deployment.submit([
    ...edits,
    ...toDelete.map((review) => at(review, '2026-02-01', { deleted: true })),
  ]);
  await deployment.submit([{ type: 'product-deletion', productId: 'withdrawn' }]);
  await deployment.submit([...toEdit, ...toDelete]);
  await expectUnharmed(deployment, expected);

  await patiently(async () => {
    for (const topic of compacted) expect(await holdsSecret(topic), topic).toBe(false);
    const live = (await deployment.read('opinions')).filter(({ value }) =>
      value?.includes('"type":"opinions"'),
    );
    expect(live.length).toBe(kept.length + edits.length);
  });
  await redisClient().flushall();
  await deployment.submit([...toEdit, ...toDelete]);
  await expectServed(api, expected);
  await expectUnharmed(deployment, expected);
  const left = (await messagesOn(deployment, 'rankings')).findLast(
    ({ productId }) => productId === 'withdrawn',
  );
  expect(left.reviews).toBe(0);
});

test('a merge, a name and what undo needs outlast an emptied Redis', async () => {
  const deployment = await deploy(servers);
  const url = await deployment.start('serve').url();
  const expectCards = (cards) =>
    patiently(async () =>
      expect((await (await fetch(`${url}/v1/products`)).json()).items).toMatchObject(cards),
    );
  const products = ['a', 'b', 'c', 'd', 'e'];
  const rated = (rating, fields) =>
    products.map((productId) => accepted({ productId, id: productId, rating, ...fields }));
  await deployment.submit([...rated(5), ...rated(1, { importId: 'mistake' })]);
  await deployment.submit([
    ...products.slice(1).map((productId) => ({ type: 'product-merge', productId, into: 'a' })),
    { type: 'product-rename', productId: 'a', productName: 'All five' },
  ]);
  await expectCards([{ productName: 'All five', reviews: 5, meanRating: 1 }]);

  await redisClient().flushall();
  await deployment.submit([
    ...products.map((productId) => ({ type: 'import-undo', productId, importId: 'mistake' })),
    accepted({ productId: 'e', id: 'later', rating: 5 }),
  ]);
  await expectCards([{ productName: 'All five', reviews: 6, meanRating: 5 }]);
});

test('the broker is killed and started again', async () => {
  const deployment = await deploy(servers);
  await startAll(deployment, 'analyzer', 'ranker');
  const outlasting = { submit: (slice) => patiently(() => deployment.submit(slice)) };
  const feeding = trickle(outlasting, reviews, 3000);
  await setTimeout(1500);
  await servers.broker.kill();
  await servers.broker.start();
  await feeding;
  await expectUnharmed(deployment);
});

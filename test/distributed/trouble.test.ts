/** Clusters and Redis servers that are up, and still make trouble. */
import { setTimeout } from 'node:timers/promises';
import { Redis } from 'ioredis';
import kafkajs from 'kafkajs';
import { firstValueFrom } from 'rxjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { connectKafka } from '../../src/runtime/distributed/connections.ts';
import { Reader } from '../../src/runtime/distributed/kafka/reader.ts';
import { publicationRecord } from '../../src/runtime/distributed/records.ts';
import { openDistributed } from '../../src/runtime/distributed/runtime.ts';
import { declarationOf, TOPICS } from '../../src/runtime/distributed/topics.ts';
import { trimReviews } from '../../src/runtime/distributed/trim.ts';
import { runCommand } from '../support/command.ts';
import { receiver } from '../trends/receiver.ts';
import { newPrefix } from './support/deployment.ts';
import {
  analyzed,
  deploy,
  expectPublished,
  expectServed,
  generatedReviews,
  incidentReviews,
  messagesOn,
  patiently,
  useServers,
} from './support/fixtures.ts';
import { kafkaTool } from './support/servers.ts';

const DAY_MS = 86_400_000;
const servers = useServers({
  broker: { settings: () => ({ 'quota.window.num': 3, 'group.max.session.timeout.ms': 60_000 }) },
});
const reviews = generatedReviews(200);

function redisClient() {
  const redis = new Redis(`redis://${servers.redis.address}`);
  onTestFinished(() => redis.disconnect());
  return redis;
}

function adminOf({ connections }) {
  const admin = connections.kafka.admin();
  onTestFinished(() => admin.disconnect());
  return admin;
}

/** Sets some of a topic's settings, and the others as declared. */
async function configure(deployment, topic, changes) {
  const config = { ...declarationOf(topic).config, ...changes };
  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
  const name = deployment.connections.topics.name(topic);
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name, configEntries }];
  await adminOf(deployment).alterConfigs({ resources, validateOnly: false });
  await patiently(async () => expect(await settingsOf(deployment, topic)).toMatchObject(changes));
}

async function settingsOf(deployment, topic) {
  const resources = [
    { type: kafkajs.ConfigResourceTypes.TOPIC, name: deployment.connections.topics.name(topic) },
  ];
  const [{ configEntries }] = (await adminOf(deployment).describeConfigs({ resources })).resources;
  return Object.fromEntries(configEntries.map(({ configName, configValue }) => [configName, configValue]));
}

async function answerOf(worker, path) {
  const response = await fetch(`${await worker.url()}${path}`);
  return `${response.status} ${await response.text()}`;
}

const expectAnswer = (worker, path, answer) =>
  patiently(async () => expect(await answerOf(worker, path)).toMatch(answer));

describe('readiness', () => {
  test('a ranker on a Redis that is out of memory says so, and recovers', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    const worker = deployment.start('serve');
    await expectAnswer(worker, '/readyz', /^200/);
    const redis = redisClient();
    await redis.config('SET', 'maxmemory', '1');
    try {
      await deployment.submit(reviews);
      await expectAnswer(worker, '/readyz', /^503 .*Cannot use Redis: .*OOM/);
    } finally {
      await redis.config('SET', 'maxmemory', '0');
    }
    await expectAnswer(worker, '/readyz', /^200/);
    await expectServed(worker, await analyzed(reviews));
  });

  test('a ranker that its group refuses says so, and is ready once it is in, if with no partition', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    const { kafka, topics } = deployment.connections;
    const assigner = (context) => ({ ...kafkajs.PartitionAssigners.roundRobin(context), name: 'foreign' });
    const intruder = kafka.consumer({
      groupId: topics.group('ranker'),
      partitionAssigners: [assigner],
      maxWaitTimeInMs: 100,
      retry: { retries: 10 },
    });
    onTestFinished(() => intruder.disconnect());
    await intruder.subscribe({ topic: topics.name('opinions') });
    await intruder.run({ eachBatch: async () => {} });

    const rankers = [deployment.start('ranker'), deployment.start('ranker')];
    await expectAnswer(rankers[0], '/readyz', /^503 .*Not in the group .*rankers: .*protocol/);
    await intruder.disconnect();
    for (const ranker of rankers) await expectAnswer(ranker, '/readyz', /^200/);
    await patiently(() => expect(rankers.flatMap(({ partitions }) => partitions)).toEqual([0]));
  });

  test('a product is unavailable, and never unknown, from the emptying of Redis until it is rebuilt', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    const [serve, api] = [deployment.start('serve'), deployment.start('api')];
    await deployment.submit(reviews);
    await expectServed(api, await analyzed(reviews));
    await serve.stop('SIGTERM');
    await redisClient().flushall();
    expect(await answerOf(api, '/v1/products/product-1/ranking')).toMatch(/^503 .*being rebuilt/);

    deployment.start('ranker');
    const polls = ['ranking', 'summary', 'facets'].map(async (route) => {
      let answer = '503';
      while (answer.startsWith('503'))
        answer = await setTimeout(5).then(() => answerOf(api, `/v1/products/product-1/${route}`));
      return answer.slice(0, 3);
    });
    expect(await Promise.all(polls)).toEqual(['200', '200', '200']);
    await expectAnswer(api, '/v1/products/never-seen/ranking', /^404/);
  });

  test('that holds from the first ranking on, also if the product was asked for a moment before', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    const { sender, topics } = deployment.connections;
    const ranking = (await analyzed(reviews)).find(({ type }) => type === 'ranking');
    const runtime = await openDistributed(deployment.options, SILENT);
    onTestFinished(() => runtime.close());

    expect(await runtime.store.isRebuilding(ranking.productId)).toBe(false);
    await sender.send([publicationRecord(topics, ranking, 1)]);
    expect(await runtime.store.isRebuilding(ranking.productId)).toBe(true);
  });
});

test.for([
  ['5', 2, 'from 6'],
  ['61', 1, 'refuse a --session-timeout of 61'],
])(
  'a session timeout of %s seconds, which the broker would refuse, ends the worker',
  async ([seconds, code, cause]) => {
    const { env } = await deploy(servers, { partitions: 1 });
    expect(await runCommand(['worker', 'ranker', '--session-timeout', seconds], { env })).toMatchObject({
      code,
      stderr: expect.stringContaining(cause),
    });
  },
);

test('new topics beside an old Redis stop the ranker, running or starting, and the remedy loses nothing', async () => {
  const deployment = await deploy(servers, { partitions: 1 });
  const { topics } = deployment.connections;
  const [earlier, later] = [reviews.slice(0, 40), reviews.slice(40)];
  const running = deployment.start('serve');
  await deployment.submit(earlier);
  await expectPublished(deployment, await analyzed(earlier));

  const admin = adminOf(deployment);
  await admin.deleteTopics({ topics: TOPICS.map((topic) => topics.name(topic)) });
  await patiently(async () => expect(await admin.listTopics()).not.toContain(topics.name('opinions')));
  deployment.start('analyzer');
  expect(await running.exited).toBe(1);
  await deployment.submit(later);
  await patiently(async () => expect((await deployment.read('opinions')).length).toBeGreaterThanOrEqual(160));
  const starting = deployment.start('ranker');
  expect(await starting.exited).toBe(1);
  for (const { log } of [running, starting]) expect(log).toMatch(/error: Redis holds the state of another/);

  expect(await runCommand(['reprocess'], { env: deployment.env })).toMatchObject({ code: 0 });
  await redisClient().flushall();
  deployment.start('ranker');
  await expectPublished(deployment, await analyzed(reviews));
});

test('of two transactions that abort in the reverse order of their starts, neither is read', async () => {
  const deployment = await deploy(servers, { partitions: 1 });
  const { kafka, topics } = deployment.connections;
  const write = async (value) => {
    const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
    const producer = kafka.producer({
      transactionalId: newPrefix(),
      createPartitioner,
      retry: { retries: 15 },
    });
    onTestFinished(() => producer.disconnect());
    await producer.connect();
    const transaction = await patiently(() => producer.transaction());
    // This key is also that of the marker which ends an aborted transaction.
    await transaction.send({
      topic: topics.name('reviews'),
      messages: [{ key: Buffer.alloc(4), value }, { value }],
    });
    return transaction;
  };
  const [a, b, c] = [await write('"a"'), await write('"b"'), await write('"c"')];
  await b.abort();
  await c.commit();
  await a.abort();
  await patiently(async () => expect(await messagesOn(deployment, 'reviews')).toEqual(['c', 'c']));
});

describe('a low max.message.bytes', () => {
  const small = { 'max.message.bytes': '20000' };

  test('passes a backlog in smaller batches, also where it was lowered after the start', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    for (const topic of TOPICS) await configure(deployment, topic, small);
    await deployment.submit(reviews);
    const analyzer = deployment.start('analyzer');
    deployment.start('ranker');
    await expectPublished(deployment, await analyzed(reviews));
    expect(analyzer.entries('Cannot send')).toEqual([]);
  });

  test('refuses a review at once, shortens a dead letter, and leaves out only the publication that is over it', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    await configure(deployment, 'reviews', small);
    await configure(deployment, 'dead-letters', { 'max.message.bytes': '2000' });
    await configure(deployment, 'summaries', { 'max.message.bytes': '200' });
    const worker = deployment.start('serve');
    const response = await fetch(`${await worker.url()}/v1/reviews`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ productId: 'kettle', text: 'long '.repeat(5000) }),
    });
    expect(`${response.status} ${await response.text()}`).toMatch(/^422 .*max.message.bytes/);

    const { sender, topics } = deployment.connections;
    await sender.send([{ ...topics.places('reviews')[0], key: null, value: 'x'.repeat(10_000) }]);
    await deployment.submit(reviews);
    const expected = await analyzed(reviews);
    await expectPublished(
      deployment,
      expected.filter(({ type }) => type !== 'summary'),
    );
    expect(await worker.logged('A message is over')).toMatchObject({ topic: topics.name('summaries') });
    await expectAnswer(worker, '/v1/products/product-1/summary', /^200/);
    expect(await messagesOn(deployment, 'dead-letters')).toMatchObject([{ truncated: true }]);
  });
});

test("a product whose refresh fails holds up no other, and is refreshed by the partition's next owner", async () => {
  const deployment = await deploy(servers, { partitions: 1 });
  const expected = await analyzed(reviews);
  const redis = redisClient();
  const catalogues = `{${deployment.options.topicPrefix}:0}:catalogues`;
  await redis.hset(catalogues, 'product-1', '{"themes":7}');
  const worker = deployment.start('serve');
  await deployment.submit(reviews);
  await expectPublished(
    deployment,
    expected.filter(({ productId }) => productId !== 'product-1'),
  );
  expect(await worker.logged('A product could not be refreshed')).toMatchObject({ productId: 'product-1' });
  await expectAnswer(worker, '/metrics', /refresh_failures_total [1-9]/);

  expect(await worker.stop('SIGTERM')).toBe(0);
  await redis.hdel(catalogues, 'product-1');
  deployment.start('ranker');
  await expectPublished(deployment, expected);
});

describe('the reviews topic', () => {
  test('is trimmed of what is both read and a week old, and of nothing else', async () => {
    const deployment = await deploy(servers, { partitions: 1 });
    const keptAfter = async (days) => {
      await trimReviews(deployment.connections, Date.now() + days * DAY_MS);
      return (await deployment.read('reviews')).length;
    };
    expect(await settingsOf(deployment, 'reviews')).toMatchObject({ 'retention.ms': '-1' });
    await deployment.submit(reviews.slice(0, 30));
    expect(await keptAfter(8)).toBe(30);

    const analyzer = deployment.start('analyzer');
    await patiently(async () => expect(await deployment.read('opinions')).toHaveLength(30));
    await analyzer.stop('SIGTERM');
    await deployment.submit(reviews.slice(30, 40));
    expect([await keptAfter(6), await keptAfter(8)]).toEqual([40, 10]);
  });

  test.for([
    ['of release 0.1.0 is lifted', '604800000', '-1', 0],
    ["of its owner's choice is kept, with a warning", '86400000', '86400000', 1],
  ])('has a retention: one %s', async ([, before, after, count]) => {
    const deployment = await deploy(servers, { partitions: 1 });
    await configure(deployment, 'reviews', { 'retention.ms': before, 'compression.type': 'gzip' });
    const warnings = [];
    await (
      await connectKafka(deployment.options, TOPICS, { ...SILENT, warn: (text) => warnings.push(text) })
    ).close();
    expect(warnings).toEqual(Array(count).fill(expect.stringContaining('can expire unread')));
    await patiently(async () =>
      expect(await settingsOf(deployment, 'reviews')).toMatchObject({
        'retention.ms': after,
        'compression.type': 'gzip',
      }),
    );
  });
});

test('a waiting webhook, and an open alert that its topic has forgotten, outlast an emptied Redis', async () => {
  const deployment = await deploy(servers, { partitions: 1 });
  const { topics } = deployment.connections;
  const hook = await receiver([503, 0], { 'retry-after': '3600' });
  const first = deployment.start('serve', '--webhook', hook.url);
  await deployment.submit(incidentReviews());
  await first.logged('webhook failed');
  expect(await first.stop('SIGTERM')).toBe(0);
  const [{ id, announcedAt }] = await messagesOn(deployment, 'alerts');
  const admin = adminOf(deployment);
  await admin.connect();
  await admin.fetchTopicOffsets(topics.name('alerts'));
  await admin.deleteTopicRecords({
    topic: topics.name('alerts'),
    partitions: [{ partition: 0, offset: '-1' }],
  });

  const rebuild = async () => {
    await redisClient().flushall();
    const worker = deployment.start('serve', '--webhook', hook.url);
    await expectAnswer(worker, '/v1/products/toaster/alerts', /^200 .*"quotes":\[\{/);
    expect(JSON.parse((await answerOf(worker, '/v1/products/toaster/alerts')).slice(4)).items).toMatchObject([
      { id, announcedAt },
    ]);
    return worker;
  };
  const second = await rebuild();
  expect(hook.requests).toHaveLength(2);
  expect(hook.requests[1].headers['webhook-id']).toBe(hook.requests[0].headers['webhook-id']);
  // The receiver answers only once the worker has begun to stop.
  const stopped = second.stop('SIGTERM');
  await expectAnswer(second, '/readyz', /^503 .*stopping/);
  hook.requests[1].response.end();
  expect(await stopped).toBe(0);

  await (await rebuild()).stop('SIGTERM');
  expect(hook.requests).toHaveLength(2);
  expect(await deployment.read('alerts')).toEqual([]);
});

// Last, since the quota stays.
test('under a fetch quota a rebuild ends at the end of the partition, and not at an empty answer', async () => {
  const deployment = await deploy(servers, { partitions: 1 });
  const { sender, topics } = deployment.connections;
  const record = (topic, value, headers?) => ({ ...topics.places(topic)[0], key: 'kettle', value, headers });
  await patiently(() => sender.send([record('rankings', '{}', { serial: '1' })]));
  await sender.send(Array.from({ length: 5000 }, () => record('opinions', 'x'.repeat(500))));
  const quota = [
    '--entity-type',
    'clients',
    '--entity-name',
    'aspectrank',
    '--add-config',
    'consumer_byte_rate=600000',
  ];
  await kafkaTool([
    'kafka.admin.ConfigCommand',
    '--bootstrap-server',
    servers.broker.address,
    '--alter',
    ...quota,
  ]);

  const fetches = vi.spyOn(Reader.prototype, 'fetch');
  const runtime = await openDistributed(deployment.options, SILENT);
  onTestFinished(() => runtime.close());
  const { batches } = await firstValueFrom(runtime.partitions());
  let read = 0;
  for await (const { records, caughtUp } of batches) {
    read += records.length;
    if (caughtUp) break;
    // A slow taker, so that a throttled answer comes while pages still wait.
    await setTimeout(500);
  }
  expect(read).toBe(5000);
  expect(fetches.mock.settledResults.some(({ value }) => value?.[0].end === undefined && value)).toBe(true);
});

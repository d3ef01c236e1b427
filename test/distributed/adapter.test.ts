import { Redis } from 'ioredis';
import { firstValueFrom, ReplaySubject, skip } from 'rxjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { UnavailableError } from '../../src/messages/errors.ts';
import { OwnershipLost } from '../../src/pipeline/ports.ts';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { connectKafka } from '../../src/runtime/distributed/connections.ts';
import { Follower } from '../../src/runtime/distributed/kafka/follower.ts';
import { Outbox } from '../../src/runtime/distributed/outbox.ts';
import { changeRecord } from '../../src/runtime/distributed/records.ts';
import { Claim } from '../../src/runtime/distributed/redis/claim.ts';
import { connectRedis } from '../../src/runtime/distributed/redis/connect.ts';
import { openDistributed } from '../../src/runtime/distributed/runtime.ts';
import { TOPICS } from '../../src/runtime/distributed/topics.ts';
import { newPrefix } from './support/deployment.ts';
import { addressesOf, deploy, messagesOn, patiently, useServers } from './support/fixtures.ts';

const servers = useServers();
const message = (type, version) => ({ type, productId: 'kettle', version });
const once = (_task, attempt) => attempt(0);

async function open(options, log = SILENT) {
  const runtime = await openDistributed({ ...addressesOf(servers), partitions: 1, ...options }, log);
  onTestFinished(() => runtime.close());
  return runtime;
}

/** One partition, with a way to start its ranker and a way to claim it as another ranker would. */
async function onePartition() {
  const deployment = await deploy(servers, { partitions: 1 });
  const redis = await connectRedis(deployment.options.redis, deployment.options, SILENT);
  onTestFinished(() => redis.disconnect());
  const runtime = await open(deployment.options);
  const partitions = new ReplaySubject();
  return {
    deployment,
    redis,
    runtime,
    claim: (attempt = (command) => command(redis)) => new Claim(deployment.connections.topics, 0, attempt),
    first() {
      runtime.partitions().subscribe(partitions);
      return firstValueFrom(partitions);
    },
    second: () => firstValueFrom(partitions.pipe(skip(1))),
  };
}

function adminOf(deployment) {
  const admin = deployment.connections.kafka.admin();
  onTestFinished(() => admin.disconnect());
  return admin;
}

describe('ownership', () => {
  test('a ranker whose partition another has claimed can neither write nor publish', async () => {
    const { deployment, runtime, claim, first } = await onePartition();
    const stalled = await first();
    await stalled.commit({ writes: [['notes', 'a', 'before']] });
    await claim().take();

    const late = stalled.commit({ writes: [['notes', 'a', 'after']], publications: [message('ranking', 1)] });
    await expect(late).rejects.toThrow(OwnershipLost);
    expect(await runtime.store.partitions[0].get('notes', ['a'])).toEqual(['before']);
    expect(await deployment.read('rankings')).toEqual([]);
  });

  test('an emptied Redis refuses the next commit, and the partition comes again with what was published', async () => {
    const { redis, first, second } = await onePartition();
    const before = await first();
    await before.commit({ writes: [], publications: [message('ranking', 7)] });
    await redis.flushall();

    await expect(before.commit({ writes: [['notes', 'a', '1']] })).rejects.toThrow('emptied or rolled back');
    expect((await second()).recovery.versions).toEqual(new Map([['kettle', 7]]));
  });

  test('a commit that reaches Redis twice is applied once', async () => {
    const { redis, claim, deployment } = await onePartition();
    const key = `{${deployment.options.topicPrefix}:0}:notes`;
    const repeating = claim(async (command) => {
      await command(redis);
      await redis.hset(key, 'a', 'between');
      return command(redis);
    });
    await repeating.take();
    await repeating.write([['notes', 'a', 'written']]);
    expect(await redis.hget(key, 'a')).toBe('between');
  });

  test('a commit that cannot be applied whole writes nothing', async () => {
    const { redis, claim, deployment } = await onePartition();
    const prefix = `{${deployment.options.topicPrefix}:0}:`;
    await redis.set(`${prefix}second`, 'not a hash');
    const owner = claim();
    await owner.take();
    await expect(
      owner.write([
        ['first', 'a', '1'],
        ['second', 'a', '1'],
      ]),
    ).rejects.toThrow('WRONGTYPE');
    expect(await redis.exists(`${prefix}first`)).toBe(0);
  });

  test('a successor sends just the publications that a crash left unsent', async () => {
    const { deployment, claim, first } = await onePartition();
    const { connections } = deployment;
    const dying = claim();
    await dying.take();
    const publisher = {
      async send(records) {
        await patiently(() => connections.sender.send(records.slice(0, 1)));
        if (records.length > 0) throw new Error('crashed');
      },
    };
    const outbox = new Outbox(0, dying, { ...connections, publisher }, once);
    const publications = [message('ranking', 1), message('summary', 1)];
    await expect(outbox.commit([], [], publications)).rejects.toThrow('crashed');

    expect((await first()).recovery).toBeUndefined();
    expect(await messagesOn(deployment, 'rankings')).toEqual([publications[0]]);
    expect(await messagesOn(deployment, 'summaries')).toEqual([publications[1]]);
  });

  test('a record whose lease runs out while its process is stalled never leaves', async () => {
    const { deployment } = await onePartition();
    const { sender, topics } = deployment.connections;
    const record = (value) => [{ ...topics.placeOf('rankings', 'kettle'), key: 'kettle', value }];
    await patiently(() => sender.send(record('1')));

    const late = sender.send(record('2'), performance.now() + 50);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    await expect(late).rejects.toThrow('the time allowed for sending has passed');
    await sender.send(record('3'));
    expect(await messagesOn(deployment, 'rankings')).toEqual([1, 3]);
  });
});

describe('reading', () => {
  test('messages that expired unread are reported, and the rest are read', async () => {
    const { deployment } = await onePartition();
    const { topics } = deployment.connections;
    const [place] = topics.places('reviews');
    await deployment.submit(['a', 'b', 'c'].map((productId) => ({ type: 'product-deletion', productId })));
    const admin = adminOf(deployment);
    await admin.connect();
    await admin.fetchTopicOffsets(place.topic);
    await admin.deleteTopicRecords({
      topic: place.topic,
      partitions: [{ partition: 0, offset: '2' }],
    });

    const errors = [];
    const follower = new Follower({
      ...deployment.connections,
      log: { ...SILENT, error: (...entry) => errors.push(entry) },
    });
    onTestFinished(() => follower.close());
    const { value: page } = await follower
      .follow({ ...place, offset: 0 }, 10, new AbortController().signal)
      .next();
    expect(page.messages.map(({ key }) => String(key))).toEqual(['c']);
    expect(errors).toEqual([
      [expect.objectContaining({ wanted: 0, start: 2 }), expect.stringContaining('expired')],
    ]);
  });

  test('opinions that were altered on their way are not taken on trust', async () => {
    const { deployment, first } = await onePartition();
    const { sender, topics } = deployment.connections;
    const { batches } = await first();
    const marker = { type: 'marker', productId: 'ü', id: 'line\u2028break', stamp: [1, 2, 3] };
    const record = changeRecord(topics, marker);
    await sender.send([record, { ...record, value: '{}' }]);

    const [intact, altered] = (await batches[Symbol.asyncIterator]().next()).value.records;
    expect([intact.heading, intact.read()]).toEqual([marker, marker]);
    expect(altered).toEqual({ value: '{}', origin: `${record.topic}/0@1` });
  });

  test('opinions of a later format stop the ranker, and are not thrown away', async () => {
    const { deployment, first } = await onePartition();
    const { sender, topics } = deployment.connections;
    const { batches } = await first();
    await sender.send([
      { ...topics.places('opinions')[0], key: 'k', value: '{}', headers: { heading: '3 0 {}' } },
    ]);
    await expect(batches[Symbol.asyncIterator]().next()).rejects.toThrow('is of format 3');
  });
});

describe('starting', () => {
  async function withTopic(topic, config, numPartitions = 1) {
    const topicPrefix = newPrefix();
    const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
    const admin = adminOf(await deploy(servers, { partitions: 1 }));
    const topics = [{ topic: `${topicPrefix}.${topic}`, numPartitions, configEntries }];
    await admin.createTopics({ topics, waitForLeaders: false });
    return { topicPrefix };
  }

  test('an opinions topic that would expire its messages is refused', async () => {
    await expect(open(await withTopic('opinions', {}))).rejects.toThrow(
      /cleanup.policy=delete.*Set it to compact/,
    );
  });

  test('a rankings topic with another number of partitions is refused', async () => {
    const options = await withTopic('rankings', { 'cleanup.policy': 'compact' }, 2);
    await expect(open(options)).rejects.toThrow(/rankings has 2 partitions/);
  });

  test("a reviews topic with Kafka's defaults is used, with warnings", async () => {
    const warnings = [];
    await open(await withTopic('reviews', {}), { ...SILENT, warn: (text) => warnings.push(text) });
    expect(warnings).toContainEqual(
      expect.stringMatching(/message.timestamp.type=CreateTime.*LogAppendTime/),
    );
  });

  test('a Redis that may evict keys is refused', async () => {
    const redis = new Redis(addressesOf(servers).redis);
    await redis.config('SET', 'maxmemory-policy', 'allkeys-lru');
    onTestFinished(() =>
      redis.config('SET', 'maxmemory-policy', 'noeviction').then(() => redis.disconnect()),
    );
    await expect(open({})).rejects.toThrow(/allkeys-lru.*noeviction/);
  });

  test.for([
    ['format', '99', /format 99/],
    ['partitions', '3', /holds 3 partitions/],
  ])('a Redis whose %s field differs is refused', async ([field, value, cause]) => {
    const { deployment, redis, claim } = await onePartition();
    await claim().take();
    await redis.hset(`{${deployment.options.topicPrefix}:0}:control`, field, value);
    await expect(open(deployment.options)).rejects.toThrow(cause);
  });
});

test('while Redis is away a reader is told so, and is served again afterwards', async () => {
  const runtime = await open({ topicPrefix: newPrefix() });
  const read = () => runtime.store.partitionOf('kettle').get('notes', ['a']);
  await servers.redis.kill();
  await expect(read()).rejects.toThrow(UnavailableError);
  expect(await runtime.faults()).toEqual([expect.stringContaining('Redis does not answer')]);

  await servers.redis.start();
  await patiently(async () => expect(await runtime.faults()).toEqual([]));
  expect(await read()).toEqual([undefined]);
});

test('a topic that a release adds is divided like those of the deployment that it joins', async () => {
  const options = { ...addressesOf(servers), topicPrefix: newPrefix() };
  const admin = adminOf(await deploy(servers));
  const opinions = `${options.topicPrefix}.opinions`;
  const configEntries = [{ name: 'cleanup.policy', value: 'compact' }];
  await admin.createTopics({
    topics: [{ topic: opinions, numPartitions: 3, configEntries }],
    waitForLeaders: false,
  });
  await patiently(async () => expect(await admin.listTopics()).toContain(opinions));
  const { topics, close } = await connectKafka(options, TOPICS, SILENT);
  onTestFinished(close);
  expect([topics.places('themes').length, topics.places('taxonomy').length]).toEqual([3, 1]);
});

import kafkajs from 'kafkajs';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLines, runCommand } from '../support/command.ts';
import { behindPrefix, envelope, withSchema } from '../support/database.ts';
import {
  analyzed,
  deploy,
  expectPublished,
  generatedReviews,
  messagesOn,
  useServers,
} from './support/fixtures.ts';

const servers = useServers();
const reviews = generatedReviews(90);
const asBytes = (value) => (value === null || Buffer.isBuffer(value) ? value : JSON.stringify(value));

test('a database’s changes count, from the reviews topic and from a topic that is only read', async () => {
  const deployment = await deploy(servers);
  const { kafka, topics } = deployment.connections;
  const own = `shop.${topics.prefix}`;
  const [admin, producer] = [
    kafka.admin(),
    kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner }),
  ];
  await Promise.all([admin.connect(), producer.connect()]);
  onTestFinished(() => Promise.all([admin.disconnect(), producer.disconnect()]));
  const send = (topic, records) =>
    producer.send({
      topic,
      messages: records.map(([key, value]) => ({ key: asBytes(key), value: asBytes(value) })),
    });
  const options = ['--topic', own, '--map', 'id=nr,product=thing,text=said,rating=mark'];

  const early = deployment.start('analyzer', ...options);
  expect(await early.exited).toBe(1);
  expect(early.log).toContain(`Cannot read the topic ${own}`);
  expect(await admin.listTopics()).not.toContain(own);

  await admin.createTopics({ topics: [{ topic: own, numPartitions: 2 }], waitForLeaders: false });
  const settingsOfOwn = () =>
    admin.describeConfigs({ resources: [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: own }] });
  const wraps = [
    (row) => envelope('c', null, row),
    (row) => withSchema(envelope('r', null, row)),
    withSchema,
    behindPrefix,
  ];
  const rowOf = ({ id, productId, text, rating }) => ({ id, product_id: productId, text, rating });
  const ownRowOf = ({ id, productId, text, rating }) => ({
    nr: id,
    thing: productId,
    said: text,
    mark: rating,
  });
  const [first, second] = reviews.map(rowOf);
  const [third, fourth] = reviews.slice(-2).map(ownRowOf);

  await send(topics.name('reviews'), [
    ...reviews
      .slice(0, 45)
      .map(rowOf)
      .map((row, index) => [{ id: row.id }, wraps[index % 4](row)]),
    [{ id: first.id }, envelope('d', first, null)],
    [{ id: first.id }, null],
    [{ id: second.id }, { ...second, __deleted: 'true' }],
    [null, Buffer.from([0, 0, 0, 0, 7, 0x22, 0xff])],
  ]);
  const keyOf = ({ nr, thing }) => ({ nr, thing });
  await send(own, [
    ...reviews
      .slice(45, -1)
      .map(ownRowOf)
      .map((row, index) => [keyOf(row), index % 2 ? row : envelope('c', null, row)]),
    [keyOf(third), null],
    [keyOf(fourth), { ...fourth, mark: 0 }],
  ]);
  const settings = await settingsOfOwn();
  const api = await deployment.start('api', ...options).url();
  const preview = await fetch(`${api}/v1/reviews?preview=true`, {
    method: 'POST',
    body: JSON.stringify(
      [reviews[2], reviews[45]].map(({ productId, id }) => ({ productId, id, deleted: true })),
    ),
  });
  expect((await preview.json()).outcomes).toEqual([{ effect: 'changed' }, { effect: 'changed' }]);
  deployment.start('serve', ...options);

  await expectPublished(deployment, await analyzed(reviews.slice(2, -2)));
  const letters = await messagesOn(deployment, 'dead-letters');
  expect(letters.map(({ cause }) => cause).sort()).toEqual([
    expect.stringContaining('Avro or Protobuf'),
    expect.stringContaining('rating: 0 is outside'),
  ]);
  expect(await settingsOfOwn()).toEqual(settings);
  expect((await admin.fetchTopicOffsets(own)).map(({ low }) => low)).toEqual(['0', '0']);

  const resend = ['dead-letters', 'resend', '--json', ...options, '--scale', '0-5'];
  expect(jsonLines((await runCommand(resend, { env: deployment.env })).stdout)).toEqual([
    { resent: 1, unusable: 1 },
  ]);
});

import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLines, jsonLinesFile, runCommand, scratchFolder, startCommand } from '../support/command.ts';
import { reviewOf } from '../support/opinions.ts';
import { expectSameRanking } from '../support/rankings.ts';
import {
  analyzed,
  deploy,
  expectPublished,
  expectServed,
  generatedReviews,
  messagesOn,
  patiently,
  useServers,
} from './support/fixtures.ts';
import { kcat, run } from './support/programs.ts';
import { kafkaTool } from './support/servers.ts';

const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'];
const servers = useServers();
const reviews = generatedReviews(400);
const rankingsIn = (messages) => messages.filter(({ type }) => type === 'ranking');

async function runKcat(args, input = '') {
  const running = run(await kcat(), ['-b', servers.broker.address, ...args]);
  running.child.stdin.end(input);
  return (await running).stdout;
}

test('reviews from kcat and the Java console producer count, in every codec, with any key or none', async () => {
  const deployment = await deploy(servers);
  const topic = deployment.connections.topics.name('reviews');
  deployment.start('serve');

  for (const [index, codec] of CODECS.entries()) {
    const linesOf = (part, keyed) =>
      reviews
        .slice(part * 50, part * 50 + 50)
        .map((review) => `${keyed ? `${review.id}\t` : ''}${JSON.stringify(review)}\n`)
        .join('');
    const keyed = index % 2 === 0;
    await runKcat(['-P', '-t', topic, '-z', codec, ...(keyed ? ['-K', '\t'] : [])], linesOf(index, keyed));
    const producer = ['org.apache.kafka.tools.ConsoleProducer', '--bootstrap-server', servers.broker.address];
    const settings = ['--topic', topic, '--compression-codec', codec, '--property', `parse.key=${!keyed}`];
    await kafkaTool([...producer, ...settings], linesOf(index + 4, !keyed));
  }
  await expectPublished(deployment, await analyzed(reviews));
  expect(await deployment.read('dead-letters')).toEqual([]);
});

test('late subscribers get the current rankings, and every API replica answers for every product', async () => {
  const deployment = await deploy(servers);
  const { env, options } = deployment;
  const replicas = [deployment.start('serve'), deployment.start('api')];
  const [earlier, later] = [reviews.slice(0, 200), reviews.slice(200)];
  const expected = await analyzed(reviews);
  expect(await runCommand(['feed', jsonLinesFile(earlier)], { env })).toMatchObject({ code: 0 });
  await expectPublished(deployment, await analyzed(earlier));
  await deployment.submit(later);
  await expectPublished(deployment, expected);
  for (const replica of replicas) await expectServed(replica, expected);

  const watch = startCommand(['watch', '--json'], env);
  const watched = () => rankingsIn(jsonLines(watch.stdout));
  await patiently(() => expect(watched()).toHaveLength(8));
  for (const ranking of rankingsIn(expected)) {
    expectSameRanking(
      watched().find(({ productId }) => productId === ranking.productId),
      ranking,
    );
  }

  const fetched = jsonLines(await runKcat(['-C', '-e', '-q', '-t', `${options.topicPrefix}.rankings`]));
  expect(fetched).toEqual(expect.arrayContaining(watched()));

  const example = spawn(process.execPath, [
    'examples/kafka-subscriber.js',
    options.kafka,
    options.topicPrefix,
  ]);
  onTestFinished(() => example.kill());
  let printed = '';
  example.stdout.on('data', (text) => {
    printed += text;
  });
  await patiently(() => expect(jsonLines(printed).filter(({ reviews }) => reviews === 50)).toHaveLength(8));

  await deployment.submit([reviewOf('new', { lid: 'negative' }, { productId: 'product-0' })]);
  await patiently(() => expect(watched().slice(8)).toMatchObject([{ productId: 'product-0', reviews: 51 }]));
  expect(watch.stderr).toBe('');

  await patiently(async () => {
    const metrics = await (await fetch(`${await replicas[0].url()}/metrics`)).text();
    expect(metrics).toContain('aspectrank_reviews_analyzed_total 401\n');
    expect(metrics).toContain('aspectrank_consumer_lag_messages 0\n');
  });
});

test('dead letters are listed, corrected and re-sent, without reviving what was deleted since', async () => {
  const deployment = await deploy(servers);
  const { env, connections } = deployment;
  deployment.start('serve');
  const faulty = ['kept', 'deleted'].map((id) => reviewOf(id, { lid: 'negative' }, { rating: 9 }));
  await runKcat(
    ['-P', '-t', connections.topics.name('reviews'), '-p', '0'],
    faulty.map((review) => `${JSON.stringify(review)}\n`).join(''),
  );
  await patiently(async () => expect(await deployment.read('dead-letters')).toHaveLength(2));
  await deployment.submit([{ type: 'review', productId: 'kettle', id: 'deleted', deleted: true }]);

  const letters = jsonLines((await runCommand(['dead-letters', 'list', '--json'], { env })).stdout);
  expect(letters).toMatchObject(
    faulty.map((review, offset) => ({
      stage: 'analyzer',
      origin: `${connections.topics.name('reviews')}/0@${offset}`,
      cause: expect.stringContaining('outside the scale'),
      value: JSON.stringify(review),
    })),
  );
  expect((await runCommand(['dead-letters'], { env })).stdout).toContain('2 dead letters.');
  expect(await runCommand(['dead-letters', 'resend'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('outside the scale'),
  });

  const corrected = letters.map((letter) => ({ ...letter, value: letter.value.replace(':9', ':2') }));
  const { stdout } = await runCommand(['dead-letters', 'resend', jsonLinesFile(corrected), '--json'], {
    env,
  });
  expect(jsonLines(stdout)).toEqual([{ resent: 2, unusable: 0 }]);
  await deployment.submit([reviewOf('last', {}, { rating: 5, ratingScale: { min: 1, max: 5 } })]);
  await patiently(async () => {
    expect((await messagesOn(deployment, 'rankings')).at(-1)).toMatchObject({ reviews: 2, meanRating: 3.5 });
  });
});

test('after a change of taxonomy, `reprocess` brings the stored reviews into line', async () => {
  const deployment = await deploy(servers);
  const taxonomy = join(scratchFolder(), 'taxonomy.yaml');
  writeFileSync(taxonomy, 'rename:\n  price: value for money\nignore: [lid]\n');
  const before = deployment.start('analyzer');
  deployment.start('ranker');
  await deployment.submit(reviews);
  await expectPublished(deployment, await analyzed(reviews));

  await before.stop('SIGTERM');
  deployment.start('analyzer', '--taxonomy', taxonomy);
  expect((await runCommand(['reprocess'], { env: deployment.env })).stdout).toContain('400 reviews');
  const expected = await analyzed(reviews, '--taxonomy', taxonomy);
  expect(rankingsIn(expected)[0].aspects.map(({ id }) => id)).toContain('value for money');
  await expectPublished(deployment, expected);
});

test.for([
  [['worker', 'ranker'], 'needs --kafka and --redis'],
  [['worker', 'api', '--redis', 'localhost'], '--redis takes a URL'],
  [['watch', '--kafka', 'http://broker'], 'host:port'],
  [['watch', '--topic-prefix', 'a b'], '--topic-prefix takes'],
  [['watch', '--kafka-sasl', 'plain'], 'SASL needs'],
])('%j is wrong usage', async ([args, cause]) => {
  const env = { ASPECTRANK_KAFKA: servers.broker.address };
  expect(await runCommand(args, { env })).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

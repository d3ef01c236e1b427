/** The stores in `stores/` are as release 0.1.0 left them after `history.ts` and `exports.ts`. */
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { kafkaClient } from '../../src/runtime/distributed/kafka/client.ts';
import { newPrefix } from '../distributed/support/deployment.ts';
import { addressesOf, deploy, patiently, useServers } from '../distributed/support/fixtures.ts';
import { scratchFolder, startCommand, startServing, textIn } from '../support/command.ts';
import { DELETED, EXPORTS } from './exports.ts';
import { DATED, DELETED_ROW, FAN, FILE, UNAPPLIED, UNDATED } from './history.ts';

const stored = (name) => new URL(`stores/${name}`, import.meta.url);
const EMOJI = UNAPPLIED[0].productId;
const HELD = { kettle: 6, lamp: 5, '.': 1, [EMOJI]: 1 };
const DELETED_WORDS = /marmoset|pangolin|narwhal|axolotl|quokka/;

function apiOf(url) {
  const ask = async (path, body?) =>
    (await fetch(`${url}/v1/${path}`, body && { method: 'POST', body })).json();
  return {
    ask,
    counts: async () =>
      Object.fromEntries((await ask('products')).items.map((card) => [card.productId, card.reviews])),
    lamps: async () =>
      Object.fromEntries((await ask('products/lamp/reviews')).items.map((each) => [each.id, each])),
  };
}

async function expectWhole(url) {
  const { ask, counts, lamps } = apiOf(url);
  await patiently(async () => {
    expect(await counts()).toEqual(HELD);
    const { r1, edited, ...others } = await lamps();
    expect([r1.text, edited.text]).toEqual(['The switch is stiff.', 'The bulb is bright.']);
    expect(JSON.stringify(others)).not.toMatch('2088');
    // The release had set this one aside.
    expect((await ask('products/kettle/reviews?where=language=de')).items).toMatchObject([
      { aspects: expect.arrayContaining([expect.objectContaining({ polarity: 'negative' })]) },
    ]);
  });
}

async function expectNewRules(url) {
  const { ask, counts, lamps } = apiOf(url);
  expect(await ask('imports?name=kettle.csv', FILE)).toMatchObject({ added: 0, skipped: 1 });
  const south = { productId: 'lamp', id: 'r1', source: 'south', text: 'The shade is good.' };
  const correction = { productId: 'lamp', id: 'ahead', text: 'The base is light.', createdAt: '2026-01-13' };
  await ask('reviews', JSON.stringify([DATED, UNDATED, ...FAN, south, correction]));
  await patiently(async () => {
    expect(await counts()).toEqual({ ...HELD, lamp: 6, fan: 3 });
    expect((await lamps()).ahead.text).toBe(correction.text);
  });
}

describe('a data folder', () => {
  const serveArgs = (folder) => ['serve', '--data', folder, '--threads', '1'];
  function oldFolder() {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'data.mdb'), gunzipSync(readFileSync(stored('data.mdb.gz'))));
    copyFileSync(stored('dead-letters.jsonl'), join(folder, 'dead-letters.jsonl'));
    return folder;
  }

  test('opens whole, loses the words that were deleted, and follows the new rules', async () => {
    const folder = oldFolder();
    expect(textIn(folder)).toMatch(/marmoset/);
    const { url } = await startServing(serveArgs(folder));
    expect(textIn(folder)).not.toMatch(DELETED_WORDS);
    await expectWhole(url);
    await expectNewRules(url);
  });

  test('takes its files again with no review doubled or revived, though they are now read otherwise', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'data.mdb'), gunzipSync(readFileSync(stored('exports.mdb.gz'))));
    const { ask, counts } = apiOf((await startServing([...serveArgs(folder), '--analyzer', 'classic'])).url);
    for (const isFirst of [true, false]) {
      for (const { name, content, lost = 0 } of EXPORTS) {
        expect.soft(await ask(`imports?name=${name}`, content), name).toMatchObject({
          added: isFirst ? lost : 0,
          skips: [{ cause: 'the review was deleted', count: 1 }],
        });
      }
    }
    await patiently(async () =>
      expect(Object.values(await counts()).reduce((sum, count) => sum + count)).toBe(3 * EXPORTS.length),
    );
    for (const productId of Object.keys(await counts()))
      expect(JSON.stringify(await ask(`products/${productId}/reviews`))).not.toMatch(DELETED.text);
  });

  test('opens whole after the upgrade has been killed at each of its steps', async () => {
    const folder = oldFolder();
    writeFileSync(join(folder, 'data.mdb.new'), 'half a copy');
    for (const [logged, milliseconds] of [
      ['Erasing', 0],
      ['Erased', 0],
      ['Started', 0],
      ['Started', 300],
    ]) {
      const { child, exited } = startCommand([...serveArgs(folder), '--port', '0']);
      await new Promise((resolve) =>
        child.stderr.on('data', (text) => new RegExp(`${logged}|Started`).test(text) && resolve()),
      );
      await sleep(milliseconds);
      child.kill('SIGKILL');
      await exited;
    }
    await expectWhole((await startServing(serveArgs(folder))).url);
    expect(textIn(folder)).not.toMatch(DELETED_WORDS);
  });
});

describe('topics and Redis', () => {
  const servers = useServers();

  /** New topics give the records the offsets that they had. */
  async function oldDeployment({ withRedis }) {
    const { topics, hashes } = JSON.parse(gunzipSync(readFileSync(stored('kafka.json.gz'))));
    const topicPrefix = newPrefix();
    const admin = kafkaClient(addressesOf(servers), SILENT).admin();
    await admin.createTopics({
      waitForLeaders: false,
      topics: topics.map(({ name, partitions, config }) => ({
        topic: `${topicPrefix}.${name}`,
        numPartitions: partitions,
        configEntries: Object.entries(config).map(([name, value]) => ({ name, value })),
      })),
    });
    await admin.disconnect();
    const deployment = await deploy(servers, { topicPrefix, partitions: 3 });
    for (const { name, records } of topics) {
      await deployment.connections.sender.send(
        records.map((record) => ({ ...record, topic: `${topicPrefix}.${name}` })),
      );
    }
    await deployment.submit(UNAPPLIED);

    const redis = new Redis(addressesOf(servers).redis);
    onTestFinished(() => redis.disconnect());
    for (const [key, fields] of Object.entries(withRedis ? hashes : {})) {
      await redis.hset(key.replace('aspectrank', topicPrefix), fields);
    }
    return { deployment, redis };
  }

  /** As a producer would, with a review that is held and one that was deleted. */
  function resendWithoutIds({ connections: { sender, topics } }) {
    const reviews = [
      { rating: 2, createdAt: '2026-01-03', text: 'The lid is flimsy, and it rattles.' },
      { rating: 1, createdAt: '2026-01-05', text: DELETED_ROW },
      { type: 'product-rename', productName: 'Resent' },
    ];
    const place = topics.placeOf('reviews', 'kettle');
    return sender.send(
      reviews.map((review) => ({
        ...place,
        key: 'kettle',
        value: JSON.stringify({ productId: 'kettle', ...review }),
      })),
    );
  }

  /** The renaming comes last, so it shows that the rest has been applied. */
  const expectResent = (url) =>
    patiently(async () =>
      expect(await apiOf(url).ask('products/kettle/ranking')).toMatchObject({
        productName: 'Resent',
        reviews: HELD.kettle,
      }),
    );

  test('open whole though the first worker is killed, and follow the new rules, also after a rebuild', async () => {
    const { deployment, redis } = await oldDeployment({ withRedis: true });
    const first = deployment.start('serve', '--analyzer', 'neural');
    const control = `{${deployment.options.topicPrefix}:0}:control`;
    while ((await redis.hget(control, 'format')) === '1') await sleep(10);
    await first.stop();

    const url = await deployment.start('serve', '--analyzer', 'neural').url();
    await expectWhole(url);
    await resendWithoutIds(deployment);
    await expectResent(url);
    await expectNewRules(url);
    await redis.flushall();
    await patiently(async () => expect(await apiOf(url).counts()).toEqual({ ...HELD, lamp: 6, fan: 3 }));
  });

  test('the topics alone rebuild what the release held, and not the edit that it ignored', async () => {
    const { deployment } = await oldDeployment({ withRedis: false });
    await resendWithoutIds(deployment);
    const url = await deployment.start('serve', '--analyzer', 'neural').url();
    await expectResent(url);
    await expectWhole(url);
    await expectNewRules(url);
  });
});

/**
 * Has release 0.1.0 write the stores that the upgrade is tested on.
 *
 *   npx tsx test/upgrade/make-stores.ts BUILT_RELEASE_FOLDER
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { kafkaClient } from '../../src/runtime/distributed/kafka/client.ts';
import { Reader } from '../../src/runtime/distributed/kafka/reader.ts';
import { startBroker, startRedis } from '../distributed/support/servers.ts';
import { DELETED, EXPORTS } from './exports.ts';
import { DELETED_ROW, FILE, REQUESTS, UNAPPLIED } from './history.ts';

const release = process.argv[2];
const PARTITIONS = 3;
const SETTLE_MS = 2500;
/** The release's clock is set back, so that what a test sends is later whenever it runs. */
const CLOCK = `data:text/javascript,const { now } = Date; Date.now = () => now() - ${Date.now() - Date.UTC(2026, 1, 1)}`;
const stored = (name: string) => new URL(`stores/${name}`, import.meta.url);

async function serve(...args: string[]) {
  const command = [
    '--import',
    CLOCK,
    join(release, 'dist/cli/main.js'),
    'serve',
    '--port',
    '0',
    '--threads',
    '1',
    ...args,
  ];
  const child = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'close');
  process.once('exit', () => child.kill('SIGKILL'));
  let url = '';
  for await (const line of createInterface(child.stdout)) {
    url = /http:\/\/[\d.]+:\d+/.exec(line)?.[0] ?? '';
    if (url) break;
  }
  const send = async (method: string, path: string, body?: string | Buffer) => {
    const response = await fetch(`${url}/v1/${path}`, { method, body });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    await setTimeout(SETTLE_MS);
    return response.json();
  };

  while (!(await fetch(`${url}/readyz`)).ok) await setTimeout(SETTLE_MS);
  return { child, exited, send };
}

async function serveHistory(...args: string[]) {
  const { child, exited, send } = await serve(...args);
  await send('POST', 'imports?name=kettle.csv', FILE);
  while ((await send('GET', 'products')).total === 0);
  for (const request of REQUESTS) await send('POST', 'reviews', JSON.stringify(request));
  const { items } = await send('GET', 'products/kettle/aspects/spout/mentions');
  const { reviewId } = items.find(({ text }: { text: string }) => text === DELETED_ROW);
  await send('DELETE', `products/kettle/reviews/${reviewId}`);
  return { child, exited, send };
}

async function makeFolder(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-release-'));
  const { exited, send } = await serveHistory('--data', folder);
  await send('POST', 'reviews', JSON.stringify(UNAPPLIED)).catch(() => {});
  await exited;
  await writeFile(stored('data.mdb.gz'), gzipSync(await readFile(join(folder, 'data.mdb'))));
  await copyFile(join(folder, 'dead-letters.jsonl'), stored('dead-letters.jsonl'));
  await rm(folder, { recursive: true });
}

async function makeFolderOfExports(): Promise<void> {
  const { readReviews } = await import(join(release, 'dist/intake/read-reviews.js'));
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-release-'));
  const { child, exited, send } = await serve('--data', folder, '--analyzer', 'classic');
  for (const { name, content } of EXPORTS) {
    await send('POST', `imports?name=${name}`, content);
    for await (const { submissions } of readReviews({ name, bytes: Readable.from([Buffer.from(content)]) })) {
      for (const { productId, id, text, rating } of submissions)
        if (text ? text === DELETED.text : rating === DELETED.rating)
          await send('DELETE', `products/${productId}/reviews/${id}`);
    }
  }
  child.kill('SIGTERM');
  await exited;
  await writeFile(stored('exports.mdb.gz'), gzipSync(await readFile(join(folder, 'data.mdb'))));
  await rm(folder, { recursive: true });
}

/** The reviews topic is left out, since all that it holds has been read. */
async function makeTopicsAndRedis(): Promise<void> {
  const [broker, server] = [await startBroker(), await startRedis()];
  const kafka = kafkaClient({ kafka: broker.address }, SILENT);
  // With the broker's defaults, this topic takes its times from the release's clock.
  const admin = kafka.admin();
  await admin.createTopics({
    waitForLeaders: false,
    topics: [{ topic: 'aspectrank.reviews', numPartitions: PARTITIONS }],
  });
  await admin.disconnect();
  const address = `redis://${server.address}`;
  const { child, exited } = await serveHistory(
    '--kafka',
    broker.address,
    '--redis',
    address,
    '--partitions',
    `${PARTITIONS}`,
  );
  child.kill('SIGTERM');
  await exited;

  const reader = new Reader(kafka);
  const topics = [];
  for (const name of ['reviews', 'opinions', 'rankings', 'summaries', 'trends', 'alerts', 'dead-letters']) {
    const { config } = JSON.parse(await readFile(join(release, `topics/${name}.json`), 'utf8'));
    const partitions = name === 'dead-letters' ? 1 : PARTITIONS;
    const records = [];
    for (let partition = 0; partition < partitions && name !== 'reviews'; partition++) {
      for await (const page of reader.retained({ topic: `aspectrank.${name}`, partition })) {
        for (const { key, value, headers = {} } of page) {
          const texts = Object.fromEntries(
            Object.entries(headers).map(([header, text]) => [header, String(text)]),
          );
          records.push({ partition, key: key && String(key), value: value && String(value), headers: texts });
        }
      }
    }
    topics.push({ name, partitions, config, records });
  }
  const redis = new Redis(address);
  const hashes: Record<string, object> = {};
  for (const key of await redis.keys('*')) hashes[key] = await redis.hgetall(key);
  await writeFile(stored('kafka.json.gz'), gzipSync(JSON.stringify({ topics, hashes })));
  redis.disconnect();
  await reader.close();
  await Promise.all([broker.remove(), server.remove()]);
}

await makeFolder();
await makeFolderOfExports();
await makeTopicsAndRedis();

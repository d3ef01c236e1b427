import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { Opinions } from '../../src/messages/opinions.ts';
import { SILENT } from '../../src/runtime/distributed/client.ts';
import { changeRecord } from '../../src/runtime/distributed/records.ts';
import { CONTROL } from '../../src/runtime/distributed/redis/claim.ts';
import { connectRedis, type StoreRedis } from '../../src/runtime/distributed/redis/connect.ts';
import { keyOf } from '../../src/runtime/distributed/redis/tables.ts';
import { pendingRefreshes } from '../../src/store/layout.ts';
import { Deployment, type Worker } from '../../test/distributed/support/deployment.ts';
import { run } from '../../test/distributed/support/programs.ts';
import { startBroker, startRedis } from '../../test/distributed/support/servers.ts';
import { scratchFolder, tagAll } from '../support/data.ts';
import { usageOf } from '../support/process.ts';
import { options, sampleOf } from './inputs.ts';

const SEND_AT_ONCE = 5000;

export const [broker, redisServer] = await Promise.all([
  startBroker(),
  startRedis({ settings: () => ({ appendonly: 'no' }) }),
]);

export interface Rig {
  deployment: Deployment;
  redis: StoreRedis;
}

/** New topics on the one broker, and an empty Redis. */
export async function withRig<Result>(use: (rig: Rig) => Promise<Result>): Promise<Result> {
  const address = `redis://${redisServer.address}`;
  const deployment = await Deployment.open({ kafka: broker.address, redis: address });
  const redis = await connectRedis(address, deployment.options, SILENT);
  try {
    return await use({ deployment, redis });
  } finally {
    await deployment.close();
    await redis.flushall();
    redis.disconnect();
  }
}

/** The CPU time includes that of the processes in which an analyzer runs its model. */
export function usageOfWorker({ child: { pid = 0 } }: Worker): { cpuSeconds: number; peakMb: number } {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const cpuSeconds = [pid, ...children].reduce(
    (sum: number, each) => sum + usageOf(Number(each)).cpuSeconds,
    0,
  );
  return { cpuSeconds, peakMb: usageOf(pid).peakMb };
}

/** What the keys take. Redis's own total also has its clients' buffers, and what it has yet to free. */
export async function usedMemory({ redis }: Rig): Promise<number> {
  const keys = await redis.keys('*');
  const sizes = await Promise.all(keys.map((key) => redis.memory('USAGE', key, 'SAMPLES', 0)));
  return sizes.reduce((sum: number, size) => sum + Number(size), 0);
}

export async function taggedSample(count: number): Promise<Opinions[]> {
  const rows = await tagAll(await loadAnalyzer({}), sampleOf(count));
  return rows.map((row) => Opinions.parse(row));
}

/** Writes opinions as an analyzer would. Given `byProductTo`, they go to that topic, keyed by product. */
export async function sendOpinions(
  { deployment }: Rig,
  count: number,
  opinionsAt: (index: number) => Opinions,
  byProductTo?: string,
): Promise<void> {
  const { topics, sender, outages } = deployment.connections;
  for (let from = 0; from < count; from += SEND_AT_ONCE) {
    const records = Array.from({ length: Math.min(SEND_AT_ONCE, count - from) }, (_, at) => {
      const opinions = opinionsAt(from + at);
      const record = changeRecord(topics, { ...opinions, stamp: [0, 0, from + at] });
      return byProductTo ? { ...record, topic: byProductTo, key: opinions.productId } : record;
    });
    await outages.persist('send opinions', () => sender.send(records), AbortSignal.timeout(30_000));
  }
}

/** Looks at Redis, so that waiting costs the workers nothing. */
export async function until(
  { deployment, redis }: Rig,
  stage: 'applied' | 'published',
  count: number,
): Promise<void> {
  const { topics } = deployment.connections;
  const total = async (read: (key: (table: string) => string) => Promise<unknown>) => {
    const values = topics
      .places('opinions')
      .map(({ partition }) => read((table) => keyOf(topics.prefix, partition, table)));
    return (await Promise.all(values)).reduce((sum: number, value) => sum + Number(value), 0);
  };
  const reached = async () =>
    (await total((key) => redis.hget(key(CONTROL), 'position'))) >= count &&
    (stage === 'applied' || (await total((key) => redis.hlen(key(pendingRefreshes.name)))) === 0);
  while (!(await reached())) {
    const ended = deployment.workers.find(({ child }) => child.exitCode);
    if (ended) throw new Error(`A worker failed:\n${ended.log}`);
    await sleep(50);
  }
}

/** The CPU seconds that a Quix Streams job takes over a topic, without its start-up. */
export async function quixSeconds(job: 'counts' | 'service', topic: string, count: number): Promise<number> {
  const command = ['-m', 'bench.peers.quix_jobs', job, broker.address, topic, String(count), scratchFolder()];
  return Number((await run(options.python, command)).stdout);
}

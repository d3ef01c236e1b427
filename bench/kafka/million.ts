import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { printTable } from '../support/table.ts';
import { mixed, scaled } from './inputs.ts';
import { broker, sendOpinions, taggedSample, until, usageOfWorker, usedMemory, withRig } from './rig.ts';

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** One ranker over a million tagged reviews. Every product has one, and the rest are spread by Zipf's law. */
export async function reportMillion(): Promise<void> {
  const [count, products] = [scaled(1_000_000), scaled(100_000)];
  const tagged = await taggedSample(scaled(5000));
  const productAt = (index: number) =>
    index % 10 === 0 ? index / 10 : Math.floor(products ** ((index * GOLDEN) % 1)) - 1;

  await withRig(async (rig) => {
    await sendOpinions(rig, count, (index) => ({
      ...mixed(tagged, index),
      productId: `p${productAt(index)}`,
      id: `r${index}`,
    }));
    const [empty, started] = [await usedMemory(rig), performance.now()];
    const ranker = rig.deployment.start('ranker');
    await until(rig, 'published', count);

    const { peakMb, cpuSeconds } = usageOfWorker(ranker);
    const perReview = (bytes: number) => Math.round(bytes / count);
    const { prefix } = rig.deployment.connections.topics;
    printTable(
      [`${count} reviews over ${products} products`, 'Measured'],
      [
        ["The ranker's peak memory", `${Math.round(peakMb)} MB`],
        ["The ranker's CPU time", `${Math.round(cpuSeconds)} s`],
        ['Time until all is published', `${Math.round((performance.now() - started) / 1000)} s`],
        ['Redis bytes per review', perReview((await usedMemory(rig)) - empty)],
        ['Opinions topic bytes per review', perReview(bytesOn(`${prefix}.opinions-`))],
        ['Bytes per review on all topics, before compaction', perReview(bytesOn(prefix))],
      ],
    );
  });
}

function bytesOn(topicsFrom: string): number {
  const data = join(broker.folder, 'data');
  return readdirSync(data, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.startsWith(topicsFrom) && path.endsWith('.log'))
    .reduce((sum, path) => sum + statSync(join(data, path)).size, 0);
}

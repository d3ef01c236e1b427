import { join } from 'node:path';
import { scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable, seconds } from '../support/table.ts';
import { sampleOf, scaled } from './inputs.ts';
import { until, withRig } from './rig.ts';

/** Wall time of the commands that work on the topics, with no worker running beside them. */
export async function reportCommands(): Promise<void> {
  const rows = [];
  for (const size of [100, scaled(10_000)]) {
    const reviews = sampleOf(size).map((review) => ({ ...review, productId: 'one' }));
    const file = writeLines(join(scratchFolder(), 'reviews.jsonl'), reviews);
    const times = await withRig(async (rig) => {
      const variables = Object.entries(rig.deployment.env).map(([name, value]) => `${name}=${value}`);
      const run = async (...args: string[]) =>
        seconds((await timed(['env', ...variables, ...ASPECTRANK, ...args])).seconds);
      const feeding = await run('feed', file);
      const workers = [rig.deployment.start('analyzer'), rig.deployment.start('ranker')];
      await until(rig, 'published', size);
      await Promise.all(workers.map((worker) => worker.stop('SIGTERM')));
      return [feeding, await run('imports'), await run('dead-letters', 'list'), await run('reprocess')];
    });
    rows.push([size.toLocaleString('en'), ...times]);
  }
  printTable(['Reviews', '`feed`', '`imports`', '`dead-letters list`', '`reprocess`'], rows);
}

import type { Command } from 'commander';
import { pino } from 'pino';
import { UsageError } from '../../messages/errors.ts';
import { plural } from '../../messages/wording.ts';
import { reprocess } from '../../pipeline/reprocess.ts';
import type { DistributedOptions } from '../../runtime/distributed/options.ts';
import { openDistributed } from '../../runtime/distributed/runtime.ts';
import { withKafkaOptions, withRedisOptions } from '../kafka-options.ts';
import { withExamples } from '../options.ts';
import { print } from '../terminal.ts';

export function define(command: Command): void {
  withExamples(
    withRedisOptions(withKafkaOptions(command)),
    'reprocess --kafka localhost:9092 --redis redis://localhost:6379',
  ).action(async (options: DistributedOptions) => {
    if (!options.kafka || !options.redis) {
      throw new UsageError(
        'Give --kafka and --redis. An embedded server reprocesses by itself when it starts.',
      );
    }
    const runtime = await openDistributed(options, pino({ level: 'warn' }, process.stderr));
    try {
      await print(`Sent ${plural(await reprocess(runtime), 'review')} to the analyzers again.`);
    } finally {
      await runtime.close();
    }
  });
}

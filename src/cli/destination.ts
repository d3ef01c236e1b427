import type { Command } from 'commander';
import type { Imports } from '../imports/imports.ts';
import type { ImportTarget } from '../imports/target.ts';
import type { DistributedOptions } from '../runtime/distributed/options.ts';
import { Client } from '../server/client.ts';
import { ImportClient } from '../server/import-client.ts';
import { withKafkaOptions } from './kafka-options.ts';
import { DEFAULT_PORT, setting, tokenOption } from './options.ts';

/** A running service, reached over Kafka if `kafka` is given and over HTTP otherwise. */
export type Destination = DistributedOptions & { url: string; token?: string };

export const serverOption = () =>
  setting('--url <url>', "a running server's address").default(`http://127.0.0.1:${DEFAULT_PORT}`);

export function withDestinationOptions(command: Command): Command {
  return withKafkaOptions(command.addOption(serverOption()).addOption(tokenOption())).hook(
    'preAction',
    () => {
      // An address typed on the command line outranks the other kind in the environment.
      const [urlFrom, kafkaFrom] = ['url', 'kafka'].map((name) => command.getOptionValueSource(name));
      if (urlFrom === 'cli' && kafkaFrom === 'env') command.setOptionValue('kafka', undefined);
      else if (urlFrom === kafkaFrom) command.error('error: give --url or --kafka, not both');
    },
  );
}

/** Does some work with a service's imports. */
export async function withImports<Result>(
  options: Destination,
  work: (imports: ImportTarget & Pick<Imports, 'undo'>) => Promise<Result>,
): Promise<Result> {
  if (!options.kafka) return work(new ImportClient(new Client(options)));
  const { openImports } = await import('../runtime/distributed/imports.ts');
  const { imports, close } = await openImports(options);
  return work(imports).finally(close);
}

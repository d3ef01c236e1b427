import type { Command } from 'commander';
import type { DistributedOptions } from '../runtime/distributed/options.ts';
import { withKafkaOptions } from './kafka-options.ts';
import { DEFAULT_PORT, setting, tokenOption } from './options.ts';

/** A running service, reached over Kafka if `kafka` is given and over HTTP otherwise. */
export type Destination = DistributedOptions & { url: string; token?: string };

export function withDestinationOptions(command: Command): Command {
  const url = setting('--url <url>', "a running server's address").default(
    `http://127.0.0.1:${DEFAULT_PORT}`,
  );
  return withKafkaOptions(command.addOption(url).addOption(tokenOption())).hook('preAction', () => {
    // An address typed on the command line outranks the other kind in the environment.
    const [urlFrom, kafkaFrom] = ['url', 'kafka'].map((name) => command.getOptionValueSource(name));
    if (urlFrom === 'cli' && kafkaFrom === 'env') command.setOptionValue('kafka', undefined);
    else if (urlFrom === kafkaFrom) command.error('error: give --url or --kafka, not both');
  });
}

import type { Command } from 'commander';
import { UsageError } from '../../messages/errors.ts';
import type { DistributedOptions } from '../../runtime/distributed/options.ts';
import { dataOption, withExamples } from '../options.ts';
import { ROLES, runService, type Service, type ServiceOptions } from '../service.ts';
import { withServiceOptions } from '../service-options.ts';
import { print } from '../terminal.ts';

type Options = ServiceOptions & DistributedOptions & { data: string };

export function define(command: Command): void {
  command.addOption(dataOption('where the embedded runtime keeps its data').conflicts('kafka'));
  withExamples(
    withServiceOptions(command),
    'serve --data ./reviews --window 90d',
    'serve --kafka localhost:9092 --redis redis://localhost:6379',
  ).action(serve);
}

async function serve(options: Options): Promise<void> {
  if (!options.kafka !== !options.redis) {
    throw new UsageError('The distributed runtime needs both --kafka and --redis. Give both, or neither.');
  }
  if (!options.kafka && (options.topic || options.map || options.scale || options.product))
    throw new UsageError('--topic, with its --map, --scale and --product, needs --kafka and --redis.');
  const announce = ({ url }: Service) => print(`aspectrank is listening on ${url}`);
  if (options.kafka) {
    const { openDistributed } = await import('../../runtime/distributed/runtime.ts');
    return runService(ROLES, options, (logger) => openDistributed(options, logger), announce);
  }
  const { openEmbedded } = await import('../../runtime/embedded/runtime.ts');
  return runService(ROLES, options, (logger) => openEmbedded(options.data, logger), announce);
}

import { Argument, type Command } from 'commander';
import { UsageError } from '../../messages/errors.ts';
import type { DistributedOptions } from '../../runtime/distributed/options.ts';
import { openDistributed } from '../../runtime/distributed/runtime.ts';
import { withExamples } from '../options.ts';
import { ROLES, type Role, runService, type ServiceOptions } from '../service.ts';
import { withServiceOptions } from '../service-options.ts';

/** Every role takes every option, so that one environment can serve a whole deployment. */
export function define(command: Command): void {
  command.addArgument(new Argument('<role>', 'what this process does').choices(ROLES));
  withExamples(
    withServiceOptions(command),
    'worker analyzer --kafka localhost:9092',
    'worker ranker --kafka localhost:9092 --redis redis://localhost:6379',
    'worker api --kafka localhost:9092 --redis redis://localhost:6379 --port 7420',
  ).action(work);
}

async function work(role: Role, given: ServiceOptions & DistributedOptions, command: Command): Promise<void> {
  const needsRedis = role !== 'analyzer';
  if (!given.kafka || (needsRedis && !given.redis)) {
    throw new UsageError(`The ${role} needs --kafka${needsRedis ? ' and --redis' : ''}.`);
  }
  // Probes and metrics take a free port unless one is named, so that workers can share a machine.
  const anyPort = role !== 'api' && command.getOptionValueSource('port') === 'default';
  const options = { ...given, port: anyPort ? 0 : given.port, redis: needsRedis ? given.redis : undefined };
  await runService([role], options, (logger) => openDistributed(options, logger));
}

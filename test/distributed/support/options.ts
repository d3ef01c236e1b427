import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { newPrefix } from './deployment.ts';
import { addressesOf } from './fixtures.ts';

/** The options of `serve` for a new deployment on the servers. */
export function freshOptions(servers) {
  const { kafka, redis } = addressesOf(servers);
  return ['--kafka', kafka, '--redis', redis, '--topic-prefix', newPrefix(), '--partitions', '2'];
}

export function emptyRedis(servers) {
  const redis = new Redis(addressesOf(servers).redis);
  onTestFinished(() => redis.disconnect());
  return redis.flushall();
}

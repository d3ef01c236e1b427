import { Redis, type RedisOptions } from 'ioredis';
import { causeOf, InputError, UsageError } from '../../../messages/errors.ts';
import { pause } from '../../../retry.ts';
import type { DistributedOptions, Log } from '../options.ts';
import { tlsOptions } from '../tls.ts';
import { CLAIM_SCRIPT } from './claim-script.ts';
import { COMMIT_SCRIPT } from './commit-script.ts';

export type StoreRedis = Redis & {
  claim(control: string, ...values: string[]): Promise<(string | null)[]>;
  commit(
    keyCount: number,
    keysAndValues: (string | number | Buffer)[],
  ): Promise<'done' | 'taken' | 'rewound'>;
};

const RECONNECT_MS = 250;
const SILENCE_MS = 30_000;

export async function connectRedis(
  address: string,
  options: DistributedOptions,
  log: Log,
): Promise<StoreRedis> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.host || !['redis:', 'rediss:'].includes(url.protocol)) {
    throw new UsageError('--redis takes a URL, such as redis://localhost:6379 or rediss://user@host:6379/0.');
  }
  if (options.redisPassword) url.password = encodeURIComponent(options.redisPassword);
  const redis = new Redis(url.href, {
    tls: tlsOf(url, options),
    lazyConnect: true,
    // Commands fail while Redis is away: a request gets its answer, and a ranker tries again.
    maxRetriesPerRequest: 1,
    retryStrategy: () => RECONNECT_MS,
    // After a failover, the old primary refuses writes.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
    socketTimeout: SILENCE_MS,
    scripts: { claim: { lua: CLAIM_SCRIPT, numberOfKeys: 1 }, commit: { lua: COMMIT_SCRIPT } },
  }) as StoreRedis;

  try {
    await new Promise((resolve, reject) => {
      redis.on('error', reject);
      redis.connect().then(resolve, (error) => pause(0).then(() => reject(error)));
    });
    await refuseEviction(redis);
  } catch (error) {
    redis.disconnect();
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Cannot use Redis at ${url.host}: ${causeOf(error)}. Check the address, the user and the TLS options.`,
    );
  }
  logOutages(redis, log);
  return redis;
}

function tlsOf(
  url: URL,
  { redisCa: ca, redisCert: cert, redisKey: key }: DistributedOptions,
): RedisOptions['tls'] {
  if (url.protocol === 'rediss:') return tlsOptions('redis', { ca, cert, key });
  if (ca || cert || key)
    throw new UsageError('The TLS options for Redis need a URL that starts with rediss://.');
  return undefined;
}

/** The `volatile` policies are safe, since no key here ever expires. INFO is open where CONFIG is not. */
async function refuseEviction(redis: Redis): Promise<void> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1];
  if (policy?.startsWith('allkeys')) {
    throw new InputError(
      `Redis has maxmemory-policy ${policy}, so it could drop reviews unnoticed. Set it to noeviction.`,
    );
  }
}

function logOutages(redis: Redis, log: Log): void {
  let away = false;
  redis.on('error', (error) => {
    if (!away) log.warn({ cause: causeOf(error) }, 'Redis does not answer; connecting again');
    away = true;
  });
  redis.on('ready', () => {
    away = false;
    log.info('Redis answers again');
  });
}

import { readFile } from 'node:fs/promises';
import type { KafkaConfig } from 'kafkajs';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { isPlainUrl } from '../../../messages/address.ts';
import { causeOf, UsageError } from '../../../messages/errors.ts';
import type { DistributedOptions } from '../options.ts';

const LENGTH_BYTES = 4;
const TIMEOUT_MS = 10_000;
/** A token is replaced once this share of its life is over. */
const USED_SHARE = 0.5;
/** A connection logs in again this long before its token expires, and must then find a newer one. */
const RENEW_MS = 3000;

const Grant = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().positive().catch(60),
});
const Denial = z.object({ error: z.string().regex(/^\w{1,40}$/) });

/** A process has many connections to Kafka, which share a token. */
const tokens = new LRUCache<string, string, DistributedOptions>({
  max: 8,
  async fetchMethod(_key, _stale, { context, options }) {
    const grant = await requestToken(context);
    options.ttl = Math.ceil(grant.expires_in * 1000 * USED_SHARE);
    return grant.access_token;
  },
});

/** kafkajs's own OAUTHBEARER takes a broker's refusal for success, so the exchange of RFC 7628 is made here. */
export function oauthLogin(
  options: DistributedOptions,
): Pick<KafkaConfig, 'sasl' | 'reauthenticationThreshold'> {
  const token = tokenSource(options);
  const extensions = options.kafkaExtensions?.split(',').map((pair) => pair.trim()) ?? [];
  if (!extensions.every((pair) => /^[A-Za-z]+=[ -~]+$/.test(pair))) {
    throw new UsageError('--kafka-extensions takes name=value, separated by commas.');
  }
  return {
    reauthenticationThreshold: RENEW_MS,
    sasl: {
      mechanism: 'oauthbearer',
      authenticationProvider: ({ saslAuthenticate }) => ({
        async authenticate() {
          const message = ['n,,', `auth=Bearer ${await token()}`, ...extensions, '', ''].join('\x01');
          const refusal = await saslAuthenticate<string>({
            request: { encode: () => withLength(Buffer.from(message)) },
            response: { decode: (bytes) => bytes.subarray(LENGTH_BYTES), parse: String },
          });
          if (refusal) throw new Error(`the broker refused the token: ${refusal}`);
        },
      }),
    },
  };
}

function withLength(bytes: Buffer): Buffer {
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

function tokenSource(options: DistributedOptions): () => Promise<string> {
  const { kafkaTokenFile: file, kafkaTokenUrl: url, kafkaUsername, kafkaPassword, kafkaScope } = options;
  if (file && !url) return () => readToken(file);
  if (file || !url || !kafkaUsername || !kafkaPassword) {
    throw new UsageError(
      'OAUTHBEARER needs either --kafka-token-file, or all of --kafka-token-url, --kafka-username and ASPECTRANK_KAFKA_PASSWORD.',
    );
  }
  if (!isPlainUrl(url)) {
    throw new UsageError('--kafka-token-url takes an https:// or http:// URL with no user name or password.');
  }
  const key = JSON.stringify([url, kafkaUsername, kafkaPassword, kafkaScope]);
  return () => tokens.forceFetch(key, { context: options });
}

async function readToken(path: string): Promise<string> {
  try {
    return (await readFile(path, 'utf8')).trim();
  } catch (error) {
    throw new Error(`cannot read --kafka-token-file: ${causeOf(error)}`);
  }
}

/** The client credentials grant of RFC 6749, section 4.4. */
async function requestToken(options: DistributedOptions): Promise<z.infer<typeof Grant>> {
  const { kafkaTokenUrl: url = '', kafkaUsername: id = '', kafkaPassword: secret = '', kafkaScope } = options;
  const credentials = Buffer.from([id, secret].map(encodeURIComponent).join(':')).toString('base64');
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Basic ${credentials}`, accept: 'application/json' },
    body: new URLSearchParams({ grant_type: 'client_credentials', ...(kafkaScope && { scope: kafkaScope }) }),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    throw new Error(`cannot reach --kafka-token-url: ${causeOf(error.cause ?? error)}`);
  });
  const answer = await response.json().catch(() => undefined);
  const { data } = Grant.safeParse(answer);
  if (response.ok && data) return data;
  const reason = Denial.safeParse(answer).data?.error ?? 'no token';
  throw new Error(`--kafka-token-url answered ${response.status} with ${reason}`);
}

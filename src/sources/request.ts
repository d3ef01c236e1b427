import type { ZodType } from 'zod';
import { describeIssues, InputError } from '../messages/errors.ts';
import { RequestFailure } from '../messages/request-failure.ts';
import { retry } from '../retry.ts';
import type { RateLimit } from './rate-limit.ts';

/** One service as its sources call it. */
export interface Service {
  /** Every request goes to this address, whatever an answer links to. */
  url: string;
  limit?: RateLimit;
  /** The headers that carry a secret or a token. After a 401 it is asked once more, to `renew` the token. */
  credentials?(renew: boolean, signal: AbortSignal): Promise<Record<string, string>>;
  /** What a person should do about a status. A 403 that has no advice is taken for a rate limit. */
  advice: Record<number, string>;
}

export interface Request {
  path: string;
  query?: Record<string, string | undefined>;
  form?: Record<string, string>;
  attempts?: number;
}

const BACKOFF = { firstWaitMs: 500, longestWaitMs: 8000 };
const ATTEMPTS = 6;
/** A longer wait ends the poll, and delays the next. */
const LONGEST_WAIT_MS = 600_000;
const TIMEOUT_MS = 60_000;
const MAX_ANSWER_BYTES = 32 * 2 ** 20;

/** Tries again through rate limits and short outages. */
export async function request<Answer>(
  service: Service,
  asked: Request,
  schema: ZodType<Answer>,
  signal: AbortSignal,
): Promise<Answer> {
  const isPassing = ({ status }: RequestFailure) =>
    status === undefined || status >= 500 || ([403, 408, 429].includes(status) && !service.advice[status]);
  const answer = await retry(
    () =>
      send(service, asked, false, signal).catch((error) => {
        if (error.status !== 401 || !service.credentials) throw error;
        return send(service, asked, true, signal);
      }),
    {
      ...BACKOFF,
      signal,
      curable: (error, failures) =>
        error instanceof RequestFailure &&
        isPassing(error) &&
        failures < (asked.attempts ?? ATTEMPTS) &&
        error.retryAfterMs <= LONGEST_WAIT_MS,
    },
  );
  const { data, error } = schema.safeParse(answer);
  if (error) throw new InputError(`the service's answer is not as documented: ${describeIssues(error)}`);
  return data;
}

async function send(
  service: Service,
  { path, query = {}, form }: Request,
  renew: boolean,
  signal: AbortSignal,
) {
  const url = new URL(service.url.replace(/\/+$/, '') + path);
  for (const [name, value] of Object.entries(query))
    if (value !== undefined) url.searchParams.set(name, value);
  await service.limit?.wait(signal);
  const headers = await service.credentials?.(renew, signal);
  const unanswered = (error: Error): never => {
    const { code = error.name } = (error.cause ?? {}) as { code?: string };
    throw new RequestFailure(
      `${url.origin} gave no usable answer (${code}). Check the network, and its url.`,
    );
  };
  const response = await fetch(url, {
    headers,
    ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    redirect: headers || form ? 'manual' : 'follow',
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch(unanswered);
  if (response.ok) return jsonOf(response).catch(unanswered);

  await response.body?.cancel();
  const { status } = response;
  const advice =
    status < 400
      ? 'A secret follows no redirect; give the final address as its url.'
      : service.advice[status];
  throw new RequestFailure(`${url.origin} answered ${status}. ${advice ?? 'Try again later.'}`, response);
}

async function jsonOf({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) throw new Error('too long', { cause: { code: 'over 32 MiB' } });
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

/** Credentials from a token that is made when first needed, and again shortly before it expires. */
export function bearer(
  makeToken: (signal: AbortSignal) => Promise<{ token: string; lastsSeconds: number }>,
): Service['credentials'] {
  let current = { token: '', until: 0 };
  return async (renew, signal) => {
    if (renew || Date.now() >= current.until) {
      const asked = Date.now();
      const { token, lastsSeconds } = await makeToken(signal);
      current = { token, until: asked + 0.9 * lastsSeconds * 1000 };
    }
    return { authorization: `Bearer ${current.token}` };
  };
}

import { createHmac } from 'node:crypto';
import { RequestFailure } from '../messages/request-failure.ts';

const TIMEOUT_MS = 10_000;
const BASE64_SECRET = 'whsec_';

/** One attempt. Anything but a 2xx answer in time is a `RequestFailure`, a redirect too. */
export async function post(url: string, id: string, body: string, secret?: string): Promise<void> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const headers = webhookHeaders(id, body, Date.now(), secret);
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal }).catch(
    (error) => {
      throw new RequestFailure(signal.aborted ? 'no answer in time' : (error.cause?.code ?? 'no connection'));
    },
  );
  await response.body?.cancel().catch(() => {});
  if (!response.ok) throw new RequestFailure(`status ${response.status}`, response);
}

/** The headers of the Standard Webhooks specification. The signature covers the id, the time and the body. */
function webhookHeaders(id: string, body: string, now: number, secret?: string): Record<string, string> {
  const timestamp = String(Math.floor(now / 1000));
  const headers = { 'content-type': 'application/json', 'webhook-id': id, 'webhook-timestamp': timestamp };
  if (!secret) return headers;
  const key = secret.startsWith(BASE64_SECRET)
    ? Buffer.from(secret.slice(BASE64_SECRET.length), 'base64')
    : secret;
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return { ...headers, 'webhook-signature': `v1,${signature}` };
}

import { createHmac } from 'node:crypto';
import type { Alert } from '../messages/alert.ts';
import { evidenceOf, headlineOf } from '../messages/describe-alert.ts';

export interface WebhookOptions {
  urls: string[];
  secret?: string;
  format: 'json' | 'slack';
}

const TIMEOUT_MS = 10_000;
/** Slack allows a section 3,000 characters, and escaping can make five of one. */
const MAX_SLACK_CHARACTERS = 590;
const BASE64_SECRET = 'whsec_';

/** One attempt. It resolves to nothing when the receiver answers 2xx; a redirect is a failure. */
export async function post(
  url: string,
  id: string,
  alert: Alert,
  { format, secret }: WebhookOptions,
  stopping: AbortSignal,
): Promise<{ cause: string; retryAfterMs: number } | undefined> {
  const body = JSON.stringify(format === 'slack' ? slackBody(alert) : alert);
  const late = new AbortController();
  const timeout = setTimeout(() => late.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: webhookHeaders(id, body, Date.now(), secret),
      body,
      redirect: 'manual',
      signal: AbortSignal.any([stopping, late.signal]),
    });
    await response.body?.cancel();
    if (response.ok) return undefined;
    return {
      cause: `status ${response.status}`,
      retryAfterMs: Number(response.headers.get('retry-after')) * 1000 || 0,
    };
  } catch (error) {
    // An error's message can repeat the address, so only its code is told.
    const code = (error as { cause?: { code?: string } }).cause?.code;
    return { cause: late.signal.aborted ? 'no answer in time' : (code ?? 'no connection'), retryAfterMs: 0 };
  } finally {
    clearTimeout(timeout);
  }
}

/** A message for Slack's incoming webhooks. Plain text only, so that a review cannot link, format or ping. */
function slackBody(alert: Alert): object {
  const headline = `[${alert.status}] ${alert.productId}: ${headlineOf(alert)}`;
  const lines = [headline, evidenceOf(alert), ...alert.quotes.map(({ text }) => `“${text}”`)];
  return {
    text: slackText(headline),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: lines.map((line) => ({
      type: 'section',
      text: { type: 'plain_text', text: slackText(line), emoji: false },
    })),
  };
}

function slackText(text: string): string {
  const cut = text.length > MAX_SLACK_CHARACTERS ? `${text.slice(0, MAX_SLACK_CHARACTERS)}…` : text;
  return cut.toWellFormed().replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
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

import { readFileSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { post } from '../../src/delivery/request.ts';
import { receiver } from '../trends/receiver.ts';

const [, example] = /from 'standardwebhooks';([^`]+)/.exec(readFileSync('docs/monitoring.md', 'utf8'));
const verify = new Function('Webhook', 'process', 'rawBody', 'request', `${example} return alert;`);

test.each(['whsec_c2VjcmV0LWZvci10ZXN0cw==', 'any wörds will do'])(
  "the manual's example verifies a request signed with %s",
  async (secret) => {
    const { url, requests } = await receiver();
    await post(url, 'id', '{"type":"alert"}', secret);
    const env = { ASPECTRANK_WEBHOOK_SECRET: secret };
    expect(verify(Webhook, { env }, requests[0].body, requests[0])).toEqual({ type: 'alert' });
  },
);

import type { Alert } from '../messages/alert.ts';
import { evidenceOf, headlineOf } from '../messages/describe-alert.ts';

/** Slack allows a section 3,000 characters, and escaping can make five of one. */
const MAX_SLACK_CHARACTERS = 590;

/** A message for Slack's incoming webhooks. Plain text only, so that a review cannot link, format or ping. */
export function slackBody(alert: Alert): object {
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

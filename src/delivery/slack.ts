import type { Alert } from '../messages/alert.ts';
import { factsOf, headlineOf, statusOf } from '../messages/describe-alert.ts';

/** Slack allows a section 3,000 characters, and escaping can make five of one. */
const MAX_SLACK_CHARACTERS = 590;

/** `dashboard` is the address at which people open the dashboard, if it is known. */
export function slackAlert(alert: Alert, dashboard?: string): object {
  const { productId: product, productName = product, id, status, quotes } = alert;
  const isRetracted = status === 'retracted';
  const page = isRetracted ? pageOf('alerts', { product }) : pageOf('reviews', { product, alert: id });
  return slackBody(
    [
      `[${statusOf(alert)}] ${productName}: ${headlineOf(alert)}`,
      factsOf(alert).join(' '),
      ...quotes.map(({ text }) => `“${text}”`),
    ],
    dashboard
      ? {
          url: new URL(page, dashboard.replace(/\/?$/, '/')).href,
          label: isRetracted ? 'See its alerts' : 'See the reviews',
        }
      : undefined,
  );
}

/** The query's escaping leaves nothing that could end a link in Slack's markup. */
function pageOf(view: string, params: Record<string, string>): string {
  return `#/${view}?${new URLSearchParams(params)}`;
}

/** A message for Slack's incoming webhooks. All but the link is plain text, so a review cannot link, format or ping. */
function slackBody(lines: string[], link?: { url: string; label: string }): object {
  const texts: object[] = lines.map((line) => ({
    type: 'plain_text',
    text: escaped(cut(line)),
    emoji: false,
  }));
  if (link) texts.push({ type: 'mrkdwn', text: `<${escaped(link.url)}|${link.label}>`, verbatim: true });
  return {
    text: escaped(cut(lines[0])),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: texts.map((text) => ({ type: 'section', text })),
  };
}

function cut(text: string): string {
  return (
    text.length > MAX_SLACK_CHARACTERS ? `${text.slice(0, MAX_SLACK_CHARACTERS)}…` : text
  ).toWellFormed();
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

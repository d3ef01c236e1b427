import type { Alert } from '../messages/alert.ts';
import { factsOf, headlineOf, statusOf } from '../messages/describe-alert.ts';
import { leadOf, sectionsOf, titleOf } from '../messages/describe-digest.ts';
import type { Digest } from '../messages/digest.ts';
import { isSilence } from '../messages/silence.ts';
import { withoutTags } from '../messages/tags.ts';

/** Slack allows a section 3,000 characters, and escaping can make five of one. */
const MAX_SLACK_CHARACTERS = 590;
/** Of each of a digest's sections, since Slack allows a message 50 blocks. */
const MOST_ITEMS = 5;

export function slackAlert(alert: Alert, dashboard?: string): object {
  const { productId: product, productName = product, id, status, quotes } = alert;
  const lines: [string, ...string[]] = [
    `[${statusOf(alert)}] ${productName}: ${headlineOf(alert)}`,
    factsOf(alert).join(' '),
    ...quotes.map(({ text }) => `“${withoutTags(text)}”`),
  ];
  return slackBody(
    lines,
    status === 'retracted' || isSilence(alert)
      ? linkTo(dashboard, 'alerts', { product }, 'See its alerts')
      : linkTo(dashboard, 'reviews', { product, alert: id }, 'See the reviews'),
  );
}

export function slackDigest(digest: Digest, dashboard?: string): object {
  const { productId: product, period, from, to } = digest;
  const sections = sectionsOf(digest).flatMap(({ heading, items }) => [
    { heading },
    ...items
      .slice(0, MOST_ITEMS)
      .map(({ text, quote }) => (quote ? `${text}\n“${withoutTags(quote)}”` : text)),
  ]);
  return slackBody(
    [titleOf(digest), leadOf(digest), ...sections],
    linkTo(dashboard, 'overview', { product, from, to }, `See the ${period}`),
  );
}

/** The query's escaping leaves nothing that could end a link in Slack's markup. */
function linkTo(dashboard: string | undefined, view: string, params: Record<string, string>, label: string) {
  if (dashboard === undefined) return undefined;
  const { href } = new URL(`#/${view}?${new URLSearchParams(params)}`, dashboard.replace(/\/?$/, '/'));
  return `<${escaped(href)}|${label}>`;
}

/** A message for Slack's incoming webhooks. Its lines are plain text, so that a review cannot link, format or ping. */
function slackBody(lines: [string, ...(string | { heading: string })[]], link?: string): object {
  const markup = (text: string) => ({ type: 'mrkdwn', text, verbatim: true });
  const texts = lines.map((line) =>
    typeof line === 'string'
      ? { type: 'plain_text', text: escaped(cut(line)), emoji: false }
      : markup(`*${line.heading}*`),
  );
  return {
    text: escaped(cut(lines[0])),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [...texts, ...(link ? [markup(link)] : [])].map((text) => ({ type: 'section', text })),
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

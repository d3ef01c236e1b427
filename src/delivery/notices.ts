import type { Alert } from '../messages/alert.ts';
import type { DigestRequest } from '../messages/digest.ts';
import { NotFoundError, UnavailableError } from '../messages/errors.ts';
import { RequestFailure } from '../messages/request-failure.ts';
import { digestOf } from '../queries/digest.ts';
import type { Queries } from '../queries/queries.ts';
import * as layout from '../store/layout.ts';
import type { Tables } from '../store/store.ts';
import { slackAlert, slackDigest } from './slack.ts';

/** A digest as it waits. It is written when it is sent. */
export type DueDigest = Required<DigestRequest> & { type: 'digest'; productId: string };

/** What is queued for webhooks. */
export type Notice = Alert | DueDigest;

/** What a body is made from, and how. */
export interface Sender {
  tables: Tables;
  queries?: Queries;
  isSlack: boolean;
  /** The address at which people open the dashboard, if it is known. */
  dashboard?: string;
}

export function isNotice(message: { type: string }): message is Notice {
  return message.type === 'alert' || message.type === 'digest';
}

/** Notices of one subject reach an address in order. */
export function subjectOf(notice: Notice): string {
  return notice.type === 'alert' ? notice.id : notice.productId;
}

/** A notice as it is sent, unless nothing is left to send. */
export function bodyOf(notice: Notice, sender: Sender): Promise<object | undefined> {
  return notice.type === 'alert' ? alertBody(notice, sender) : digestBody(notice, sender);
}

/** An alert waits without reviewers' words, and is sent with those that it has by then. */
async function alertBody(queued: Alert, { tables, isSlack, dashboard }: Sender) {
  const current = await layout.alerts.get(tables, queued.productId);
  const { quotes = [], theme } = current?.find(({ id }) => id === queued.id) ?? {};
  const alert = { ...queued, quotes, theme };
  return isSlack ? slackAlert(alert, dashboard) : alert;
}

async function digestBody(due: DueDigest, { queries, isSlack, dashboard }: Sender) {
  try {
    const digest = queries && (await digestOf(queries, due.productId, due));
    return digest && isSlack ? slackDigest(digest, dashboard) : digest;
  } catch (error) {
    if (error instanceof NotFoundError) return undefined;
    throw error instanceof UnavailableError ? new RequestFailure('its product cannot be read yet') : error;
  }
}

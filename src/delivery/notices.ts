import { type Alert, withoutWords } from '../messages/alert.ts';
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

/** What is queued for webhooks. Each type has its entry in `KINDS`. */
export type Notice = Alert | DueDigest;

/** What a body is made from, and how. */
export interface Sender {
  tables: Tables;
  queries?: Queries;
  isSlack: boolean;
  /** The address at which people open the dashboard, if it is known. */
  dashboard?: string;
}

export interface Kind<Message> {
  /** Notices of one subject reach an address in order. */
  subject(notice: Message): string;
  /** As it waits in the queue: without reviewers' words, which may be deleted meanwhile. */
  withoutWords(notice: Message): Message;
  /** As it is sent, unless nothing is left to send. */
  body(notice: Message, sender: Sender): Promise<object | undefined>;
}

const KINDS: { [Type in Notice['type']]: Kind<Extract<Notice, { type: Type }>> } = {
  alert: {
    subject: ({ id }) => id,
    withoutWords,
    async body(queued, { tables, isSlack, dashboard }) {
      const current = await layout.alerts.get(tables, queued.productId);
      const { quotes = [], theme } = current?.find(({ id }) => id === queued.id) ?? {};
      const alert = { ...queued, quotes, theme };
      return isSlack ? slackAlert(alert, dashboard) : alert;
    },
  },
  digest: {
    subject: ({ productId }) => productId,
    withoutWords: (due) => due,
    async body(due, { queries, isSlack, dashboard }) {
      try {
        const digest = queries && (await digestOf(queries, due.productId, due));
        return digest && isSlack ? slackDigest(digest, dashboard) : digest;
      } catch (error) {
        if (error instanceof NotFoundError) return undefined;
        throw error instanceof UnavailableError
          ? new RequestFailure('its product cannot be read yet')
          : error;
      }
    },
  },
};

export function isNotice(message: { type: string }): message is Notice {
  return Object.hasOwn(KINDS, message.type);
}

export function kindOf({ type }: Notice): Kind<Notice> {
  return KINDS[type];
}

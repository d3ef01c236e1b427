import { type Alert, withoutWords } from '../messages/alert.ts';
import * as layout from '../store/layout.ts';
import type { Tables } from '../store/store.ts';
import { slackAlert } from './slack.ts';

/** The messages that are sent to webhooks. Each type has its entry in `KINDS`. */
export type Notice = Alert;

export interface Kind<Message> {
  /** Notices of one subject reach an address in order. */
  subject(notice: Message): string;
  /** As it waits in the queue: without reviewers' words, which may be deleted meanwhile. */
  withoutQuotes(notice: Message): Message;
  /** As it is sent. */
  withQuotes(notice: Message, tables: Tables): Promise<Message>;
  slack(notice: Message, dashboard?: string): object;
}

const KINDS: { [Type in Notice['type']]: Kind<Extract<Notice, { type: Type }>> } = {
  alert: {
    subject: ({ id }) => id,
    withoutQuotes: withoutWords,
    async withQuotes(alert, tables) {
      const current = await layout.alerts.get(tables, alert.productId);
      const { quotes = [], theme } = current?.find(({ id }) => id === alert.id) ?? {};
      return { ...alert, quotes, theme };
    },
    slack: slackAlert,
  },
};

export function isNotice(message: { type: string }): message is Notice {
  return Object.hasOwn(KINDS, message.type);
}

export function kindOf({ type }: Notice): Kind<Notice> {
  return KINDS[type];
}

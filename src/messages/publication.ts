import { z } from 'zod';
import { Alert } from './alert.ts';
import { parseJson } from './json.ts';
import { Ranking } from './ranking.ts';
import { Summary } from './summary.ts';
import { Themes } from './themes.ts';
import { Trend } from './trend.ts';

export const PUBLICATION_TYPES = ['ranking', 'themes', 'summary', 'trend', 'alert'] as const;

/** What the ranker publishes and subscribers receive. */
export const Publication = z.discriminatedUnion('type', [Ranking, Themes, Summary, Trend, Alert]);
export type Publication = z.infer<typeof Publication>;

/** A message's figures, before the ranker says whose they are and which version. */
export type Figures<Message> = Omit<Message, 'type' | 'productId' | 'version'>;

/** Messages with one key are states of one thing, so the latest replaces the others. */
export function keyOf(message: Publication): string {
  const detail =
    message.type === 'trend' ? message.period + message.start : message.type === 'alert' ? message.id : '';
  return `${message.type} ${detail} ${message.productId}`;
}

const serialised = new WeakMap<Publication, string>();

/** The store, the topics and the events all want a message as JSON, so it is serialised once. */
export function serialise(message: Publication): string {
  const json = serialised.get(message) ?? JSON.stringify(message);
  serialised.set(message, json);
  return json;
}

/** A publication from a topic, where anyone may have written. Its JSON is kept for passing it on. */
export function parsePublication(json: string): Publication | undefined {
  const { data } = Publication.safeParse(parseJson(json).value);
  // An event's data must stay on one line.
  if (data && !json.includes('\n') && !json.includes('\r')) serialised.set(data, json);
  return data;
}

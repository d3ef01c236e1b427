/** The state topic: what a rebuild needs, and can find neither in the opinions nor in what was published. */
import { z } from 'zod';
import { type Alert, withoutWords } from '../../messages/alert.ts';
import * as layout from '../../store/layout.ts';
import { LOGGED_TABLES } from '../../store/logged.ts';
import type { Tables, Write } from '../../store/store.ts';
import type { Connections } from './connections.ts';
import type { Outgoing } from './kafka/sender.ts';
import { jsonOf } from './records.ts';
import type { Topics } from './topics.ts';

/** The alerts topic forgets an incident that stays open for long. These rows are on the state topic alone. */
export const OPEN_ALERTS = 'open-alerts';

const Key = z.tuple([z.string(), z.string()]);

export const isLogged = ([table]: Write) => LOGGED_TABLES.has(table);

export function openAlertRow(alert: Alert): Write {
  const value = alert.status === 'open' ? JSON.stringify(withoutWords(alert)) : undefined;
  return [OPEN_ALERTS, JSON.stringify([alert.productId, alert.id]), value];
}

export function stateRecords(topics: Topics, partition: number, rows: readonly Write[]): Outgoing[] {
  return rows.map(([table, key, value]) => ({
    topic: topics.name('state'),
    partition,
    key: JSON.stringify([table, key]),
    value: value?.toString() ?? null,
  }));
}

/** The last write of each row. */
export async function readState({ topics, reader }: Connections, partition: number): Promise<Write[]> {
  const rows = new Map<string, Write>();
  for await (const messages of reader.retained({ topic: topics.name('state'), partition })) {
    for (const { key, value } of messages) {
      const { data } = Key.safeParse(jsonOf(key));
      if (data) rows.set(String(key), [...data, value?.toString()]);
    }
  }
  return [...rows.values()];
}

/** All that the topic should hold, going by the store. */
export async function stateIn(tables: Tables): Promise<Write[]> {
  const rows: Write[] = [];
  for (const table of LOGGED_TABLES) {
    for await (const page of tables.scan(table)) rows.push(...page.map((row): Write => [table, ...row]));
  }
  for await (const page of layout.alerts.pages(tables)) {
    const open = page.flat().filter(({ status, announcedAt }) => status === 'open' && announcedAt);
    rows.push(...open.map(openAlertRow));
  }
  return rows;
}

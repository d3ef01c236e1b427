import * as layout from '../store/layout.ts';
import { REBUILDING, type Tables, type Write } from '../store/store.ts';
import type { PendingRefreshes } from './pending-refreshes.ts';
import type { Partition } from './ports.ts';
import type { RankerSettings } from './settings.ts';
import { ALL_PRODUCTS } from './stored-taxonomy.ts';
import { fileRules, type Taxonomies } from './taxonomies.ts';

/** The writes with which a ranker starts on a partition: what a recovery or new settings call for. */
export async function takeOver(
  { tables, recovery }: Pick<Partition, 'tables' | 'recovery'>,
  settings: RankerSettings,
  pending: PendingRefreshes,
  now: number,
): Promise<Write[]> {
  await pending.load(tables, now);
  const writes: Write[] = [];

  const fingerprint = JSON.stringify([layout.STORE_FORMAT, settings]);
  if ((await layout.settings.get(tables, 'ranker')) !== fingerprint) {
    writes.push(layout.settings.put('ranker', fingerprint));
    await requestRefreshes(tables, [ALL_PRODUCTS], pending, now, writes);
  }

  // Subscribers have seen versions, alerts and themes that the store has lost.
  const published = [...(recovery?.versions ?? [])];
  const heads = await Promise.all(published.map(([productId]) => layout.heads.get(tables, productId)));
  published.forEach(([productId, version], index) => {
    if (version <= (heads[index]?.version ?? 0)) return;
    writes.push(layout.heads.put(productId, { productId, version, writer: REBUILDING }));
    writes.push(...pending.add(productId, undefined, now));
  });
  for (const [productId, sent] of recovery?.alerts ?? []) {
    writes.push(layout.alerts.put(productId, sent), ...pending.add(productId, undefined, now));
  }
  for (const [productId, catalogue] of recovery?.catalogues ?? []) {
    writes.push(layout.catalogues.put(productId, catalogue), ...pending.add(productId, undefined, now));
  }
  return writes;
}

/** The writes that changes to the taxonomies call for, since the last that the partition followed. */
export async function followEdits(
  tables: Tables,
  settings: RankerSettings,
  taxonomies: Taxonomies,
  pending: PendingRefreshes,
  now: number,
): Promise<Write[]> {
  const { ruleLayers, FILE_RULES } = layout;
  const writes: Write[] = [];
  const edited: string[] = [];
  const file = fileRules(settings.file, taxonomies);
  if (file?.id !== (await ruleLayers.get(tables, FILE_RULES))?.id) {
    writes.push(file ? ruleLayers.put(FILE_RULES, file) : ruleLayers.remove(FILE_RULES));
    edited.push(ALL_PRODUCTS);
  }
  const followed = Number((await layout.settings.get(tables, 'taxonomy')) ?? 0);
  if (followed !== taxonomies.position)
    writes.push(layout.settings.put('taxonomy', String(taxonomies.position)));
  // A log that is shorter than what was followed is a new one.
  const isNewLog = followed > taxonomies.position;
  if (isNewLog) edited.push(ALL_PRODUCTS);
  for (const [scope, { position, rules }] of taxonomies.scopes) {
    if (position <= followed && !isNewLog) continue;
    writes.push(ruleLayers.put(layout.storedRulesKey(scope), rules));
    edited.push(scope);
  }
  for (const [productId, { position }] of taxonomies.marks) if (position > followed) edited.push(productId);
  if (edited.length > 0) await requestRefreshes(tables, edited, pending, now, writes);
  return writes;
}

async function requestRefreshes(
  tables: Tables,
  scopes: string[],
  pending: PendingRefreshes,
  now: number,
  writes: Write[],
) {
  const pages = scopes.includes(ALL_PRODUCTS)
    ? layout.cards.pages(tables)
    : [await layout.cards.getMany(tables, scopes)];
  for await (const cards of pages) {
    for (const card of cards) if (card) writes.push(...pending.addEdit(card.productId, now));
  }
}

import * as layout from '../store/layout.ts';
import type { Write } from '../store/store.ts';
import type { Debts } from './debts.ts';
import type { Partition } from './ports.ts';
import type { RankerSettings } from './settings.ts';

/** The writes with which a ranker starts on a partition: what a recovery or new settings call for. */
export async function takeOver(
  { tables, recovery }: Pick<Partition, 'tables' | 'recovery'>,
  settings: RankerSettings,
  debts: Debts,
  now: number,
): Promise<Write[]> {
  await debts.load(tables, now);
  const writes: Write[] = [];

  const fingerprint = JSON.stringify(settings);
  if ((await layout.settings.get(tables, 'ranker')) !== fingerprint) {
    writes.push(layout.settings.put('ranker', fingerprint));
    for await (const cards of layout.cards.pages(tables)) {
      for (const { productId } of cards) writes.push(...debts.incur(productId, undefined, now));
    }
  }

  // Subscribers have seen versions and alerts that the store has forgotten.
  const published = [...(recovery?.versions ?? [])];
  const heads = await Promise.all(published.map(([productId]) => layout.heads.get(tables, productId)));
  published.forEach(([productId, version], index) => {
    if (version <= (heads[index]?.version ?? 0)) return;
    writes.push(layout.heads.put(productId, { productId, version, writer: '' }));
    writes.push(...debts.incur(productId, undefined, now));
  });
  for (const [productId, sent] of recovery?.alerts ?? []) {
    writes.push(layout.alerts.put(productId, sent), ...debts.incur(productId, undefined, now));
  }
  return writes;
}

import { type Opinions, reviewOf } from '../messages/opinions.ts';
import { cards, pendingRefreshes, reviewsOf } from '../store/layout.ts';
import type { Tables } from '../store/store.ts';
import type { Entry, Runtime } from './ports.ts';

/** Submits every stored review again under its own stamp, for the current analyzer. Gives their number. */
export async function reprocess(runtime: Pick<Runtime, 'store' | 'submit'>): Promise<number> {
  let count = 0;
  for (const tables of runtime.store.partitions) {
    for (const productId of await productIds(tables)) {
      for await (const entries of entriesOf(tables, productId, () => true)) {
        await runtime.submit(entries);
        count += entries.length;
      }
    }
  }
  return count;
}

/** A product's stored versions as they were submitted, a page at a time. */
export async function* entriesOf(
  tables: Tables,
  productId: string,
  isWanted: (opinions: Opinions) => boolean,
): AsyncIterable<Entry[]> {
  for await (const page of reviewsOf(productId).pages(tables)) {
    const entries = page
      .flatMap(({ versions }) => versions)
      .flatMap((change): Entry[] =>
        change.type === 'opinions' && isWanted(change)
          ? [{ submission: reviewOf(change), stamp: change.stamp }]
          : [],
      );
    if (entries.length > 0) yield entries;
  }
}

/** A product has a card, or waits for its first refresh. Read in this order, one that gets its card meanwhile is not missed. */
async function productIds(tables: Tables): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const table of [pendingRefreshes, cards]) {
    for await (const page of table.pages(tables)) for (const { productId } of page) ids.add(productId);
  }
  return ids;
}

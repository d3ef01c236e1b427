import { type Opinions, reviewOf } from '../messages/opinions.ts';
import { cards, owed, reviewsOf, settings } from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import type { Entry, Runtime } from './ports.ts';

/** Submits every stored review again under its own stamp, for the current analyzer. Gives their number. */
export async function reprocess(runtime: Pick<Runtime, 'store' | 'submit'>): Promise<number> {
  let count = 0;
  for (const tables of runtime.store.partitions) {
    for await (const entries of entriesOf(tables, () => true)) {
      await runtime.submit(entries);
      count += entries.length;
    }
  }
  return count;
}

/**
 * Submits again a partition's reviews that were stored before languages were detected, with a step for each
 * page of them. It notes that this is done, so that a later owner of the partition need not look.
 */
export async function* readOlderReviews(
  runtime: Pick<Runtime, 'submit'>,
  { tables, commit }: { tables: Tables; commit(writes: Write[]): Promise<void> },
): AsyncIterable<void> {
  if (await settings.get(tables, 'languages')) return;
  const isOlder = ({ language, foreign, sentences }: Opinions) =>
    !language && (foreign || sentences.length > 0);
  for await (const entries of entriesOf(tables, isOlder)) yield await runtime.submit(entries);
  await commit([settings.put('languages', 'detected')]);
}

async function* entriesOf(tables: Tables, isWanted: (opinions: Opinions) => boolean): AsyncIterable<Entry[]> {
  for (const productId of await productIds(tables)) {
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
}

/** A product has a card, or is still owed its first; in this order of reading, none slips between the two. */
async function productIds(tables: Tables): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const table of [owed, cards]) {
    for await (const page of table.pages(tables)) for (const { productId } of page) ids.add(productId);
  }
  return ids;
}

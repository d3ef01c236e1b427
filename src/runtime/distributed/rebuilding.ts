import { LRUCache } from 'lru-cache';
import * as layout from '../../store/layout.ts';
import { REBUILDING, type Tables } from '../../store/store.ts';
import type { Connections } from './connections.ts';
import { serialOf } from './records.ts';
import { CONTROL } from './redis/claim.ts';

const FRESH_MS = 1000;

/** Tells whether Redis may lack a product only because it was emptied or rolled back. It needs no ranker. */
export function rebuildCheck({ topics, reader }: Connections, partitions: readonly Tables[]) {
  const serials = new LRUCache<number, number>({
    max: partitions.length,
    ttl: FRESH_MS,
    async fetchMethod(partition) {
      const last = await reader.last({ topic: topics.name('rankings'), partition });
      return last ? serialOf(last) : 0;
    },
  });
  // The order of these reads matters: a rebuild that ends between two of them must not look like an absence.
  return async (productId: string): Promise<boolean> => {
    const { partition } = topics.placeOf('opinions', productId);
    const tables = partitions[partition];
    // A serial that is a moment old still shows an emptied Redis, unless it is from before the first ranking.
    const published = await serials.forceFetch(partition, { forceRefresh: serials.peek(partition) === 0 });
    const [stored = 0] = await tables.get(CONTROL, ['published']);
    if (Number(stored) < published) return true;
    const head = await layout.heads.get(tables, productId);
    return head?.writer === REBUILDING || (await layout.cards.get(tables, productId)) !== undefined;
  };
}

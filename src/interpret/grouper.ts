import { LRUCache } from 'lru-cache';
import { Grouper } from '../language/grouping/grouper.ts';
import { loadTable } from '../language/grouping/table.ts';

let shipped: Grouper | undefined;

/** The shipped grouping, which all products of a process share. It is read on first use. */
export function shippedGrouper(): Grouper {
  shipped ??= new Grouper(loadTable());
  return shipped;
}

const keys = new LRUCache<string, string>({
  max: 50_000,
  memoMethod: (term) => shippedGrouper().table.keyOf(term),
});

/** One key for "track pads", "track-pad" and "trackpad". */
export const keyOf = (term: string) => keys.memo(term);

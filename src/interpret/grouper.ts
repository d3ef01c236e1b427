import { Grouper } from '../language/grouping/grouper.ts';
import { loadTable } from '../language/grouping/table.ts';
import { remembering } from '../language/remembering.ts';

let shipped: Grouper | undefined;

/** The shipped grouping, which all products of a process share. It is read on first use. */
export function shippedGrouper(): Grouper {
  shipped ??= new Grouper(loadTable());
  return shipped;
}

/** One key for "track pads", "track-pad" and "trackpad". */
export const keyOf = remembering((term) => shippedGrouper().table.keyOf(term));

import type { Stored } from './stored.ts';

/** Named maps from key to value. Each lives in one partition, with the products that it is about. */
export interface Tables {
  get(table: string, keys: readonly string[]): Promise<(Stored | undefined)[]>;
  /** Every entry, a page at a time, in no order. One written during the scan may be missed or come twice. */
  scan(table: string): AsyncIterable<[key: string, value: Stored][]>;
}

/** The writer of a head whose version subscribers have seen, and that the store has lost and not yet made again. */
export const REBUILDING = '';

/** The read side's view of a runtime's state. */
export interface Store {
  partitions: readonly Tables[];
  partitionOf(productId: string): Tables;
  /** For a store that is a cache: whether a product that it lacks may be on its way back. */
  isRebuilding?(productId: string): Promise<boolean>;
}

/** Without a value, the key is removed. */
export type Write = readonly [table: string, key: string, value?: Stored];

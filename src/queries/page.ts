import type { Page } from '../messages/api.ts';

export interface Paging {
  offset?: number;
  limit?: number;
}

/** Without a limit, everything from the offset on. */
export function pageOf<Item>(all: readonly Item[], { offset = 0, limit = Infinity }: Paging): Page<Item> {
  const end = offset + limit;
  return { items: all.slice(offset, end), total: all.length, next: end < all.length ? end : null };
}

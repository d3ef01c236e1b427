import type { Tables } from '../../../store/store.ts';
import { type Stored, storedOf } from '../../../store/stored.ts';
import type { StoreRedis } from './connect.ts';

/** Many scans may start at once, and most tables are small. */
const FIRST_PAGE = 32;
const SCAN_PAGE = 500;

/** Runs one command: as it is for a reader, or again and again for a ranker. */
export type Attempt = <Result>(command: (redis: StoreRedis) => Promise<Result>) => Promise<Result>;

/** The braces are a hash tag: all keys of one partition would share a slot. */
export function keyOf(prefix: string, partition: number, table: string): string {
  return `{${prefix}:${partition}}:${table}`;
}

/** The reads of one tick, which are many and small, share a write to the socket. */
function corked(redis: StoreRedis): StoreRedis {
  const { stream } = redis;
  if (!stream.writableCorked) {
    stream.cork();
    process.nextTick(() => stream.uncork());
  }
  return redis;
}

/** Each table is one hash. */
export function redisTables(prefix: string, partition: number, attempt: Attempt): Tables {
  return {
    async get(table, keys) {
      if (keys.length === 0) return [];
      const key = keyOf(prefix, partition, table);
      const values = await attempt((redis) => corked(redis).callBuffer('HMGET', [key, ...keys]));
      return (values as (Buffer | null)[]).map((bytes) => (bytes ? storedOf(bytes) : undefined));
    },

    async *scan(table) {
      const key = keyOf(prefix, partition, table);
      let cursor = '0';
      do {
        const count = cursor === '0' ? FIRST_PAGE : SCAN_PAGE;
        const [next, flat] = await attempt((redis) => corked(redis).hscanBuffer(key, cursor, 'COUNT', count));
        cursor = next.toString();
        const page: [string, Stored][] = [];
        for (let at = 0; at < flat.length; at += 2) page.push([flat[at].toString(), storedOf(flat[at + 1])]);
        if (page.length > 0) yield page;
      } while (cursor !== '0');
    },
  };
}

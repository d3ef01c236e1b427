import type { Database } from 'lmdb';
import { Subject } from 'rxjs';
import type { TaxonomyLog } from '../../pipeline/ports.ts';
import type { Folder } from './folder.ts';

/** The edits by their number, from 0. */
export function taxonomyLog({ root }: Folder): TaxonomyLog {
  const edits: Database<string, number> = root.openDB({ name: 'taxonomy', encoding: 'string' });
  const appended = new Subject<void>();
  let count = edits.getKeysCount();
  return {
    async append(json) {
      await edits.put(count++, json);
      appended.next();
    },
    read: async (start) =>
      Array.from(edits.getRange({ start }), ({ key, value }) => ({ json: value, next: key + 1 })),
    appended,
  };
}

import { Subject } from 'rxjs';
import type { EditLog } from '../../pipeline/ports.ts';
import type { Folder } from './folder.ts';

/** The edits by their number, from 0. A write that fails leaves a gap. */
export function editLog({ database, write }: Folder, name: 'taxonomy' | 'imports'): EditLog {
  const edits = database<string, number>(name, { encoding: 'string' });
  const appended = new Subject<void>();
  let [last = -1] = edits().getKeys({ reverse: true, limit: 1 });
  return {
    async append(json) {
      await write(() => edits().put(++last, json));
      appended.next();
    },
    read: async (start) =>
      Array.from(edits().getRange({ start }), ({ key, value }) => ({ json: value, next: key + 1 })),
    appended,
  };
}

import { catchError, defer, distinctUntilChanged, EMPTY, exhaustMap, interval } from 'rxjs';
import type { EditLog } from '../../pipeline/ports.ts';
import type { Connections } from './connections.ts';
import { patiently } from './patiently.ts';

const POLL_MS = 250;

/** One partition that keeps every edit, so that an emptied Redis loses none. */
export function editLog(connections: Connections, name: 'taxonomy' | 'imports'): EditLog {
  const { topics, reader, sender } = connections;
  const place = { topic: topics.name(name), partition: 0 };
  return {
    append: (value) =>
      patiently(connections, `store the ${name}`, () => sender.send([{ ...place, key: null, value }])),
    read: (from) =>
      patiently(connections, `read the ${name}`, async () => {
        const edits = [];
        for await (const messages of reader.retained(place, { from })) {
          for (const { value, offset } of messages)
            edits.push({ json: String(value), next: Number(offset) + 1 });
        }
        return edits;
      }),
    appended: interval(POLL_MS).pipe(
      exhaustMap(() =>
        defer(async () => (await reader.offsets([place], 'end'))[0]).pipe(catchError(() => EMPTY)),
      ),
      distinctUntilChanged(),
    ),
  };
}

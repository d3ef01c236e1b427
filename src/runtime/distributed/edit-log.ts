import { catchError, defer, distinctUntilChanged, EMPTY, exhaustMap, interval } from 'rxjs';
import { causeOf, UnavailableError } from '../../messages/errors.ts';
import type { TaxonomyLog } from '../../pipeline/ports.ts';
import type { Connections } from './connections.ts';

const POLL_MS = 250;
/** Long enough for a broker's restart, and short enough for an HTTP client. */
const PATIENCE_MS = 25_000;

/** One partition that keeps every edit, and so owes nothing to Redis. */
export function editLog(
  { topics, reader, sender, outages }: Connections,
  name: 'taxonomy' | 'imports',
): TaxonomyLog {
  const place = { topic: topics.name(name), partition: 0 };
  const patiently = <Result>(task: string, attempt: () => Promise<Result>) =>
    outages.persist(task, attempt, AbortSignal.timeout(PATIENCE_MS)).catch((error) => {
      throw new UnavailableError(`Kafka does not answer: ${causeOf(error)}. Try again shortly.`);
    });
  return {
    append: (value) => patiently(`store the ${name}`, () => sender.send([{ ...place, key: null, value }])),
    read: (from) =>
      patiently(`read the ${name}`, async () => {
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

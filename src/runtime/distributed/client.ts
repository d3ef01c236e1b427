/** The commands' ways onto the topics. None needs Redis or a consumer group. */
import { concat, defer, filter, finalize, mergeMap, type Observable } from 'rxjs';
import { keyOf, type Publication } from '../../messages/publication.ts';
import { type Connections, connectKafka } from './connections.ts';
import type { Position } from './kafka/reader.ts';
import type { DistributedOptions, Log } from './options.ts';
import { followPublications, positionsAt, publicationsIn } from './subscription.ts';
import { PUBLISHED_TOPICS } from './topics.ts';

const ignore = () => {};
export const SILENT: Log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** The current state, then changes. A message that is no newer than one already given is left out. */
export function watchTopics(options: DistributedOptions): Observable<Publication> {
  return defer(() => connectKafka(options, PUBLISHED_TOPICS, SILENT)).pipe(
    mergeMap((connections) =>
      defer(() => positionsAt(connections)).pipe(
        mergeMap((ends) =>
          concat(
            currentState(connections, ends),
            followPublications(connections, async () => ends),
          ),
        ),
        filter(newerThanSeen()),
        finalize(() => void connections.close()),
      ),
    ),
  );
}

/** Compaction lags, so a topic holds earlier messages of a key too. */
async function* currentState({ reader }: Connections, ends: Position[]): AsyncIterable<Publication> {
  for (const end of ends.filter(({ offset }) => offset > 0)) {
    const latest = new Map<string, Publication>();
    const isNewer = newerThanSeen();
    for await (const messages of reader.retained(end, { to: end.offset })) {
      for (const message of publicationsIn(messages).filter(isNewer)) latest.set(keyOf(message), message);
    }
    yield* latest.values();
  }
}

function newerThanSeen(): (message: Publication) => boolean {
  const versions = new Map<string, number>();
  return (message) => {
    if (message.type === 'alert') return true;
    const key = keyOf(message);
    if (message.version <= (versions.get(key) ?? 0)) return false;
    versions.set(key, message.version);
    return true;
  };
}

import type { Logger } from 'pino';
import { ignoreElements, Observable } from 'rxjs';
import type { IntakeOptions } from '../intake/options.ts';
import { causeOf, InputError } from '../messages/errors.ts';
import type { ImportReceipt } from '../messages/imports.ts';
import { formatTime } from '../messages/incoming.ts';
import type { SourceStatus } from '../messages/source-status.ts';
import { pause, waitAfter } from '../retry.ts';
import { type Destination, keyOf, type Source } from '../sources/source.ts';
import { reviewsOf } from '../store/layout.ts';
import { sourcePositions, sourceStatuses } from '../store/sources.ts';
import type { Write } from '../store/store.ts';
import { OwnershipLost, type Partition, type Runtime } from './ports.ts';

export interface Polling {
  sources: readonly Source[];
  /** A source waits while more messages than this do. */
  maxBacklog: number;
  importFile(path: string, options: IntakeOptions): Promise<ImportReceipt>;
  logger: Logger;
}

type Owned = Pick<Partition, 'tables' | 'owns'> & { commit(writes: Write[]): Promise<void> };
type Log = Pick<Runtime, 'submit' | 'backlog'>;

/** Twice what Apple's feed lists, and few enough for one Kafka record. */
const REMEMBERED_REVIEWS = 1000;
/** A poll that failed is tried again after this long, then after twice that, and so on up to its usual interval. */
const FIRST_RETRY_MS = 30_000;
const BACKLOG_PAUSE_MS = 500;

/** A source is polled by the ranker that owns its product. So there is one poller for each, however many rankers run. */
export function pollSources(partition: Owned, log: Log, polling: Polling): Observable<never> {
  return new Observable((subscriber) => {
    const stopped = new AbortController();
    const own = polling.sources.filter(({ productId, name }) => partition.owns?.(productId ?? name) ?? true);
    const work = own.map((source) => keepPolling(source, partition, { ...polling, log }, stopped.signal));
    Promise.all([forgetOthers(own, partition), ...work]).catch((error) => {
      if (!stopped.signal.aborted) subscriber.error(error);
    });
    return () => stopped.abort();
  }).pipe(ignoreElements());
}

/** A source that has left the file leaves the list. Its positions stay, in case it returns. */
async function forgetOthers(sources: Source[], { tables, commit }: Owned): Promise<void> {
  const kept = new Set(sources.map(keyOf));
  for await (const page of sourceStatuses.pages(tables)) {
    const gone = page.map(keyOf).filter((key) => !kept.has(key));
    if (gone.length > 0) await commit(gone.map((key) => sourceStatuses.remove(key)));
  }
}

async function keepPolling(
  source: Source,
  partition: Owned,
  polling: Polling & { log: Log },
  signal: AbortSignal,
) {
  const { name, kind, productId, everyMs } = source;
  const key = keyOf(source);
  const status = (await sourceStatuses.get(partition.tables, key)) ?? {
    name,
    kind,
    productId,
    reviews: 0,
    skipped: 0,
  };
  const destination = destinationOf(key, status, partition, polling, signal);
  const report = () => partition.commit([sourceStatuses.put(key, status)]);
  await report();
  for (let failures = 0; !signal.aborted; ) {
    let waitMs = everyMs;
    const before = { ...status };
    status.skipped = 0;
    try {
      await source.poll(destination);
      failures = 0;
      status.lastSuccess = formatTime(Date.now());
      status.error = undefined;
    } catch (error) {
      if (signal.aborted || error instanceof OwnershipLost) throw error;
      waitMs = waitAfter(error, ++failures, { firstWaitMs: FIRST_RETRY_MS, longestWaitMs: everyMs });
      const cause = causeOf(error);
      const err = error instanceof InputError ? undefined : error;
      if (cause !== status.error)
        polling.logger.warn({ source: name, cause, err }, 'A source could not be read');
      status.error = cause;
    }
    if (signal.aborted) return;
    if (status.reviews === before.reviews) status.skipped ||= before.skipped;
    await report();
    await pause(waitMs, signal);
  }
}

function destinationOf(
  key: string,
  status: SourceStatus,
  { tables, commit }: Owned,
  { log, maxBacklog, importFile, logger }: Polling & { log: Log },
  signal: AbortSignal,
): Destination {
  async function room() {
    while (!signal.aborted && (await log.backlog()) > maxBacklog) await pause(BACKLOG_PAUSE_MS, signal);
    signal.throwIfAborted();
  }
  return {
    signal,
    remembers: REMEMBERED_REVIEWS,
    async submit(submissions) {
      await room();
      await log.submit(submissions.map((submission) => ({ submission })));
      status.reviews += submissions.length;
    },
    async importFile(path, options) {
      await room();
      const { added = 0, changed = 0, skips } = await importFile(path, options);
      status.reviews += added + changed;
      for (const { cause, count, lines } of skips) {
        status.skipped += count;
        logger.warn({ source: status.name, path, cause, count, lines }, 'Rows of a file were skipped');
      }
    },
    skip(cause) {
      status.skipped++;
      logger.warn({ source: status.name, cause }, 'A source gave an entry that is no valid review');
    },
    async held(productId, ids) {
      const holdings = await reviewsOf(productId).getMany(tables, ids);
      return ids.filter((_, index) => holdings[index]?.current.length);
    },
    async position(listing) {
      const position = await sourcePositions.get(tables, key + listing);
      // A store that has just been emptied has none either, and then refuses any commit.
      if (position === undefined) await commit([]);
      return position;
    },
    async move(listing, position) {
      signal.throwIfAborted();
      await commit([sourcePositions.put(key + listing, position), sourceStatuses.put(key, status)]);
    },
  };
}

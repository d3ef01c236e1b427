import { setTimeout } from 'node:timers/promises';
import { distinctUntilChanged, EMPTY, map, Observable, type OperatorFunction, pipe, switchMap } from 'rxjs';
import { taggedBy } from '../store/layout.ts';
import type { Tables } from '../store/store.ts';
import type { Monitor } from './monitor.ts';
import type { Runtime } from './ports.ts';
import { entriesOf } from './reprocess.ts';
import type { Taxonomies } from './taxonomies.ts';

/** Stored reviews are sent only while fewer messages than this wait, so a new review never waits long behind them. */
const MOST_WAITING = 500;
const POLL_MS = 100;
/** The pause after a pass: long enough for what it sent to be stored, and doubled whenever a pass gains nothing. */
const PAUSE_MS = { first: 250, afterSending: 10_000, most: 3_600_000 };

type Log = Pick<Runtime, 'submit' | 'backlog'>;

/** Keeps a partition's reviews tagged by the analyzer that started last. */
export function retagForLatestAnalyzer(
  log: Log,
  tables: Tables,
  monitor: Monitor,
): OperatorFunction<Taxonomies, never> {
  return pipe(
    map(({ analyzer }) => analyzer?.fingerprint),
    distinctUntilChanged(),
    switchMap((fingerprint) => (fingerprint ? retag(log, tables, fingerprint, monitor) : EMPTY)),
  );
}

/**
 * Sends a partition's reviews that another analyzer tagged through the log again, for as long as it is subscribed to.
 * It never counts itself done: a rebuild, or an old analyzer that is still running, may bring more at any time.
 */
export function retag(log: Log, tables: Tables, fingerprint: string, monitor: Monitor): Observable<never> {
  return new Observable(() => {
    const stop = new AbortController();
    const { signal } = stop;
    async function run(): Promise<void> {
      let pause = PAUSE_MS.first;
      for (let before = 0; ; ) {
        const sent = await sendOutdated(log, tables, fingerprint, signal).catch((error) => {
          if (!signal.aborted) monitor.retagFailed?.(error);
          return before;
        });
        if (sent > 0) monitor.retagged?.(sent);
        pause = sent > 0 && sent !== before ? PAUSE_MS.afterSending : Math.min(2 * pause, PAUSE_MS.most);
        before = sent;
        await setTimeout(pause, undefined, { signal });
      }
    }
    // Only the abort of its pause ends it.
    run().catch(() => {});
    return () => stop.abort();
  });
}

async function sendOutdated(
  log: Log,
  tables: Tables,
  fingerprint: string,
  signal: AbortSignal,
): Promise<number> {
  const outdated: string[] = [];
  for await (const page of taggedBy.pages(tables)) {
    for (const { productId, analyzers } of page)
      if (analyzers.some((each) => each !== fingerprint)) outdated.push(productId);
  }
  let sent = 0;
  for (const productId of outdated) {
    // Each page is read just before it is sent, so that it holds no review that was erased meanwhile.
    for await (const entries of entriesOf(tables, productId, ({ analyzer }) => analyzer !== fingerprint)) {
      signal.throwIfAborted();
      await log.submit(entries);
      sent += entries.length;
      while ((await log.backlog()) > MOST_WAITING) await setTimeout(POLL_MS, undefined, { signal });
    }
  }
  return sent;
}

import { PassThrough } from 'node:stream';
import type { Logger } from 'pino';
import { exhaustMap, firstValueFrom, fromEvent, Observable, of, race, Subject, takeUntil, timer } from 'rxjs';
import { versionOf } from '../../messages/change.ts';
import type { DeadLetter } from '../../messages/dead-letter.ts';
import { causeOf, UnavailableError } from '../../messages/errors.ts';
import type { Publication } from '../../messages/publication.ts';
import {
  type Commit,
  type EditLog,
  type Entry,
  type OpinionsBatch,
  OwnershipLost,
  type Partition,
  type ReviewFeed,
  type Runtime,
} from '../../pipeline/ports.ts';
import { retry } from '../../retry.ts';
import type { Store } from '../../store/store.ts';
import { editLog } from './edit-log.ts';
import { Erasure } from './erasure.ts';
import { type Folder, openFolder } from './folder.ts';
import { emptyInbox } from './inbox.ts';
import { LettersFile } from './letters.ts';
import { ReviewLog } from './log.ts';
import { LmdbTables } from './tables.ts';

const INBOX_MS = 1000;

export async function openEmbedded(path: string, logger?: Logger): Promise<EmbeddedRuntime> {
  const runtime = new EmbeddedRuntime(await openFolder(path), logger);
  await runtime.erasure.run();
  return runtime;
}

/**
 * One process, one partition, one folder. Opinions pass to the ranker in memory: after a crash they
 * are made again from the reviews log.
 */
class EmbeddedRuntime implements Runtime {
  readonly store: Store;
  readonly taxonomy: EditLog;
  readonly imports: Runtime['imports'];
  readonly erasure: Erasure;
  readonly #folder: Folder;
  readonly #letters: LettersFile;
  readonly #log: ReviewLog;
  readonly #tables: LmdbTables;
  readonly #opinions = new PassThrough({ objectMode: true, highWaterMark: 1 });
  readonly #published = new Subject<Publication>();
  readonly #logger?: Logger;
  readonly #stopping = new AbortController();
  /** Why the stages wait, for as long as they cannot write. */
  #stuckOn?: UnavailableError;

  constructor(folder: Folder, logger?: Logger) {
    this.#logger = logger;
    this.#folder = folder;
    this.#log = new ReviewLog(folder);
    this.taxonomy = editLog(folder, 'taxonomy');
    this.imports = editLog(folder, 'imports');
    this.#tables = new LmdbTables(folder);
    this.store = { partitions: [this.#tables], partitionOf: () => this.#tables };
    this.#letters = new LettersFile(folder.path);
    this.erasure = new Erasure(folder, this.store, this.#letters, logger);
  }

  async submit(entries: readonly Entry[]): Promise<void> {
    // Whatever room comes free goes first to the reviews that are accepted already.
    if (this.#stuckOn) throw this.#stuckOn;
    return this.#log.append(entries);
  }

  async backlog(): Promise<number> {
    return this.#log.lag();
  }

  pending(): ReturnType<Runtime['pending']> {
    return this.#log.pending();
  }

  feeds(): Observable<ReviewFeed> {
    if (!this.#stopping.signal.aborted) this.#watchInbox();
    return of<ReviewFeed>({
      batches: this.#log.batches(),
      forward: async ({ changes, deadLetters, position }) => {
        // It fails only once the runtime has stopped, and the batch then comes again at the next start.
        await this.#keep(deadLetters).catch(() => {});
        if (!this.#opinions.writable) return;
        const batch: OpinionsBatch = {
          records: changes.map(versionOf),
          position,
          lag: this.#log.lag(Number(position)),
        };
        const taken = new Observable<void>(
          (subscriber) => void this.#opinions.write(batch, () => subscriber.next()),
        );
        await firstValueFrom(race(taken, fromEvent(this.#opinions, 'close')));
      },
    });
  }

  partitions(): Observable<Partition> {
    // Only the runtime's stop ends it.
    this.erasure.keepRunning(this.#log, this.#stopping.signal).catch(() => {});
    return of<Partition>({
      openedAt: this.erasure.openedAt,
      tables: this.#tables,
      batches: this.#opinions,
      commit: (commit) => this.#commit(commit),
    });
  }

  publications(): Observable<Publication> {
    return this.#published.asObservable();
  }

  async faults(): Promise<string[]> {
    if (this.#stopping.signal.aborted) return ['The process is stopping'];
    return this.#stuckOn ? [this.#stuckOn.message] : [];
  }

  stop(): void {
    this.#stopping.abort();
    this.#log.stop();
    this.#opinions.end();
  }

  async close(): Promise<void> {
    this.#stopping.abort();
    this.#published.complete();
    await this.erasure.run();
    await this.#folder.close();
  }

  async #commit({ writes, position, publications = [], deadLetters = [], erases }: Commit): Promise<void> {
    await this.#keep(deadLetters);
    await this.#persist(() =>
      this.#folder.write(() => {
        this.#tables.write(writes);
        if (erases) this.erasure.noteDeletion();
        if (position !== undefined) this.#log.consume(position);
      }),
    );
    for (const message of publications) this.#published.next(message);
  }

  async #keep(deadLetters: readonly DeadLetter[]): Promise<void> {
    if (deadLetters.length > 0) await this.#persist(() => this.#letters.append(deadLetters));
  }

  /** Waits out a full disk. If the runtime stops first, the work is left to the folder's next owner. */
  async #persist(write: () => Promise<void>): Promise<void> {
    let failed = false;
    await retry(write, {
      firstWaitMs: 250,
      longestWaitMs: 5000,
      signal: this.#stopping.signal,
      curable: (error) => error instanceof UnavailableError,
      onRetry: (error) => {
        if (!this.#stuckOn) this.#logger?.error(causeOf(error));
        this.#stuckOn = error as UnavailableError;
        failed = true;
      },
    }).catch((error) => {
      throw error instanceof UnavailableError ? new OwnershipLost(error.message) : error;
    });
    if (!failed) return;
    this.#stuckOn = undefined;
    this.#logger?.info('The data folder can be written again');
  }

  #watchInbox(): void {
    const take = () =>
      emptyInbox(this.#folder.path, (entries) => this.submit(entries)).catch((error) =>
        this.#logger?.warn({ cause: causeOf(error) }, 'Cannot take in the re-sent messages; trying again'),
      );
    timer(0, INBOX_MS)
      .pipe(exhaustMap(take), takeUntil(fromEvent(this.#stopping.signal, 'abort')))
      .subscribe();
  }
}

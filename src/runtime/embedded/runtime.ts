import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { type Observable, of, Subject } from 'rxjs';
import { versionOf } from '../../messages/change.ts';
import type { DeadLetter } from '../../messages/dead-letter.ts';
import type { Publication } from '../../messages/publication.ts';
import type {
  Commit,
  Entry,
  OpinionsBatch,
  Partition,
  ReviewFeed,
  Runtime,
  TaxonomyLog,
} from '../../pipeline/ports.ts';
import type { Store } from '../../store/store.ts';
import { type Folder, openFolder } from './folder.ts';
import { ReviewLog } from './log.ts';
import { LmdbTables } from './tables.ts';
import { taxonomyLog } from './taxonomy-log.ts';

export async function openEmbedded(path: string): Promise<EmbeddedRuntime> {
  return new EmbeddedRuntime(await openFolder(path));
}

/**
 * One process, one partition, one folder. Opinions pass to the ranker in memory: after a crash they
 * are made again from the reviews log.
 */
export class EmbeddedRuntime implements Runtime {
  readonly store: Store;
  readonly taxonomy: TaxonomyLog;
  readonly #folder: Folder;
  readonly #log: ReviewLog;
  readonly #tables: LmdbTables;
  readonly #opinions = new PassThrough({ objectMode: true, highWaterMark: 1 });
  readonly #published = new Subject<Publication>();

  constructor(folder: Folder) {
    this.#folder = folder;
    this.#log = new ReviewLog(folder);
    this.taxonomy = taxonomyLog(folder);
    this.#tables = new LmdbTables(folder);
    this.store = { partitions: [this.#tables], partitionOf: () => this.#tables };
  }

  /** The fingerprint of the analyzer that the folder's reviews were last submitted to. */
  get analyzer(): string | undefined {
    return this.#folder.meta.get('analyzer');
  }

  async recordAnalyzer(fingerprint: string): Promise<void> {
    await this.#folder.meta.put('analyzer', fingerprint);
  }

  submit(entries: readonly Entry[]): Promise<void> {
    return this.#log.append(entries);
  }

  async backlog(): Promise<number> {
    return this.#log.lag();
  }

  feeds(): Observable<ReviewFeed> {
    return of<ReviewFeed>({
      batches: this.#log.batches(),
      forward: async ({ changes, deadLetters, position }) => {
        await this.#keep(deadLetters);
        if (!this.#opinions.writable) return;
        const batch: OpinionsBatch = {
          records: changes.map(versionOf),
          position,
          lag: this.#log.lag(Number(position)),
        };
        await new Promise((taken) => this.#opinions.write(batch, taken));
      },
    });
  }

  partitions(): Observable<Partition> {
    return of<Partition>({
      tables: this.#tables,
      batches: this.#opinions,
      commit: (commit) => this.#commit(commit),
    });
  }

  publications(): Observable<Publication> {
    return this.#published.asObservable();
  }

  async faults(): Promise<string[]> {
    return this.#opinions.writable ? [] : ['The process is stopping'];
  }

  stop(): void {
    this.#log.stop();
    this.#opinions.end();
  }

  async close(): Promise<void> {
    this.#published.complete();
    await this.#folder.close();
  }

  async #commit({ writes, position, publications = [], deadLetters = [] }: Commit): Promise<void> {
    await this.#keep(deadLetters);
    await this.#folder.root.batch(() => {
      this.#tables.write(writes);
      if (position !== undefined) this.#log.consume(position);
    });
    for (const message of publications) this.#published.next(message);
  }

  async #keep(deadLetters: readonly DeadLetter[]): Promise<void> {
    if (deadLetters.length === 0) return;
    const lines = deadLetters.map((letter) => `${JSON.stringify(letter)}\n`).join('');
    await appendFile(join(this.#folder.path, 'dead-letters.jsonl'), lines, { flush: true });
  }
}

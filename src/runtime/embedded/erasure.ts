import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import { z } from 'zod';
import { takingTurns } from '../../in-turn.ts';
import { isDeleted } from '../../ledger/deleted.ts';
import { mayHoldDeleted } from '../../ledger/ledger.ts';
import { DeadLetter } from '../../messages/dead-letter.ts';
import { causeOf } from '../../messages/errors.ts';
import { parseJson } from '../../messages/json.ts';
import { Deletion } from '../../messages/review.ts';
import { pendingRefreshes, sweeps } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import type { Folder } from './folder.ts';
import type { LettersFile } from './letters.ts';
import type { ReviewLog } from './log.ts';

const EVERY_MS = 6 * 3_600_000;
const POLL_MS = 100;
/** However busy the ranker, it has by then replaced the summaries, themes and alerts that quoted a deleted review. */
const REFRESHED_WITHIN_MS = 10 * 60_000;

const Named = Deletion.omit({ type: true, deleted: true }).extend({ deleted: z.boolean().optional() });

/**
 * Takes deleted words out of the data folder's files. LMDB leaves them in the pages that it frees, so the file
 * is written afresh. `deletedAt` in the folder's notes says that this is needed, and so outlasts a crash.
 */
export class Erasure {
  readonly openedAt = Date.now();
  readonly #folder: Folder;
  readonly #store: Store;
  readonly #letters: LettersFile;
  readonly #logger?: Logger;
  readonly #inTurn = takingTurns();

  constructor(folder: Folder, store: Store, letters: LettersFile, logger?: Logger) {
    this.#folder = folder;
    this.#store = store;
    this.#letters = letters;
    this.#logger = logger;
  }

  /** Call it within the write that deletes, so that both are stored or neither. */
  noteDeletion(): void {
    this.#folder.meta().put('deletedAt', String(Date.now()));
  }

  /** Erases if anything has been deleted. A failure, as on a full disk, leaves it for the next time. */
  run(): Promise<void> {
    return this.#inTurn(() => this.#erase()).catch((error) =>
      this.#logger?.error(
        { cause: causeOf(error) },
        'Deleted reviews could not be erased from the data folder. That needs room for a copy of data.mdb',
      ),
    );
  }

  /** Runs once the work that waited when the folder was opened is done, and then at intervals. */
  async keepRunning(log: ReviewLog, signal: AbortSignal): Promise<void> {
    const pause = (ms: number) => setTimeout(ms, undefined, { signal, ref: false });
    const waiting = log.consumed + log.lag();
    while (log.consumed < waiting) await pause(POLL_MS);
    const patience = Date.now() + REFRESHED_WITHIN_MS;
    while (Date.now() < patience && ((await this.#awaitsSweep()) || (await this.#awaitsRefresh()))) {
      await pause(POLL_MS);
    }
    for (;;) {
      await this.run();
      await pause(EVERY_MS);
    }
  }

  async #erase(): Promise<void> {
    if (this.#folder.meta().get('deletedAt') === undefined) return;
    this.#logger?.info('Erasing deleted reviews from the data folder. Writes wait until that is done');
    await this.#folder.rewrite(async (meta) => {
      await this.#letters.removeLines((line) => this.#quotesDeleted(line));
      const isOld = Date.now() - Number(meta.get('deletedAt')) > REFRESHED_WITHIN_MS;
      if (isOld || !(await this.#awaitsRefresh())) await meta.remove('deletedAt');
    });
    this.#logger?.info('Erased deleted reviews from the data folder');
  }

  async #quotesDeleted(line: string): Promise<boolean> {
    const letter = DeadLetter.safeParse(parseJson(line).value).data;
    const named = letter && Named.safeParse(parseJson(letter.value).value).data;
    if (!named || named.deleted) return false;
    const { stamp = [0, Date.parse(letter.at), 0] } = letter;
    return isDeleted(this.#store, { ...named, type: 'stub', stamp });
  }

  async #awaitsRefresh(): Promise<boolean> {
    for await (const page of pendingRefreshes.pages(this.#store.partitions[0])) return page.length > 0;
    return false;
  }

  async #awaitsSweep(): Promise<boolean> {
    for await (const page of sweeps.pages(this.#store.partitions[0])) {
      if (page.some(({ dueAt }) => mayHoldDeleted(dueAt, this.openedAt))) return true;
    }
    return false;
  }
}

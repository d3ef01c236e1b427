import { appendFile, readFile, rename, stat, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { takingTurns } from '../../in-turn.ts';
import type { DeadLetter } from '../../messages/dead-letter.ts';
import { jsonLines } from '../../messages/json.ts';
import { LETTERS_FILE, unwritable } from './folder.ts';

/** The data folder's dead letters, one to a line. Changes take turns. */
export class LettersFile {
  readonly #folder: string;
  readonly #path: string;
  readonly #inTurn = takingTurns();

  constructor(folder: string) {
    this.#folder = folder;
    this.#path = join(folder, LETTERS_FILE);
  }

  append(letters: readonly DeadLetter[]): Promise<void> {
    return this.#inTurn(async () => {
      const size = await this.#size();
      await appendFile(this.#path, jsonLines(letters), { flush: true }).catch(async (error) => {
        await truncate(this.#path, size).catch(() => {});
        throw unwritable(this.#folder, error);
      });
    });
  }

  removeLines(isUnwanted: (line: string) => Promise<boolean>): Promise<void> {
    return this.#inTurn(async () => {
      if ((await this.#size()) === 0) return;
      const lines = (await readFile(this.#path, 'utf8')).split(/(?<=\n)/);
      const kept: string[] = [];
      for (const line of lines) if (!(await isUnwanted(line))) kept.push(line);
      if (kept.length === lines.length) return;
      await writeFile(`${this.#path}.new`, kept.join(''), { flush: true });
      await rename(`${this.#path}.new`, this.#path);
    });
  }

  async #size(): Promise<number> {
    return (await stat(this.#path).catch(() => undefined))?.size ?? 0;
  }
}

import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { causeOf, InputError } from '../messages/errors.ts';

const BYTES_IN_MEMORY = 16 * 1024 * 1024;

/** Plain data that must wait, in memory at first and then in a temporary file that no other process can find. */
export class WaitingList<Item> {
  readonly #inMemory: Item[] = [];
  readonly #lengthsOnDisk: number[] = [];
  #weight = 0;
  #file: FileHandle | undefined;

  get isEmpty(): boolean {
    return this.#inMemory.length === 0;
  }

  /** `weight` is about how many bytes the item takes. */
  async add(item: Item, weight: number): Promise<void> {
    if (this.#weight < BYTES_IN_MEMORY) {
      this.#weight += weight;
      this.#inMemory.push(item);
      return;
    }
    const bytes = Buffer.from(JSON.stringify(item));
    try {
      this.#file ??= await openNameless();
      await this.#file.writeFile(bytes);
    } catch (error) {
      throw new InputError(
        `cannot keep rows in ${tmpdir()} until the whole file is read: ${causeOf(error)}. Set TMPDIR to a folder with room`,
      );
    }
    this.#lengthsOnDisk.push(bytes.length);
  }

  /** It may be read more than once. */
  async *read(): AsyncIterable<Item> {
    yield* this.#inMemory;
    let position = 0;
    for (const length of this.#lengthsOnDisk) {
      const bytes = Buffer.allocUnsafe(length);
      await this.#file?.read(bytes, 0, length, position);
      position += length;
      yield JSON.parse(bytes.toString());
    }
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }
}

async function openNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `aspectrank-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await unlink(path);
  return file;
}

import type { Store, Tables, Write } from './store.ts';
import type { Stored } from './stored.ts';

/** The store of a finite run, which leaves nothing behind. */
export class MemoryStore implements Store, Tables {
  readonly partitions = [this];
  readonly #tables = new Map<string, Map<string, Stored>>();

  partitionOf(): Tables {
    return this;
  }

  async get(table: string, keys: readonly string[]): Promise<(Stored | undefined)[]> {
    const entries = this.#tables.get(table);
    return keys.map((key) => entries?.get(key));
  }

  async *scan(table: string): AsyncIterable<[string, Stored][]> {
    yield [...(this.#tables.get(table) ?? [])];
  }

  write(writes: readonly Write[]): void {
    for (const [table, key, value] of writes) {
      const entries = this.#tables.get(table) ?? new Map<string, Stored>();
      this.#tables.set(table, entries);
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
    }
  }
}

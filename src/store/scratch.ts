import type { Store, Tables, Write } from './store.ts';
import type { Stored } from './stored.ts';

/** A store as it would be after some writes, which stay in memory. A table's name must tell its product. */
export class ScratchStore {
  readonly #store: Pick<Store, 'partitionOf'>;
  /** `undefined` stands for a key that was removed. */
  readonly #written = new Map<string, Map<string, Stored | undefined>>();

  constructor(store: Pick<Store, 'partitionOf'>) {
    this.#store = store;
  }

  partitionOf(productId: string): Tables {
    const tables = this.#store.partitionOf(productId);
    const writtenTo = (table: string) => this.#written.get(table) ?? new Map<string, Stored | undefined>();
    return {
      async get(table, keys) {
        const written = writtenTo(table);
        const stored = await tables.get(table, keys);
        return keys.map((key, index) => (written.has(key) ? written.get(key) : stored[index]));
      },
      async *scan(table) {
        const written = new Map(writtenTo(table));
        for await (const page of tables.scan(table)) yield page.filter(([key]) => !written.has(key));
        yield [...written].filter((entry): entry is [string, Stored] => entry[1] !== undefined);
      },
    };
  }

  write(writes: readonly Write[]): void {
    for (const [table, key, value] of writes) {
      const entries = this.#written.get(table) ?? new Map<string, Stored | undefined>();
      this.#written.set(table, entries.set(key, value));
    }
  }
}

import { ImportEntry, type ImportRecord } from '../messages/imports.ts';
import { parseJson } from '../messages/json.ts';
import type { Runtime } from '../pipeline/ports.ts';

interface Remembered {
  record: ImportRecord;
  codes: NonNullable<ImportEntry['codes']>;
}

/** The imports that a log of entries adds up to. It does not use the store, and so outlasts an emptied Redis. */
export class ImportHistory {
  readonly #log: Runtime['imports'];
  readonly #imports = new Map<string, Remembered>();
  #position = 0;

  constructor(log: Runtime['imports']) {
    this.#log = log;
  }

  record(entry: ImportEntry): Promise<void> {
    return this.#log.append(JSON.stringify(entry));
  }

  /** The newest first. */
  async read(): Promise<Remembered[]> {
    for (const { json, next } of await this.#log.read(this.#position)) {
      // Another reader may have got here first.
      if (next <= this.#position) continue;
      this.#position = next;
      const entry = ImportEntry.safeParse(parseJson(json).value).data;
      if (entry) this.#apply(entry);
    }
    return [...this.#imports.values()].reverse();
  }

  #apply({ products = [], codes = [], ...fields }: ImportEntry): void {
    const { id, name, importedAt, options = {} } = fields;
    if (name !== undefined && importedAt !== undefined && !this.#imports.has(id))
      this.#imports.set(id, { record: { id, name, importedAt, options, products: [] }, codes: [] });
    const remembered = this.#imports.get(id);
    if (!remembered) return;
    const { record } = remembered;
    remembered.record = { ...record, ...fields, products: [...new Set([...record.products, ...products])] };
    remembered.codes = remembered.codes.concat(codes);
  }
}

import { ImportEntry, type ImportRecord } from '../messages/imports.ts';
import { formatTime } from '../messages/incoming.ts';
import { parseJson } from '../messages/json.ts';
import type { Runtime } from '../pipeline/ports.ts';

/** An import that is killed holds up the others for this long at most. */
const TURN_MS = 20_000;

interface Remembered {
  record: ImportRecord;
  codes: NonNullable<ImportEntry['codes']>;
}

/** The imports that a log of entries adds up to. It does not use the store, and so outlasts an emptied Redis. */
export class ImportHistory {
  readonly #log: Runtime['imports'];
  readonly #imports = new Map<string, Remembered>();
  /** When each import loses its place in the queue, in the order in which they joined. */
  readonly #queue = new Map<string, number>();
  #position = 0;

  constructor(log: Runtime['imports']) {
    this.#log = log;
  }

  record(entry: ImportEntry): Promise<void> {
    return this.#log.append(JSON.stringify(entry));
  }

  /** The newest first. */
  async read(): Promise<Remembered[]> {
    await this.#catchUp();
    return [...this.#imports.values()].reverse();
  }

  /** Joins the queue, or stays in it, and says whether the import is first. The log gives all processes one order. */
  async askTurn(id: string): Promise<boolean> {
    if ((this.#queue.get(id) ?? 0) < Date.now() + TURN_MS / 2)
      await this.record({ id, turnUntil: formatTime(Date.now() + TURN_MS) });
    await this.#catchUp();
    for (const [other, until] of this.#queue) if (until > Date.now()) return other === id;
    return false;
  }

  async #catchUp(): Promise<void> {
    for (const { json, next } of await this.#log.read(this.#position)) {
      // Another reader may have got here first.
      if (next <= this.#position) continue;
      this.#position = next;
      const entry = ImportEntry.safeParse(parseJson(json).value).data;
      if (entry) this.#apply(entry);
    }
  }

  #apply({ products = [], codes = [], turnUntil, ...fields }: ImportEntry): void {
    const { id, name, importedAt, options = {} } = fields;
    if (turnUntil === null) this.#queue.delete(id);
    else if (turnUntil) this.#queue.set(id, Date.parse(turnUntil));
    if (name !== undefined && importedAt !== undefined && !this.#imports.has(id))
      this.#imports.set(id, { record: { id, name, importedAt, options, products: [] }, codes: [] });
    const remembered = this.#imports.get(id);
    if (!remembered) return;
    const { record } = remembered;
    remembered.record = { ...record, ...fields, products: [...new Set([...record.products, ...products])] };
    remembered.codes = remembered.codes.concat(codes);
  }
}

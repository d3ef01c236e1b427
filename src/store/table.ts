import type { Stored, Tables, Write } from './store.ts';

function parse<Value>(stored: Stored): Value {
  return typeof stored === 'string' ? JSON.parse(stored) : (stored.value as Value);
}

/** A table whose values are JSON that only the ranker writes, and so are trusted when read. */
export class Table<Value> {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  async getMany(tables: Tables, keys: readonly string[]): Promise<(Value | undefined)[]> {
    const values = await tables.get(this.name, keys);
    return values.map((json) => (json === undefined ? undefined : parse<Value>(json)));
  }

  async get(tables: Tables, key: string): Promise<Value | undefined> {
    return (await this.getMany(tables, [key]))[0];
  }

  async *pages(tables: Tables): AsyncIterable<Value[]> {
    for await (const page of tables.scan(this.name)) yield page.map(([, json]) => parse<Value>(json));
  }

  put(key: string, value: Value): Write {
    return [this.name, key, JSON.stringify(value)];
  }

  remove(key: string): Write {
    return [this.name, key];
  }
}

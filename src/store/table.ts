import type { Tables, Write } from './store.ts';

/** A table whose values are JSON that only the ranker writes, and so are trusted when read. */
export class Table<Value> {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  async getMany(tables: Tables, keys: readonly string[]): Promise<(Value | undefined)[]> {
    const values = await tables.get(this.name, keys);
    return values.map((json) => (json === undefined ? undefined : JSON.parse(json as string)));
  }

  async get(tables: Tables, key: string): Promise<Value | undefined> {
    return (await this.getMany(tables, [key]))[0];
  }

  async *pages(tables: Tables): AsyncIterable<Value[]> {
    for await (const page of tables.scan(this.name)) yield page.map(([, json]) => JSON.parse(json as string));
  }

  put(key: string, value: Value): Write {
    return [this.name, key, JSON.stringify(value)];
  }

  remove(key: string): Write {
    return [this.name, key];
  }
}

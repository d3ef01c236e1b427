import { reviewsOf } from '../../src/store/layout.ts';
import { MemoryStore } from '../../src/store/memory.ts';
import { Driver } from '../pipeline/driver.ts';

const keyOf = ({ productId, id, stamp }) => JSON.stringify([productId, id, stamp]);
const NOTHING_PUBLISHED = { versions: new Map(), alerts: new Map(), catalogues: new Map() };

/** A ranker that reads and writes a compacted log, as it does on Kafka. A record with no value is a tombstone. */
export class LoggedDriver extends Driver {
  log = [];
  position = 0;

  get keepsLog() {
    return true;
  }

  committed({ logged = [], retired = [] }) {
    this.append(logged.map((change) => JSON.stringify(change)));
    for (const version of retired) this.log.push({ key: keyOf(version) });
  }

  append(values) {
    for (const value of values) this.log.push({ key: keyOf(JSON.parse(value)), value });
  }

  async deliver(values) {
    this.append(values);
    while (this.position < this.log.length) {
      const records = this.log.slice(this.position);
      this.position = this.log.length;
      await this.apply(records.flatMap(({ value }) => value ?? []));
    }
  }

  /** Compacts the first `share` of the log, and reads it all into an empty store, `size` records at a time. */
  async rebuild(share, size) {
    const end = Math.round(share * this.log.length);
    const last = new Map(this.log.slice(0, end).map((record) => [record.key, record]));
    this.log = this.log.filter(
      (record, index) => index >= end || (last.get(record.key) === record && record.value),
    );
    this.store = new MemoryStore();
    this.restart(this.settings, NOTHING_PUBLISHED);
    this.position = this.log.length;
    for (let from = 0, caughtUp = false; !caughtUp; from += size) {
      const records = this.log.slice(from, Math.min(from + size, this.position));
      const retired = [...new Map(records.map((record) => [record.key, record])).values()]
        .filter(({ value }) => !value)
        .map(({ key }) => JSON.parse(key))
        .map(([productId, id, stamp]) => ({ productId, id, stamp }));
      caughtUp = from + size >= this.position;
      await this.apply(
        records.flatMap(({ value }) => value ?? []),
        { retired, caughtUp },
      );
    }
    await this.deliver([]);
  }

  /** What is left of the log once it is compacted. */
  get compacted() {
    return [...new Map(this.log.map(({ key, value }) => [key, value])).values()].filter(Boolean);
  }
}

export async function holdingsOf({ store }, productId = 'kettle') {
  const holdings = [];
  for await (const page of reviewsOf(productId).pages(store)) holdings.push(...page);
  return holdings;
}

export async function currentOf(driver, productId = 'kettle') {
  return (await holdingsOf(driver, productId)).flatMap(({ current }) => current);
}

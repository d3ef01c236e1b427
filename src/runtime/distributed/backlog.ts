import type { Place, Reader } from './kafka/reader.ts';

const FRESH_MS = 1000;

/** How far one role's consumer group is behind. Kafka is asked once a second at most, and only on demand. */
export class Backlog {
  /**
   * The messages that were already waiting at the look before the last. Unlike `waiting`, it leaves out
   * those that a group which keeps up has merely not committed yet.
   */
  overdue = 0;
  readonly #reader: Reader;
  readonly #groupId: string;
  readonly #places: Place[];
  #ends: number[] = [];
  #latest?: { waiting: Promise<number>; staleAt: number };

  constructor(reader: Reader, groupId: string, places: Place[]) {
    this.#reader = reader;
    this.#groupId = groupId;
    this.#places = places;
  }

  waiting(): Promise<number> {
    if (this.#latest && performance.now() < this.#latest.staleAt) return this.#latest.waiting;
    const latest = { waiting: this.#look(), staleAt: Infinity };
    const settle = () => {
      latest.staleAt = performance.now() + FRESH_MS;
    };
    latest.waiting.then(settle, settle);
    this.#latest = latest;
    return latest.waiting;
  }

  async #look(): Promise<number> {
    const reader = this.#reader;
    const [committed, starts] = await Promise.all([
      reader.committed(this.#groupId, this.#places),
      reader.offsets(this.#places, 'start'),
    ]);
    const before = (ends: number[]) =>
      ends.reduce((sum, end, index) => sum + Math.max(end - Math.max(committed[index], starts[index]), 0), 0);
    this.overdue = before(this.#ends);
    this.#ends = await reader.offsets(this.#places, 'end');
    return before(this.#ends);
  }
}

import type { Place, Reader } from './kafka/reader.ts';

const FRESH_MS = 1000;
const FRESH_WHILE_BEHIND_MS = 400;

interface Look {
  waiting: Promise<number>;
  staleAt: number;
}

/** How far one role's consumer group is behind. Kafka is asked on demand, and then until it has caught up. */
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
  #latest?: Look;

  constructor(reader: Reader, groupId: string, places: Place[]) {
    this.#reader = reader;
    this.#groupId = groupId;
    this.#places = places;
  }

  waiting(): Promise<number> {
    if (this.#latest && performance.now() < this.#latest.staleAt) return this.#latest.waiting;
    const latest = { waiting: this.#look(), staleAt: Infinity };
    latest.waiting.then(
      () => {
        latest.staleAt = performance.now() + FRESH_MS;
        // Nobody asks while no message comes, and the next one must not find a backlog that is long over.
        if (this.overdue > 0) setTimeout(() => this.#lookAgain(latest), FRESH_WHILE_BEHIND_MS).unref();
      },
      () => {
        latest.staleAt = performance.now() + FRESH_MS;
        this.overdue = 0;
      },
    );
    this.#latest = latest;
    return latest.waiting;
  }

  #lookAgain(last: Look): void {
    last.staleAt = 0;
    void this.waiting();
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

import type { Resolved } from '../interpret/resolved.ts';
import { visitGradually } from '../store/gradually.ts';
import { type Accumulator, bytesOf } from '../store/review-set.ts';

/** The rows that a ranker in this process holds, as they stood when last followed. They need no loading, and no copy. */
export class BorrowedRows {
  /** They may outlast the ranker's own, so they count in full. */
  bytes = 0;
  readonly #rows = new Set<Resolved>();
  readonly #accumulators: Accumulator[] = [];

  get size(): number {
    return this.#rows.size;
  }

  values(): IterableIterator<Resolved> {
    return this.#rows.values();
  }

  attach(accumulator: Accumulator): void {
    this.#accumulators.push(accumulator);
  }

  /** A row never changes, so one that is the same object is the same. */
  async follow(rows: readonly Resolved[]): Promise<void> {
    await visitGradually(rows, (row) => this.#rows.has(row) || this.#change(row, 'add'));
    if (this.size === rows.length) return;
    const current = new Set<Resolved>();
    await visitGradually(rows, (row) => current.add(row));
    await visitGradually(this.#rows, (row) => current.has(row) || this.#change(row, 'remove'));
  }

  #change(row: Resolved, change: 'add' | 'remove'): void {
    this.#rows[change === 'add' ? 'add' : 'delete'](row);
    this.bytes += change === 'add' ? bytesOf(row) : -bytesOf(row);
    for (const accumulator of this.#accumulators) accumulator[change](row);
  }
}

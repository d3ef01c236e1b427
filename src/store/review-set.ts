import { Interpreter } from '../interpret/interpreter.ts';
import type { Resolved } from '../interpret/resolved.ts';
import type { Holding } from './holding.ts';
import { reviewsOf } from './layout.ts';
import type { Tables } from './store.ts';

/** Anything computed incrementally from a set of reviews. `remove` gets the object that `add` got. */
export interface Accumulator<Item = Resolved> {
  add(item: Item): void;
  remove(item: Item): void;
  /** For a row that differs only in its mentions and stances, where that saves work. */
  replace?(before: Item, after: Item): void;
}

export function replaceIn<Item>(accumulator: Accumulator<Item>, before: Item, after: Item): void {
  if (accumulator.replace) {
    accumulator.replace(before, after);
  } else {
    accumulator.remove(before);
    accumulator.add(after);
  }
}

/** A summary keeps the words of about this many reviews, however large the product. */
const SAMPLED_REVIEWS = 100;
const BYTES_PER_SAMPLED_REVIEW = 3500;
/** A growing set is revised each time that it is this many times larger, so that few rows need replacing later. */
const GROWTH_PER_REVISION = 8;

/** One product's current reviews in memory, which keeps its accumulators in step with them. Call `revise` before reading. */
export class ReviewSet {
  readonly interpreter = new Interpreter();
  readonly #reviews = new Map<string, Resolved>();
  readonly #accumulators: Accumulator[] = [];
  readonly #onRevised?: (row: Resolved) => void;
  #bytes = 0;
  #reviseAt = GROWTH_PER_REVISION;

  /** `onRevised` is told of each row that changes though its review has not. */
  constructor(onRevised?: (row: Resolved) => void) {
    this.#onRevised = onRevised;
  }

  get size(): number {
    return this.#reviews.size;
  }

  /** An estimate of the memory held, for caches. */
  get bytes(): number {
    return this.#bytes + Math.min(this.size, SAMPLED_REVIEWS) * BYTES_PER_SAMPLED_REVIEW;
  }

  has(id: string): boolean {
    return this.#reviews.has(id);
  }

  /** One for each source that uses the id. */
  withId(id: string): Resolved[] {
    const rows: Resolved[] = [];
    for (let row = this.#reviews.get(id); row; row = this.#reviews.get(keyOf(id, rows.length)))
      rows.push(row);
    return rows;
  }

  values(): IterableIterator<Resolved> {
    return this.#reviews.values();
  }

  /** It must hold the current reviews already. */
  attach<Attached extends Accumulator>(accumulator: Attached): Attached {
    this.#accumulators.push(accumulator);
    return accumulator;
  }

  /** Replaces the reviews of one id. */
  put({ id, current }: Pick<Holding, 'id' | 'current'>): void {
    for (const [place, held] of this.withId(id).entries()) {
      this.#reviews.delete(keyOf(id, place));
      this.#bytes -= bytesOf(held);
      this.interpreter.remove(held);
      for (const accumulator of this.#accumulators) accumulator.remove(held);
    }
    current.forEach((opinions, place) => {
      const row = this.interpreter.add(opinions);
      this.#reviews.set(keyOf(id, place), row);
      this.#bytes += bytesOf(row);
      for (const accumulator of this.#accumulators) accumulator.add(row);
    });
    if (this.size >= this.#reviseAt) this.revise();
  }

  /** Brings every row up to date with the interpreter's rules, and with what the reviews now say of the product. */
  revise(): void {
    this.#reviseAt = GROWTH_PER_REVISION * Math.max(this.size, 1);
    for (const [before, after] of this.interpreter.revise(() => this.values())) {
      this.#reviews.set(keyOf(after.id, this.withId(after.id).indexOf(before)), after);
      this.#bytes += bytesOf(after) - bytesOf(before);
      for (const accumulator of this.#accumulators) replaceIn(accumulator, before, after);
      this.#onRevised?.(after);
    }
  }

  async load(tables: Tables, productId: string): Promise<void> {
    for await (const page of reviewsOf(productId).pages(tables)) {
      for (const holding of page) this.put(holding);
    }
  }
}

/** Few ids have several sources. No id holds half of a surrogate pair, so their keys clash with none. */
function keyOf(id: string, place: number): string {
  return place === 0 ? id : `${id}\ud800${place}`;
}

export function bytesOf({ text, pros, cons, sentences, mentions, clauses = '' }: Resolved): number {
  const characters = (text?.length ?? 0) + (pros?.length ?? 0) + (cons?.length ?? 0);
  return 1000 + characters + 80 * sentences.length + 250 * mentions.length + 2 * clauses.length;
}

import { compareNames } from '../messages/names.ts';
import type { Accumulator } from './review-set.ts';

type Labels<Field extends string> = { [Name in Field]?: string };

/** Counts the values that a product's reviews give for one field. */
export class LabelCounts<Field extends string> implements Accumulator<Labels<Field>> {
  readonly #field;
  readonly #counts = new Map<string, number>();

  constructor(field: Field) {
    this.#field = field;
  }

  add(review: Labels<Field>): void {
    this.#count(review[this.#field], 1);
  }

  remove(review: Labels<Field>): void {
    this.#count(review[this.#field], -1);
  }

  /** The commonest first. */
  ranked(): { name: string; reviews: number }[] {
    return Array.from(this.#counts, ([name, reviews]) => ({ name, reviews })).sort(
      (a, b) => b.reviews - a.reviews || compareNames(a.name, b.name),
    );
  }

  #count(value: string | undefined, change: number): void {
    if (value === undefined) return;
    const count = (this.#counts.get(value) ?? 0) + change;
    if (count === 0) this.#counts.delete(value);
    else this.#counts.set(value, count);
  }
}

import { Counts, commonestFirst } from '../interpret/counts.ts';
import type { Accumulator } from './review-set.ts';

type Labels<Field extends string> = { [Name in Field]?: string };

/** Counts the values that a product's reviews give for one field. */
export class LabelCounts<Field extends string> implements Accumulator<Labels<Field>> {
  readonly #field;
  readonly #counts = new Counts<string>();

  constructor(field: Field) {
    this.#field = field;
  }

  add(review: Labels<Field>): void {
    this.#counts.add(review[this.#field], 1);
  }

  remove(review: Labels<Field>): void {
    this.#counts.add(review[this.#field], -1);
  }

  /** The commonest first. */
  ranked(): { name: string; reviews: number }[] {
    const counts = this.#counts;
    return commonestFirst(counts, counts.keys()).map((name) => ({ name, reviews: counts.of(name) }));
  }
}

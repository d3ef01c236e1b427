import { InputError } from '../messages/errors.ts';
import type { Submission } from '../messages/review.ts';

const PRODUCTS_SHOWN = 10;

/** Keeps only the product that was asked for, if any was. */
export class ProductFilter {
  readonly #product: string | undefined;
  readonly #others = new Set<string>();
  #found = false;

  constructor(product: string | undefined) {
    this.#product = product;
  }

  keep(submissions: Submission[]): Submission[] {
    if (this.#product === undefined) return submissions;
    return submissions.filter(({ productId }) => {
      if (productId === this.#product) this.#found = true;
      else if (this.#others.size < PRODUCTS_SHOWN) this.#others.add(productId);
      return productId === this.#product;
    });
  }

  /** Fails if there were other products only. */
  finish(): void {
    if (this.#found || this.#others.size === 0) return;
    throw new InputError(
      `no review is of the product "${this.#product}". Among the products are: ${[...this.#others].join(', ')}`,
    );
  }
}

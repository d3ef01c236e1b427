import { InputError } from '../messages/errors.ts';

const PRODUCTS_SHOWN = 10;

/** Keeps only the product that was asked for, if any was. */
export class ProductFilter {
  readonly #product: string | undefined;
  readonly #others = new Set<string>();
  #found = false;

  constructor(product: string | undefined) {
    this.#product = product;
  }

  /** A product may also be asked for by what a file calls it. */
  wants(productId: string, ...otherNames: (string | undefined)[]): boolean {
    if (this.#product === undefined) return true;
    const isWanted = productId === this.#product || otherNames.includes(this.#product);
    if (isWanted) this.#found = true;
    else if (this.#others.size < PRODUCTS_SHOWN) this.#others.add(productId);
    return isWanted;
  }

  /** Fails if there were other products only. */
  finish(): void {
    if (this.#found || this.#others.size === 0) return;
    throw new InputError(
      `no review is of the product "${this.#product}". Among the products are: ${[...this.#others].join(', ')}`,
    );
  }
}

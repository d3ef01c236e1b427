import type { Slice } from '../messages/comparison.ts';
import { groupBy } from '../messages/group-by.ts';
import type { Method } from '../messages/ranking.ts';
import { type Measured, measure } from './compare.ts';
import type { Fit } from './effects.ts';
import { OpinionTable } from './opinion-table.ts';
import { fitting } from './rank.ts';
import type { SliceOpinions } from './slice.ts';
import { finish } from './steps.ts';

/** A product with less than this share of its category's reviews hardly moves the weights. */
const REFIT_SHARE = 0.05;

/** A category's reviews, counted once for all the products that are set against it. */
export class Category {
  readonly #slice: Slice;
  readonly #table = new OpinionTable();
  readonly #products: Map<string | undefined, SliceOpinions[]>;
  readonly #fit: Fit | undefined;

  constructor(slice: Slice, reviews: Iterable<SliceOpinions>) {
    this.#slice = slice;
    // Each product has its own intercept, so that a better product is not read as a weightier aspect.
    const rows = Array.from(reviews, (review) => ({
      ...review,
      source: JSON.stringify([review.productId, review.source]),
    }));
    for (const row of rows) this.#table.add(row);
    this.#products = groupBy(rows, ({ productId }) => productId);
    this.#fit = finish(fitting(this.#table));
  }

  /** The figures of its other products. Counts are exact, and only a large product's leaving calls for a new fit. */
  without(productId: string | undefined, method: Method): Measured {
    const own = this.#products.get(productId) ?? [];
    const options = own.length < REFIT_SHARE * this.#table.reviews ? { method, fit: this.#fit } : { method };
    for (const row of own) this.#table.remove(row);
    const measured = measure(this.#slice, this.#table, options);
    for (const row of own) this.#table.add(row);
    return measured;
  }
}

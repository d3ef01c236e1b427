import { LRUCache } from 'lru-cache';
import type { Resolved } from '../interpret/resolved.ts';
import type { Slice } from '../messages/comparison.ts';
import type { Method, Ranking } from '../messages/ranking.ts';
import { type Measured, measure } from '../ranking/compare.ts';
import { OpinionTable } from '../ranking/opinion-table.ts';
import { fitting } from '../ranking/rank.ts';
import { inSlice, windowOf } from '../ranking/slice.ts';
import { fillGradually, filterGradually, finishGradually } from '../store/gradually.ts';

/** The views of one page ask for the same slice within moments. */
const KEPT = { max: 32, ttl: 10_000 };

export async function measureGradually(
  slice: Slice,
  reviews: Iterable<Resolved>,
  method: Method,
): Promise<Measured> {
  const table = await fillGradually(new OpinionTable(), reviews);
  return measure(slice, table, { method, fit: await finishGradually(fitting(table)) });
}

/** Ranks slices of products. Requests for the same slice of the same version share the work. */
export class SliceRankings {
  readonly #select: (productId: string, slice: Slice) => Promise<Resolved[]>;
  readonly #kept = new LRUCache<string, Promise<Ranking>>(KEPT);

  constructor(select: (productId: string, slice: Slice) => Promise<Resolved[]>) {
    this.#select = select;
  }

  of(published: Ranking, slice: Slice, method: Method): Promise<Ranking> {
    const key = JSON.stringify([published.productId, published.version, slice, method]);
    const ranking = this.#kept.get(key) ?? this.#rank(published, slice, method);
    this.#kept.set(key, ranking, { noUpdateTTL: true });
    ranking.catch(() => this.#kept.delete(key));
    return ranking;
  }

  /** As in the published ranking, `reviews` counts all of the slice, and `window.reviews` those ranked. */
  async #rank(published: Ranking, slice: Slice, method: Method): Promise<Ranking> {
    const { productId, version, productName, category } = published;
    const all = await this.#select(productId, slice);
    const window = windowOf({ ...slice, window: published.window });
    const reviews = window ? await filterGradually(all, inSlice({ window })) : all;
    const { ranking } = await measureGradually({ productId }, reviews, method);
    return {
      ...ranking,
      version,
      productName,
      category,
      reviews: all.length,
      window: window && { ...window, reviews: reviews.length },
    };
  }
}

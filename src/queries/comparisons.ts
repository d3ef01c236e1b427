import { LRUCache } from 'lru-cache';
import { explain } from '../explanations/explain.ts';
import type { Themed } from '../explanations/traits.ts';
import type { Resolved } from '../interpret/resolved.ts';
import type { ProductCard } from '../messages/api.ts';
import type { Comparison, Slice } from '../messages/comparison.ts';
import { NotFoundError, UsageError } from '../messages/errors.ts';
import type { Method } from '../messages/ranking.ts';
import { type Catalogue, isTrouble, type Theme, type Themes } from '../messages/themes.ts';
import { Category } from '../ranking/category.ts';
import { compare, type Measured, type ThemeCounts } from '../ranking/compare.ts';
import { filterGradually, finishGradually, visitGradually } from '../store/gradually.ts';
import { byPlace, placeOf } from '../summaries/review-order.ts';
import { unlike } from '../themes/search.ts';
import { measureGradually } from './slice-rankings.ts';

const MAX_CATEGORY_REVIEWS = 500_000;
/** Long enough for each of a category's products to be set against it in turn. */
const CATEGORY_KEPT_MS = 60_000;
/** An explanation reads a sample of a category: past ten of its reviews for each of the product's, more tell nothing. */
const CATEGORY_SAMPLE = { least: 500, perReview: 10 };

/** What comparisons read of the products. */
interface Products {
  cards(): Promise<ProductCard[]>;
  themes(productId: string): Promise<Themes | undefined>;
  /** Given a catalogue, each comes with its themes. */
  reviews(productId: string, slice: Slice, catalogue?: Catalogue): Promise<Themed[]>;
}

interface Side {
  measured: Measured;
  reviews: Themed[];
}

/** Compares two slices. Against one of its products, a category stands for the others. */
export class Comparisons {
  readonly #products: Products;
  readonly #categories = new LRUCache<string, { category: Category; shuffled: Themed[] }>({
    max: 1,
    ttl: CATEGORY_KEPT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  constructor(products: Products) {
    this.#products = products;
  }

  async compare(a: Slice, b: Slice, method: Method): Promise<Comparison> {
    const { catalogue, themes } = await this.#sharedThemes(a, b);
    const [ofA, ofB] = [
      await this.#ofProduct(a, method, catalogue),
      await this.#ofProduct(b, method, catalogue),
    ];
    const first = ofA ?? (await this.#ofCategory(a, method, ofB));
    const second = ofB ?? (await this.#ofCategory(b, method, ofA));

    const comparison = compare(first.measured, second.measured, await countsOf(themes, first, second));
    const { meanRating, ratingScale: scale } = comparison;
    const aspects = new Set(
      [first, second].flatMap(({ measured }) => measured.ranking.aspects.map(({ id }) => id)),
    );
    const explaining =
      meanRating &&
      explain(first.reviews, second.reviews, { change: meanRating.b - meanRating.a, scale, themes, aspects });
    return {
      ...comparison,
      overlap: await overlapOf(first, second),
      explanation: explaining && (await finishGradually(explaining)),
    };
  }

  /** One catalogue to count two products by: the first's, and those of the second's themes that it lacks. */
  async #sharedThemes(first: Slice, second: Slice): Promise<{ catalogue?: Catalogue; themes: Theme[] }> {
    if (first.productId === undefined || second.productId === undefined) return { themes: [] };
    const [a, b] = [
      await this.#products.themes(first.productId),
      await this.#products.themes(second.productId),
    ];
    if (!a || !b) return { themes: [] };
    const added = unlike(b.catalogue.found, a.catalogue.found);
    return {
      catalogue: { ...a.catalogue, found: a.catalogue.found.concat(added) },
      themes: a.themes.concat(b.themes.filter(({ id }) => added.some((theme) => theme.id === id))),
    };
  }

  async #ofProduct(slice: Slice, method: Method, catalogue?: Catalogue): Promise<Side | undefined> {
    if (slice.productId === undefined) return undefined;
    const reviews = await this.#products.reviews(slice.productId, slice, catalogue);
    const measured = await measureGradually(
      slice,
      reviews.map(({ opinions }) => opinions),
      method,
    );
    return { measured, reviews };
  }

  async #ofCategory(slice: Slice, method: Method, product?: Side): Promise<Side> {
    if (slice.category === undefined) throw new UsageError('Each side needs a productId or a category.');
    const members = (await this.#products.cards()).filter(({ category }) => category === slice.category);
    if (members.length === 0)
      throw new NotFoundError(`No product has the category ${JSON.stringify(slice.category)}.`);
    if (members.reduce((sum, { reviews }) => sum + reviews, 0) > MAX_CATEGORY_REVIEWS) {
      throw new UsageError(
        `That category has over ${MAX_CATEGORY_REVIEWS} reviews, too many to compare at once. Compare two products.`,
      );
    }
    const key = JSON.stringify([slice, members.map(({ productId, version }) => [productId, version])]);
    const { category, shuffled } = this.#categories.get(key) ?? (await this.#load(slice, members));
    this.#categories.set(key, { category, shuffled });

    const productId = product?.measured.slice.productId;
    const wanted = product
      ? Math.max(CATEGORY_SAMPLE.least, CATEGORY_SAMPLE.perReview * product.reviews.length)
      : Infinity;
    return {
      measured: category.without(productId, method),
      reviews: shuffled.slice(0, wanted).filter(({ opinions }) => opinions.productId !== productId),
    };
  }

  async #load(slice: Slice, members: readonly ProductCard[]) {
    const all: Themed[][] = [];
    for (const { productId } of members) {
      const own = await this.#products.reviews(productId, slice).catch((error) => {
        // A product may be deleted while the others are read.
        if (!(error instanceof NotFoundError)) throw error;
      });
      all.push(own ?? []);
    }
    const shuffled = all
      .flat()
      .map((review) => ({ ...review, place: placeOf(review.opinions) }))
      .sort(byPlace);
    return {
      category: new Category(
        slice,
        shuffled.map(({ opinions }) => opinions),
      ),
      shuffled,
    };
  }
}

async function overlapOf(a: Side, b: Side): Promise<number> {
  const inA = new Set<Resolved>();
  await visitGradually(a.reviews, ({ opinions }) => inA.add(opinions));
  return (await filterGradually(b.reviews, ({ opinions }) => inA.has(opinions))).length;
}

/** How many reviews of each side are in each problem and request. */
async function countsOf(themes: readonly Theme[], a: Side, b: Side): Promise<ThemeCounts[]> {
  const counted = new Map<string, ThemeCounts>(
    themes.filter(isTrouble).map(({ id, name, kind }) => [id, { id, name, kind, reviews: [0, 0] }]),
  );
  for (const [side, { reviews }] of [a, b].entries()) {
    await visitGradually(reviews, ({ members }) => {
      for (const counts of new Set(members.map(({ entry }) => counted.get(entry.id))))
        if (counts) counts.reviews[side]++;
    });
  }
  return [...counted.values()];
}

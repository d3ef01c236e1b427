import { countedBy } from '../alerts/signs.ts';
import type { ask } from '../answers/ask.ts';
import type { Resolved } from '../interpret/resolved.ts';
import { Narrowing, type Slice } from '../messages/comparison.ts';
import type { ReviewFilter } from '../messages/found-review.ts';
import { filterGradually } from '../store/gradually.ts';
import { ThemeIndex } from '../themes/theme-index.ts';
import type { ProductReader } from './product-reader.ts';
import { newestFirst, says } from './reviews.ts';
import { rowsInTheme } from './themes.ts';

type Ask = (productId: string, question: string, slice: Slice) => ReturnType<typeof ask>;

/** Finds the reviews behind any count, newest first. */
export class ReviewFinder {
  readonly #products: ProductReader;
  readonly #ask: Ask;

  constructor(products: ProductReader, ask: Ask) {
    this.#products = products;
    this.#ask = ask;
  }

  async find(productId: string, filter: ReviewFilter): Promise<Resolved[]> {
    if (filter.question !== undefined) return this.#behindAnswer(productId, filter.question, filter);
    const alert =
      filter.alert === undefined ? undefined : await this.#products.alert(productId, filter.alert);
    // Dates replace the window, which plays no part in alerts.
    const slice = { ...filter, from: filter.from ?? alert?.from };
    const candidates =
      filter.theme === undefined
        ? await this.#products.select(productId, await this.#products.scope(productId, slice))
        : await this.#inTheme(productId, filter.theme, slice);
    const found = await filterGradually(candidates, says(filter));
    return newestFirst(alert ? await filterGradually(found, countedBy(alert)) : found, (review) => review);
  }

  async #behindAnswer(productId: string, question: string, filter: ReviewFilter): Promise<Resolved[]> {
    const { answer, counted } = await this.#ask(productId, question, Narrowing.parse(filter));
    const { polarity } = filter;
    const others = await this.find(productId, {
      ...filter,
      ...answer.slice,
      question: undefined,
      polarity: undefined,
    });
    // The answer's rows and the others need not be the same objects.
    const keyOf = ({ id, source }: Resolved) => JSON.stringify([id, source]);
    const wanted = new Set(
      [...counted].flatMap(([review, own]) => (own === (polarity ?? own) ? [keyOf(review)] : [])),
    );
    return filterGradually(others, (review) => wanted.has(keyOf(review)));
  }

  async #inTheme(productId: string, theme: string, slice: Slice): Promise<Resolved[]> {
    const published = await this.#products.themes(productId);
    return this.#products.read(productId, async (view) =>
      (await rowsInTheme(await view.index(ThemeIndex), published, theme, slice)).rows.map(
        ({ opinions }) => opinions,
      ),
    );
  }
}

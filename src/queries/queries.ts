import { setImmediate } from 'node:timers/promises';
import { countedBy, daysOf } from '../alerts/signs.ts';
import { ask } from '../answers/ask.ts';
import type { Product } from '../answers/product.ts';
import { loadMethod, loadSummarizer } from '../baselines/load.ts';
import type { Resolved } from '../interpret/resolved.ts';
import type { Alert } from '../messages/alert.ts';
import type { Facets, MentionQuotation, Page, ProductCard } from '../messages/api.ts';
import type { Comparison, Slice, TrendFilter } from '../messages/comparison.ts';
import { NotFoundError } from '../messages/errors.ts';
import type { FoundReview, ReviewFilter } from '../messages/found-review.ts';
import { compareNames } from '../messages/names.ts';
import type { Method, Ranking } from '../messages/ranking.ts';
import { productSearch } from '../messages/search.ts';
import { type Answer, DEFAULT_WORDS, SUMMARIZERS, type Summary } from '../messages/summary.ts';
import type { Themes } from '../messages/themes.ts';
import type { Period, Trend } from '../messages/trend.ts';
import { inSlice, isWhole } from '../ranking/slice.ts';
import { fillGradually, filterGradually } from '../store/gradually.ts';
import * as layout from '../store/layout.ts';
import { DEFAULT_CACHE_MB } from '../store/product-cache.ts';
import type { Store } from '../store/store.ts';
import { AnswerIndex, type AnswerOptions } from '../summaries/answer.ts';
import { SummaryIndex, type SummaryOptions, summarize } from '../summaries/summarize.ts';
import { ThemeIndex } from '../themes/theme-index.ts';
import { DAY_MS } from '../trends/calendar.ts';
import { spansOver, trendOf } from '../trends/series.ts';
import { Timeline } from '../trends/timeline.ts';
import { Comparisons } from './comparisons.ts';
import { Directory } from './directory.ts';
import { facetsOf } from './facets.ts';
import { mentionOf } from './mentions.ts';
import { type Paging, pageOf } from './page.ts';
import { ProductReader } from './product-reader.ts';
import { ReviewFinder } from './review-finder.ts';
import { describer, inBatches } from './reviews.ts';
import { SliceRankings } from './slice-rankings.ts';
import { themeMentionsOf, themesOfSlice } from './themes.ts';
import { type HeldRows, Views } from './views.ts';

/** The read side, which the commands and the server share. An unknown product is a `NotFoundError`. */
export class Queries {
  readonly store: Store;
  readonly #directory: Directory;
  readonly #products: ProductReader;
  readonly #finder: ReviewFinder;
  readonly #sliceRankings = new SliceRankings((productId, slice) => this.#products.select(productId, slice));
  readonly #comparisons = new Comparisons({
    cards: () => this.#directory.list(),
    themes: (productId) => this.#products.published(layout.themes, productId),
    reviews: (productId, slice, catalogue) => this.#products.themed(productId, slice, catalogue),
  });

  constructor(store: Store, cacheBytes = DEFAULT_CACHE_MB * 2 ** 20, heldRows?: HeldRows) {
    this.store = store;
    this.#directory = new Directory(store);
    this.#products = new ProductReader(store, new Views(store, cacheBytes, heldRows));
    this.#finder = new ReviewFinder(this.#products, (...asked) => this.#ask(...asked));
  }

  /** Open alerts first, then the most reviewed. The words of `q` are looked for in ids, names and categories. */
  async products({ q = '', ...paging }: Paging & { q?: string } = {}): Promise<Page<ProductCard>> {
    const all = await this.#directory.list();
    return pageOf(q.trim() ? all.filter(productSearch(q)) : all, paging);
  }

  /** The published ranking or, given a slice or another method, one made on the spot. */
  async ranking(productId: string, { method, ...slice }: Slice & { method?: Method } = {}): Promise<Ranking> {
    const published = await this.#products.ranking(productId);
    if (isWhole(slice) && (method ?? published.method) === published.method) return published;
    await loadMethod(method ?? published.method);
    return this.#sliceRankings.of(published, slice, method ?? published.method);
  }

  /** The published themes or, given a slice, their figures within it. `members` adds each one's reviews. */
  async themes(
    productId: string,
    { members = false, ...slice }: Slice & { members?: boolean } = {},
  ): Promise<Themes> {
    const published = await this.#products.themes(productId);
    if (isWhole(slice) && !members) return published;
    return this.#products.read(productId, async (view) =>
      themesOfSlice(await view.index(ThemeIndex), published, slice, members),
    );
  }

  async themeMentions(
    productId: string,
    theme: string,
    filter: Slice & Paging = {},
  ): Promise<Page<MentionQuotation>> {
    const published = await this.themes(productId);
    return this.#products.read(productId, async (view) =>
      themeMentionsOf(await view.index(ThemeIndex), published, theme, filter),
    );
  }

  /** The published summary or, given a slice, one made on the spot. */
  async summary(
    productId: string,
    slice: Slice = {},
    { words = DEFAULT_WORDS, summarizer = SUMMARIZERS[0] }: Partial<SummaryOptions> = {},
  ): Promise<Summary> {
    if (isWhole(slice)) return this.#products.published(layout.summaries, productId) as Promise<Summary>;
    const ranking = await this.ranking(productId, slice);
    const reviews = await this.#products.select(productId, { ...slice, window: ranking.window });
    await loadSummarizer(summarizer);
    const index = await fillGradually(new SummaryIndex(), reviews);
    return {
      type: 'summary',
      productId,
      version: ranking.version,
      ...summarize(index, ranking, { words, summarizer }),
    };
  }

  /** Newest first. Given a slice, those that count a review of it. */
  async alerts(productId: string, { offset, limit, ...slice }: Slice & Paging = {}): Promise<Page<Alert>> {
    const alerts = (await this.#products.published(layout.alerts, productId)) ?? [];
    alerts.sort((a, b) => Date.parse(b.to) - Date.parse(a.to) || compareNames(a.id, b.id));
    if (isWhole(slice)) return pageOf(alerts, { offset, limit });
    const belongs = inSlice(slice);
    const touching = await this.#products.read(productId, async (view) => {
      const timeline = await view.index(Timeline);
      return alerts.filter((alert) =>
        timeline.reviewsIn(daysOf(alert)).filter(belongs).some(countedBy(alert)),
      );
    });
    return pageOf(touching, { offset, limit });
  }

  alert(productId: string, id: string): Promise<Alert> {
    return this.#products.alert(productId, id);
  }

  /** Oldest first, over all of review time: the window plays no part. */
  async trends(
    productId: string,
    filter: Paging & TrendFilter & { period?: Period } = {},
  ): Promise<Page<Trend>> {
    const {
      period = 'week',
      from,
      to,
      reviewsFrom,
      reviewsTo,
      source,
      where,
      aspect = [],
      ...paging
    } = filter;
    const slice = { from: reviewsFrom, to: reviewsTo, source, version: filter.version, where };
    const belongs = inSlice({ from, to });
    return this.#products.read(productId, async (view) => {
      const timeline = isWhole(slice)
        ? await view.index(Timeline)
        : await fillGradually(new Timeline(), await filterGradually(view.reviews.values(), inSlice(slice)));
      const spans = spansOver(period, timeline.volume.days);
      const page = pageOf(
        spans.filter(({ first }) => belongs({ productId, time: first * DAY_MS })),
        paging,
      );
      const { version } = view.revision;
      const items: Trend[] = [];
      for (const span of page.items) {
        items.push({
          type: 'trend',
          productId,
          version,
          ...trendOf(timeline, period, span, [aspect].flat()),
        });
        await setImmediate();
      }
      return { ...page, items };
    });
  }

  /** One quotation for each review that a ranking counts under the aspect, newest first. */
  async mentions(
    productId: string,
    aspect: string,
    filter: ReviewFilter & Paging = {},
  ): Promise<Page<MentionQuotation>> {
    const page = pageOf(await this.#finder.find(productId, { ...filter, aspect }), filter);
    return { ...page, items: page.items.map((review) => mentionOf(review, aspect)) };
  }

  /** The whole reviews behind any count, newest first. */
  async reviews(productId: string, filter: ReviewFilter & Paging = {}): Promise<Page<FoundReview>> {
    const page = pageOf(await this.#finder.find(productId, filter), filter);
    return { ...page, items: page.items.map(await this.#describer(productId)) };
  }

  /** All of them, as they stood at the call. */
  async allReviews(productId: string, filter: ReviewFilter = {}): Promise<AsyncIterable<FoundReview[]>> {
    return inBatches(await this.#finder.find(productId, filter), await this.#describer(productId));
  }

  /** One review, whatever the window. Where two sources hold the id, `source` says which. */
  async review(productId: string, id: string, source?: string): Promise<FoundReview> {
    const [review] = await filterGradually(
      await this.#products.select(productId, { source }),
      (each) => each.id === id,
    );
    if (!review) throw new NotFoundError(`The product has no review ${JSON.stringify(id)}.`);
    return (await this.#describer(productId))(review);
  }

  /** Of all of a slice's reviews, whatever the window. */
  async facets(productId: string, slice: Slice = {}): Promise<Facets> {
    return facetsOf(await this.#products.select(productId, slice));
  }

  async answer(productId: string, query: string, options: AnswerOptions & Slice = {}): Promise<Answer> {
    return (await this.#ask(productId, query, options)).answer;
  }

  async compare(a: Slice, b: Slice, method: Method = 'em'): Promise<Comparison> {
    await loadMethod(method);
    return this.#comparisons.compare(a, b, method);
  }

  async #ask(productId: string, query: string, options: AnswerOptions & Slice) {
    const product: Product = {
      ranking: await this.#products.ranking(productId),
      facets: (slice) => this.facets(productId, slice),
      themes: (slice) => this.themes(productId, slice),
      reviews: (slice, catalogue) => this.#products.themed(productId, slice, catalogue),
      compare: (a, b) => this.compare({ ...a, productId }, { ...b, productId }),
      withIndex: (search) =>
        this.#products.read(productId, async (view) => search(await view.index(AnswerIndex))),
    };
    return ask(product, query, options);
  }

  async #describer(productId: string): Promise<(review: Resolved) => FoundReview> {
    return describer(await this.#products.published(layout.themes, productId));
  }
}

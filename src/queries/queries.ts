import { countedBy, daysOf } from '../alerts/signs.ts';
import { ask } from '../answers/ask.ts';
import type { Product } from '../answers/product.ts';
import { loadMethod, loadSummarizer } from '../baselines/load.ts';
import type { Themed } from '../explanations/traits.ts';
import type { Resolved } from '../interpret/resolved.ts';
import { ProductChanges } from '../ledger/product-changes.ts';
import type { Alert } from '../messages/alert.ts';
import type { Facets, MentionQuotation, Page, ProductCard } from '../messages/api.ts';
import { WHOLE_PRODUCT } from '../messages/change.ts';
import { type Comparison, Narrowing, type Slice, type TrendFilter } from '../messages/comparison.ts';
import { MergedError, NotFoundError, UnavailableError } from '../messages/errors.ts';
import type { FoundReview, ReviewFilter } from '../messages/found-review.ts';
import { compareNames } from '../messages/names.ts';
import type { Method, Ranking } from '../messages/ranking.ts';
import { productSearch } from '../messages/search.ts';
import { type Answer, DEFAULT_WORDS, SUMMARIZERS, type Summary } from '../messages/summary.ts';
import type { Catalogue, Themes } from '../messages/themes.ts';
import type { Period, Trend } from '../messages/trend.ts';
import { inSlice, isWhole, type Scope } from '../ranking/slice.ts';
import { fillGradually, filterGradually, visitGradually } from '../store/gradually.ts';
import * as layout from '../store/layout.ts';
import { DEFAULT_CACHE_MB } from '../store/product-cache.ts';
import { REBUILDING, type Store } from '../store/store.ts';
import type { Table } from '../store/table.ts';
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
import { describer, inBatches, newestFirst, says } from './reviews.ts';
import { SliceRankings } from './slice-rankings.ts';
import { rowsInTheme, rowsOf, themeMentionsOf, themesOfSlice } from './themes.ts';
import { type HeldRows, type View, Views } from './views.ts';

/** The read side, which the commands and the server share. An unknown product is a `NotFoundError`. */
export class Queries {
  readonly store: Store;
  readonly #directory: Directory;
  readonly #views: Views;
  readonly #sliceRankings = new SliceRankings((productId, slice) => this.#select(productId, slice));
  readonly #comparisons = new Comparisons({
    cards: () => this.#directory.list(),
    themes: (productId) => this.#published(layout.themes, productId),
    reviews: (productId, slice, catalogue) => this.#themed(productId, slice, catalogue),
  });

  constructor(store: Store, cacheBytes = DEFAULT_CACHE_MB * 2 ** 20, heldRows?: HeldRows) {
    this.store = store;
    this.#directory = new Directory(store);
    this.#views = new Views(store, cacheBytes, heldRows);
  }

  /** Open alerts first, then the most reviewed. The words of `q` are looked for in ids, names and categories. */
  async products({ q = '', ...paging }: Paging & { q?: string } = {}): Promise<Page<ProductCard>> {
    const all = await this.#directory.list();
    return pageOf(q.trim() ? all.filter(productSearch(q)) : all, paging);
  }

  /** The published ranking or, given a slice or another method, one made on the spot. */
  async ranking(productId: string, { method, ...slice }: Slice & { method?: Method } = {}): Promise<Ranking> {
    const published = await this.#publishedRanking(productId);
    if (isWhole(slice) && (method ?? published.method) === published.method) return published;
    await loadMethod(method ?? published.method);
    return this.#sliceRankings.of(published, slice, method ?? published.method);
  }

  /** The published themes or, given a slice, their figures within it. `members` adds each one's reviews. */
  async themes(
    productId: string,
    { members = false, ...slice }: Slice & { members?: boolean } = {},
  ): Promise<Themes> {
    const published = await this.#published(layout.themes, productId);
    // A product that an earlier release stored has none until its first refresh.
    if (!published) throw new UnavailableError("The product's themes are being found. Try again shortly.");
    if (isWhole(slice) && !members) return published;
    return this.#read(productId, async (view) =>
      themesOfSlice(await view.index(ThemeIndex), published, slice, members),
    );
  }

  async themeMentions(
    productId: string,
    theme: string,
    filter: Slice & Paging = {},
  ): Promise<Page<MentionQuotation>> {
    const published = await this.themes(productId);
    return this.#read(productId, async (view) =>
      themeMentionsOf(await view.index(ThemeIndex), published, theme, filter),
    );
  }

  /** The published summary or, given a slice, one made on the spot. */
  async summary(
    productId: string,
    slice: Slice = {},
    { words = DEFAULT_WORDS, summarizer = SUMMARIZERS[0] }: Partial<SummaryOptions> = {},
  ): Promise<Summary> {
    if (isWhole(slice)) return this.#published(layout.summaries, productId) as Promise<Summary>;
    const ranking = await this.ranking(productId, slice);
    const reviews = await this.#select(productId, { ...slice, window: ranking.window });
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
    const alerts = (await this.#published(layout.alerts, productId)) ?? [];
    alerts.sort((a, b) => Date.parse(b.to) - Date.parse(a.to) || compareNames(a.id, b.id));
    if (isWhole(slice)) return pageOf(alerts, { offset, limit });
    const belongs = inSlice(slice);
    const touching = await this.#read(productId, async (view) => {
      const timeline = await view.index(Timeline);
      return alerts.filter((alert) =>
        timeline.reviewsIn(daysOf(alert)).filter(belongs).some(countedBy(alert)),
      );
    });
    return pageOf(touching, { offset, limit });
  }

  async alert(productId: string, id: string): Promise<Alert> {
    const alert = (await this.#published(layout.alerts, productId))?.find((each) => each.id === id);
    if (!alert) throw new NotFoundError(`The product has no alert ${JSON.stringify(id)}.`);
    return alert;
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
    return this.#read(productId, async (view) => {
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
      await visitGradually(page.items, (span) => {
        items.push({
          type: 'trend',
          productId,
          version,
          ...trendOf(timeline, period, span, [aspect].flat()),
        });
      });
      return { ...page, items };
    });
  }

  /** One quotation for each review that a ranking counts under the aspect, newest first. */
  async mentions(
    productId: string,
    aspect: string,
    filter: ReviewFilter & Paging = {},
  ): Promise<Page<MentionQuotation>> {
    const page = pageOf(await this.#find(productId, { ...filter, aspect }), filter);
    return { ...page, items: page.items.map((review) => mentionOf(review, aspect)) };
  }

  /** The whole reviews behind any count, newest first. */
  async reviews(productId: string, filter: ReviewFilter & Paging = {}): Promise<Page<FoundReview>> {
    const page = pageOf(await this.#find(productId, filter), filter);
    return { ...page, items: page.items.map(await this.#describer(productId)) };
  }

  /** All of them, as they stood at the call. */
  async allReviews(productId: string, filter: ReviewFilter = {}): Promise<AsyncIterable<FoundReview[]>> {
    return inBatches(await this.#find(productId, filter), await this.#describer(productId));
  }

  /** One review, whatever the window. Where two sources hold the id, `source` says which. */
  async review(productId: string, id: string, source?: string): Promise<FoundReview> {
    const [review] = await filterGradually(
      await this.#select(productId, { source }),
      (each) => each.id === id,
    );
    if (!review) throw new NotFoundError(`The product has no review ${JSON.stringify(id)}.`);
    return (await this.#describer(productId))(review);
  }

  /** Of all of a slice's reviews, whatever the window. */
  async facets(productId: string, slice: Slice = {}): Promise<Facets> {
    return facetsOf(await this.#select(productId, slice));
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
      ranking: await this.#publishedRanking(productId),
      facets: (slice) => this.facets(productId, slice),
      themes: (slice) => this.themes(productId, slice),
      reviews: (slice, catalogue) => this.#themed(productId, slice, catalogue),
      compare: (a, b) => this.compare({ ...a, productId }, { ...b, productId }),
      withIndex: (search) => this.#read(productId, async (view) => search(await view.index(AnswerIndex))),
    };
    return ask(product, query, options);
  }

  async #themed(productId: string, slice: Slice, catalogue?: Catalogue): Promise<Themed[]> {
    const scope = await this.#scope(productId, slice);
    if (!catalogue)
      return (await this.#select(productId, scope)).map((opinions) => ({ opinions, members: [] }));
    return this.#read(productId, async (view) => {
      const rows = await rowsOf(await view.index(ThemeIndex), catalogue, scope);
      // The index's own rows change with its catalogue, so they are copied.
      return rows.map(({ opinions, members }) => ({ opinions, members }));
    });
  }

  async #publishedRanking(productId: string): Promise<Ranking> {
    const published = await layout.rankings.get(this.store.partitionOf(productId), productId);
    if (!published?.reviews) throw await this.#absence(productId);
    return published;
  }

  /** A slice within the window that the product is ranked over, so that every count is of the same reviews. */
  async #scope(productId: string, slice: Slice): Promise<Scope> {
    return { ...slice, window: (await this.#publishedRanking(productId)).window };
  }

  async #select(productId: string, scope: Scope): Promise<Resolved[]> {
    const rows = (await this.#views.held(productId)) ?? (await this.#read(productId, reviewsIn));
    return filterGradually(rows, inSlice(scope));
  }

  async #find(productId: string, filter: ReviewFilter): Promise<Resolved[]> {
    if (filter.question !== undefined) return this.#behindAnswer(productId, filter.question, filter);
    const alert = filter.alert === undefined ? undefined : await this.alert(productId, filter.alert);
    // Dates replace the window, which plays no part in alerts.
    const slice = { ...filter, from: filter.from ?? alert?.from };
    const candidates =
      filter.theme === undefined
        ? await this.#select(productId, await this.#scope(productId, slice))
        : await this.#inTheme(productId, filter.theme, slice);
    const found = await filterGradually(candidates, says(filter));
    return newestFirst(alert ? await filterGradually(found, countedBy(alert)) : found, (review) => review);
  }

  async #behindAnswer(productId: string, question: string, filter: ReviewFilter): Promise<Resolved[]> {
    const { answer, counted } = await this.#ask(productId, question, Narrowing.parse(filter));
    const { polarity } = filter;
    const others = await this.#find(productId, {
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
    const published = await this.themes(productId);
    return this.#read(productId, async (view) =>
      (await rowsInTheme(await view.index(ThemeIndex), published, theme, slice)).rows.map(
        ({ opinions }) => opinions,
      ),
    );
  }

  async #describer(productId: string): Promise<(review: Resolved) => FoundReview> {
    return describer(await this.#published(layout.themes, productId));
  }

  async #published<Value>(table: Table<Value>, productId: string): Promise<Value | undefined> {
    const tables = this.store.partitionOf(productId);
    const [card, value] = await Promise.all([
      layout.cards.get(tables, productId),
      table.get(tables, productId),
    ]);
    if (!card) throw await this.#absence(productId);
    return value;
  }

  async #absence(productId: string): Promise<Error> {
    const name = JSON.stringify(productId);
    if (await this.store.isRebuilding?.(productId))
      return new UnavailableError(
        `The store is being rebuilt, and ${name} is not back yet. Try again shortly.`,
      );
    const own = await layout.reviewsOf(productId).get(this.store.partitionOf(productId), WHOLE_PRODUCT);
    const { mergedInto } = new ProductChanges(own);
    return mergedInto
      ? new MergedError(productId, mergedInto)
      : new NotFoundError(`There is no product ${name}.`);
  }

  async #read<Result>(productId: string, reader: (view: View) => Result | Promise<Result>): Promise<Result> {
    const result = await this.#views.read(productId, (view) =>
      view.revision.writer === REBUILDING ? undefined : reader(view),
    );
    if (result === undefined) throw await this.#absence(productId);
    return result;
  }
}

const reviewsIn = ({ reviews }: View) => [...reviews.values()];

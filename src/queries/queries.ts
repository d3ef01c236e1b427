import type { Resolved } from '../interpret/resolved.ts';
import type { Alert } from '../messages/alert.ts';
import type { Facets, MentionQuotation, Page, ProductCard } from '../messages/api.ts';
import type { Comparison, Slice } from '../messages/comparison.ts';
import { NotFoundError, UnavailableError, UsageError } from '../messages/errors.ts';
import { compareNames } from '../messages/names.ts';
import type { Method, Ranking } from '../messages/ranking.ts';
import type { Answer, Summary } from '../messages/summary.ts';
import type { Themes } from '../messages/themes.ts';
import type { Period, Trend } from '../messages/trend.ts';
import { compare, type ThemeCounts } from '../ranking/compare.ts';
import { inSlice, rankSlice, type Side } from '../ranking/slice.ts';
import * as layout from '../store/layout.ts';
import { DEFAULT_CACHE_MB } from '../store/product-cache.ts';
import type { Store } from '../store/store.ts';
import { AnswerIndex, type AnswerOptions, answer } from '../summaries/answer.ts';
import { ThemeIndex } from '../themes/theme-index.ts';
import { trendsOf } from '../trends/series.ts';
import { Timeline } from '../trends/timeline.ts';
import { Directory } from './directory.ts';
import { facetsOf } from './facets.ts';
import { type MentionFilter, MentionIndex, mentionsOf } from './mentions.ts';
import { type Paging, pageOf } from './page.ts';
import { countsOf, sharedThemes, themeMentionsOf, themesOfSlice } from './themes.ts';
import { type View, Views } from './views.ts';

const MAX_CATEGORY_REVIEWS = 500_000;

/** The read side, which the commands and the server share. An unknown product is a `NotFoundError`. */
export class Queries {
  readonly store: Store;
  readonly #directory: Directory;
  readonly #views: Views;

  constructor(store: Store, cacheBytes = DEFAULT_CACHE_MB * 2 ** 20) {
    this.store = store;
    this.#directory = new Directory(store);
    this.#views = new Views(store, cacheBytes);
  }

  /** Open alerts first, then the most reviewed. `q` is looked for in ids, names and categories. */
  async products({ q = '', ...paging }: Paging & { q?: string } = {}): Promise<Page<ProductCard>> {
    const all = await this.#directory.list();
    const wanted = q.trim().toLowerCase();
    const matches = ({ productId, productName, category }: ProductCard) =>
      [productId, productName, category].some((name) => name?.toLowerCase().includes(wanted));
    return pageOf(wanted ? all.filter(matches) : all, paging);
  }

  /** The published ranking or, given a slice or another method, one made on the spot. */
  async ranking(productId: string, { method, ...slice }: Slice & { method?: Method } = {}): Promise<Ranking> {
    const published = await layout.rankings.get(this.store.partitionOf(productId), productId);
    if (!published?.reviews) throw unknownProduct(productId);
    if (isWhole(slice) && (method ?? published.method) === published.method) return published;
    const { version, productName, category } = published;
    const side = await this.#side({ ...slice, productId });
    return { ...rankSlice(side, method ?? published.method), version, productName, category };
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

  summary(productId: string): Promise<Summary> {
    return this.#published(layout.summaries, productId) as Promise<Summary>;
  }

  /** Newest first. */
  async alerts(productId: string, paging: Paging = {}): Promise<Page<Alert>> {
    const alerts = (await this.#published(layout.alerts, productId)) ?? [];
    alerts.sort((a, b) => Date.parse(b.to) - Date.parse(a.to) || compareNames(a.id, b.id));
    return pageOf(alerts, paging);
  }

  /** Oldest first. `from` and `to` bound the periods' starts. */
  async trends(
    productId: string,
    { period = 'week', from, to, ...paging }: Paging & Pick<Slice, 'from' | 'to'> & { period?: Period } = {},
  ): Promise<Page<Trend>> {
    const { version, series } = await this.#read(productId, async (view) => ({
      version: view.revision.version,
      series: trendsOf(await view.index(Timeline), period),
    }));
    const belongs = inSlice({ from, to });
    const trends = series
      .filter(({ start }) => belongs({ productId, createdAt: start }))
      .map((figures): Trend => ({ type: 'trend', productId, version, ...figures }));
    return pageOf(trends, paging);
  }

  async mentions(
    productId: string,
    aspect: string,
    filter: MentionFilter = {},
  ): Promise<Page<MentionQuotation>> {
    return this.#read(productId, async (view) => mentionsOf(await view.index(MentionIndex), aspect, filter));
  }

  async facets(productId: string): Promise<Facets> {
    return this.#read(productId, ({ reviews }) => facetsOf(reviews.values()));
  }

  async answer(productId: string, query: string, options: AnswerOptions = {}): Promise<Answer> {
    const figures = await this.#read(productId, async (view) =>
      answer(await view.index(AnswerIndex), query, options),
    );
    return { type: 'answer', productId, ...figures };
  }

  async compare(a: Slice, b: Slice, method: Method = 'em'): Promise<Comparison> {
    return compare(await this.#side(a), await this.#side(b), method, await this.#themeCounts(a, b));
  }

  async #themeCounts(a: Slice, b: Slice): Promise<ThemeCounts[]> {
    if (a.productId === undefined || b.productId === undefined) return [];
    const ofA = await this.#published(layout.themes, a.productId);
    const ofB = await this.#published(layout.themes, b.productId);
    if (!ofA || !ofB) return [];
    const { catalogue, themes } = sharedThemes(ofA, ofB);
    const count = (productId: string, slice: Slice) =>
      this.#read(productId, async (view) => countsOf(await view.index(ThemeIndex), catalogue, slice));
    const [inA, inB] = [await count(a.productId, a), await count(b.productId, b)];
    return themes.map(({ id, name, kind }) => ({
      id,
      name,
      kind,
      reviews: [inA.get(id) ?? 0, inB.get(id) ?? 0],
    }));
  }

  async #published<Value>(table: layout.Table<Value>, productId: string): Promise<Value | undefined> {
    const tables = this.store.partitionOf(productId);
    const [card, value] = await Promise.all([
      layout.cards.get(tables, productId),
      table.get(tables, productId),
    ]);
    if (!card) throw unknownProduct(productId);
    return value;
  }

  async #read<Result>(productId: string, reader: (view: View) => Result | Promise<Result>): Promise<Result> {
    const result = await this.#views.read(productId, reader);
    if (result === undefined) throw unknownProduct(productId);
    return result;
  }

  async #side(slice: Slice): Promise<Side> {
    if (slice.productId !== undefined) {
      return { slice, reviews: await this.#read(slice.productId, reviewsIn) };
    }
    if (slice.category === undefined) throw new UsageError('Each side needs a productId or a category.');
    const members = (await this.#directory.list()).filter(({ category }) => category === slice.category);
    if (members.length === 0)
      throw new NotFoundError(`No product has the category ${JSON.stringify(slice.category)}.`);
    if (members.reduce((sum, { reviews }) => sum + reviews, 0) > MAX_CATEGORY_REVIEWS) {
      throw new UsageError(
        `That category has over ${MAX_CATEGORY_REVIEWS} reviews, too many to compare at once. Compare two products.`,
      );
    }
    const reviews: Resolved[][] = [];
    for (const { productId } of members) reviews.push((await this.#views.read(productId, reviewsIn)) ?? []);
    return { slice, reviews: reviews.flat() };
  }
}

const isWhole = (slice: Slice) => Object.values(slice).every((value) => value === undefined);
const reviewsIn = ({ reviews }: View) => [...reviews.values()];

function unknownProduct(productId: string): NotFoundError {
  return new NotFoundError(`There is no product ${JSON.stringify(productId)}.`);
}

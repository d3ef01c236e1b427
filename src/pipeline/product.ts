import { isDeepStrictEqual } from 'node:util';
import { AlertWatch } from '../alerts/watch.ts';
import type { Resolved } from '../interpret/resolved.ts';
import { ProductChanges } from '../ledger/product-changes.ts';
import type { AlertMark } from '../messages/alert.ts';
import type { ProductCard } from '../messages/api.ts';
import { WHOLE_PRODUCT } from '../messages/change.ts';
import { type Publication, serialise } from '../messages/publication.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Summary } from '../messages/summary.ts';
import type { Themes } from '../messages/themes.ts';
import { OpinionTable } from '../ranking/opinion-table.ts';
import { type Ranked, rank } from '../ranking/rank.ts';
import type { Steps } from '../ranking/steps.ts';
import type { Holding } from '../store/holding.ts';
import { LabelCounts } from '../store/label-counts.ts';
import * as layout from '../store/layout.ts';
import { ReviewSet } from '../store/review-set.ts';
import type { Tables, Write } from '../store/store.ts';
import { Window } from '../store/window.ts';
import { SummaryIndex, summarize } from '../summaries/summarize.ts';
import { ThemeTracker } from '../themes/tracker.ts';
import { trendsTouching } from '../trends/series.ts';
import { dayOf, Timeline } from '../trends/timeline.ts';
import { cardOf, cardWrite, countOpen } from './card.ts';
import type { RankerSettings } from './settings.ts';
import type { ProductTaxonomy } from './taxonomies.ts';

/** Below this many reviews a reader reloads a product as cheaply as it would follow a journal. */
const JOURNAL_FROM_REVIEWS = 500;
const JOURNAL_MAX_IDS = 1000;

/** What a refresh has to commit. */
export interface Output {
  writes: Write[];
  publications: Publication[];
}

/** One product as its ranker holds it in memory: its reviews, and all that is computed from them. */
export class Product {
  readonly reviews = new ReviewSet((row) => this.#noteRevised(row));

  readonly #id: string;
  readonly #settings: RankerSettings;
  readonly #table = new OpinionTable();
  readonly #summaryIndex = new SummaryIndex();
  readonly #themes = new ThemeTracker((id) => this.reviews.withId(id));
  readonly #timeline = this.reviews.attach(new Timeline());
  readonly #watch = this.reviews.attach(new AlertWatch(this.#timeline));
  readonly #names = this.reviews.attach(new LabelCounts('productName'));
  readonly #categories = this.reviews.attach(new LabelCounts('category'));
  readonly #analyzers = this.reviews.attach(new LabelCounts('analyzer'));
  readonly #window;
  readonly #writer = Math.random().toString(36).slice(2);
  #head?: layout.Head;
  /** The themes last published, by which its alerts are named. */
  #listed?: Themes;
  #marks: readonly AlertMark[] = [];
  /** Changes that arrive while the stored reviews load, and must be applied after them. */
  #early?: Holding[] = [];
  /** The name that a person gave it. */
  #name?: string;
  #changedIds: string[] = [];
  /** The card of the last version, for as long as no review has changed since. */
  #card?: ProductCard;
  /** The version of the last summary, unless a review has left since, whose words that summary may quote. */
  #summarized?: number;
  #isFresh = true;
  #notedAnalyzers?: string[];
  /** The days of the rows that a new interpretation has changed since the last details. */
  readonly #revisedDays = new Set<number>();
  /** Whether the taxonomy has changed since the last details. What that alone uncovers is no news. */
  #regrouped = false;

  constructor(id: string, settings: RankerSettings, taxonomy: ProductTaxonomy) {
    this.#id = id;
    this.#settings = settings;
    this.define(taxonomy);
    const ranked = [this.#table, this.#summaryIndex, this.#themes];
    if (settings.window) this.#window = this.reviews.attach(new Window<Resolved>(settings.window, ranked));
    else for (const accumulator of ranked) this.reviews.attach(accumulator);
  }

  /** Its current rows, if it made that revision, and so holds all that the revision does. */
  rowsOf({ writer }: layout.Revision): Resolved[] | undefined {
    return writer === this.#writer ? [...this.reviews.values()] : undefined;
  }

  get loaded(): boolean {
    return this.#early === undefined;
  }

  /** Whether the published themes, summary, trends and alerts only lack new reviews, and so can wait. */
  get detailsMayTrail(): boolean {
    return this.#summarized !== undefined;
  }

  /** Whether it has had no details since it was loaded. */
  get isFresh(): boolean {
    return this.#isFresh;
  }

  async load(tables: Tables): Promise<void> {
    [this.#head, this.#watch.alerts = [], this.#themes.catalogue = this.#themes.catalogue] =
      await Promise.all([
        layout.heads.get(tables, this.#id),
        layout.alerts.get(tables, this.#id),
        layout.catalogues.get(tables, this.#id),
        this.reviews.load(tables, this.#id),
      ]);
    this.#watch.arrivals = this.#head?.arrivals ?? this.#watch.arrivals;
    const own = await layout.reviewsOf(this.#id).get(tables, WHOLE_PRODUCT);
    this.#name = new ProductChanges(own).name;
    for (const holding of this.#early ?? []) this.#put(holding);
    this.reviews.revise();
    this.#early = undefined;
    // Which rows differ from the last version's is no longer known.
    if (this.#head?.interpretation && this.#head.interpretation !== this.reviews.interpreter.digest) {
      for (const day of this.#timeline.volume.days) this.#revisedDays.add(day);
    }
  }

  apply(holding: Holding): void {
    if (this.reviews.has(holding.id)) this.#summarized = undefined;
    if (this.#early) this.#early.push(holding);
    else this.#put(holding);
    this.#card = undefined;
    if (this.#changedIds.length <= JOURNAL_MAX_IDS) this.#changedIds.push(holding.id);
  }

  #put(holding: Holding): void {
    if (holding.id === WHOLE_PRODUCT) this.#name = new ProductChanges(holding).name;
    else this.reviews.put(holding);
  }

  /** A new taxonomy calls for a new version, as new reviews do. */
  define({ rules, themes, marks }: ProductTaxonomy): void {
    this.#marks = marks;
    if (rules.id === this.reviews.interpreter.rules.id) return;
    this.reviews.interpreter.rules = rules;
    this.#themes.definitions = themes;
    this.#card = undefined;
    this.#summarized = undefined;
  }

  /** Makes and publishes the next version, unless no review has changed since the last. */
  rerank(output: Output): ProductCard {
    if (this.#card) return this.#card;
    const { writes, publications } = output;
    const productId = this.#id;
    const version = (this.#head?.version ?? 0) + 1;
    this.reviews.revise();
    const { rules, digest } = this.reviews.interpreter;
    this.#regrouped ||= this.#head?.rules !== undefined && this.#head.rules !== rules.id;
    const window = this.#window?.settle();
    const { figures, warmStart } = this.#rank();
    const ranking: Ranking = {
      type: 'ranking',
      productId,
      version,
      productName: this.#name ?? this.#names.ranked()[0]?.name,
      category: this.#categories.ranked()[0]?.name,
      ...figures,
      reviews: this.reviews.size,
      window,
    };
    this.#card = cardOf(ranking, this.#watch.alerts);
    this.#head = {
      productId,
      version,
      writer: this.#writer,
      warmStart,
      rules: rules.id,
      interpretation: digest,
      arrivals: this.#watch.arrivals,
    };
    publications.push(ranking);
    writes.push(
      layout.heads.put(productId, this.#head),
      [layout.rankings.name, productId, serialise(ranking)],
      cardWrite(this.#card),
    );
    if (ranking.reviews >= JOURNAL_FROM_REVIEWS && this.#changedIds.length <= JOURNAL_MAX_IDS) {
      const entry = { version, writer: this.#writer, ids: this.#changedIds };
      writes.push(layout.journalOf(productId).put(layout.journalKey(version), entry));
    }
    this.#changedIds = [];
    writes.push(...this.#noteAnalyzers());
    return this.#card;
  }

  /** Works on the costly part of the details for about so long, and says whether that is done. */
  prepareDetails(milliseconds: number, now: number): boolean {
    this.#window?.settle();
    return this.#themes.prepare(milliseconds) && this.#watch.prepare(milliseconds, now);
  }

  /**
   * Counts themes, summarises, recounts the trends of the given days and looks for incidents. It gives the time at
   * which an alert needs another refresh, even if no review changes. None may change between the steps.
   */
  *detail(output: Output, days: number[], now: number, finite: boolean): Steps<{ wakeAt?: number }> {
    const { writes, publications } = output;
    const card = this.rerank(output);
    const { productId, version } = card;
    this.#isFresh = false;
    if (this.#summarized !== version) {
      yield* this.#publishThemes(output, card);
      // Working out a ranking again costs less than collecting one that was kept until now.
      const ranking = publications.find((message) => message.type === 'ranking') ?? this.#rank().figures;
      const quotations = summarize(this.#summaryIndex, ranking, this.#settings);
      const summary: Summary = { type: 'summary', productId, version, ...quotations };
      publications.push(summary);
      writes.push([layout.summaries.name, productId, serialise(summary)]);
      this.#summarized = version;
    }
    for (const trend of yield* trendsTouching(this.#timeline, [...days, ...this.#revisedDays])) {
      publications.push({ type: 'trend', productId, version, ...trend });
    }

    this.#revisedDays.clear();

    const before = this.#watch.alerts;
    const { announce, wakeAt } = yield* this.#watch.update({
      now,
      product: card,
      themes: this.#listed,
      marks: this.#marks,
      days: finite ? undefined : days,
      regrouped: this.#regrouped,
      pauseMs: this.#settings.backfillPause * 1000,
    });
    const { alerts, arrivals } = this.#watch;
    if (this.#head && this.#head.arrivals !== arrivals) {
      this.#head = { ...this.#head, arrivals };
      writes.push(layout.heads.put(productId, this.#head));
    }
    this.#regrouped = false;
    card.openAlerts = countOpen(alerts);
    if (alerts.length + before.length > 0) writes.push(layout.alerts.put(productId, alerts), cardWrite(card));
    publications.push(...announce);
    return { wakeAt };
  }

  *#publishThemes({ writes, publications }: Output, card: ProductCard): Steps<void> {
    const { productId, version, productName, ratingScale } = card;
    const before = this.#themes.catalogue;
    const window = this.#window?.settle();
    const figures = yield* this.#themes.figures(card);
    const { catalogue } = this.#themes;
    const themes: Themes = {
      type: 'themes',
      productId,
      version,
      productName,
      ratingScale,
      window,
      ...figures,
      catalogue,
    };
    this.#listed = themes;
    publications.push(themes);
    writes.push([layout.themes.name, productId, serialise(themes)]);
    if (!isDeepStrictEqual(catalogue, before)) writes.push(layout.catalogues.put(productId, catalogue));
  }

  #noteAnalyzers(): Write[] {
    const counts = this.#analyzers.ranked();
    const analyzers = counts.map(({ name }) => name);
    if (counts.reduce((sum, { reviews }) => sum + reviews, 0) < this.reviews.size) analyzers.push('');
    if (isDeepStrictEqual(analyzers, this.#notedAnalyzers)) return [];
    this.#notedAnalyzers = analyzers;
    const productId = this.#id;
    return [
      analyzers.length > 0
        ? layout.taggedBy.put(productId, { productId, analyzers })
        : layout.taggedBy.remove(productId),
    ];
  }

  #noteRevised(row: Resolved): void {
    if (!this.loaded) return;
    const day = dayOf(row);
    if (day !== undefined) this.#revisedDays.add(day);
  }

  #rank(): Ranked {
    return rank(this.#table, { method: this.#settings.method, warmStart: this.#head?.warmStart });
  }
}

import type { Alert } from '../messages/alert.ts';
import type { ProductCard } from '../messages/api.ts';
import type { Change } from '../messages/change.ts';
import type { Opinions } from '../messages/opinions.ts';
import { type Publication, serialise } from '../messages/publication.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Summary } from '../messages/summary.ts';
import { OpinionTable } from '../ranking/opinion-table.ts';
import { rank } from '../ranking/rank.ts';
import * as layout from '../store/layout.ts';
import { ReviewSet } from '../store/review-set.ts';
import type { Tables, Write } from '../store/store.ts';
import { Tally } from '../store/tally.ts';
import { Window } from '../store/window.ts';
import { SummaryIndex, summarize } from '../summaries/summarize.ts';
import { findAlerts } from '../trends/alerts.ts';
import { holdAfter, reconcileAlerts } from '../trends/reconcile.ts';
import { trendsTouching } from '../trends/series.ts';
import { Timeline } from '../trends/timeline.ts';
import type { RankerSettings } from './settings.ts';

/** Below this many reviews a reader reloads a product as cheaply as it would follow a journal. */
const JOURNAL_FROM_REVIEWS = 500;
const JOURNAL_MAX_IDS = 1000;

export interface Refreshed {
  writes: Write[];
  publications: Publication[];
  rankingMs: number;
  /** An alert waits for a backfill to end, so the product needs another refresh even if nothing changes. */
  held: boolean;
}

/** One product as its ranker holds it in memory: its reviews, and all that is computed from them. */
export class Product {
  readonly reviews = new ReviewSet();
  /** The earliest time for its next refresh, which the scheduler sets. */
  restsUntil = 0;

  readonly #id: string;
  readonly #settings: RankerSettings;
  readonly #table = new OpinionTable();
  readonly #summaryIndex = new SummaryIndex();
  readonly #timeline = this.reviews.attach(new Timeline());
  readonly #names = this.reviews.attach(new Tally('productName'));
  readonly #categories = this.reviews.attach(new Tally('category'));
  readonly #window;
  readonly #writer = Math.random().toString(36).slice(2);
  #head?: layout.Head;
  #alerts: Alert[] = [];
  /** Changes that arrive while the stored reviews load, and must be applied after them. */
  #early?: Change[] = [];
  #changedIds: string[] = [];
  #holdUntil = 0;
  /** The last ranking, for as long as it is current and an alert is held. */
  #awaitingAlert?: Ranking;

  constructor(id: string, settings: RankerSettings) {
    this.#id = id;
    this.#settings = settings;
    const ranked = [this.#table, this.#summaryIndex];
    if (settings.window) this.#window = this.reviews.attach(new Window<Opinions>(settings.window, ranked));
    else for (const accumulator of ranked) this.reviews.attach(accumulator);
  }

  get loaded(): boolean {
    return this.#early === undefined;
  }

  async load(tables: Tables): Promise<void> {
    [this.#head, this.#alerts = []] = await Promise.all([
      layout.heads.get(tables, this.#id),
      layout.alerts.get(tables, this.#id),
      this.reviews.load(tables, this.#id),
    ]);
    for (const change of this.#early ?? []) this.reviews.put(change);
    this.#early = undefined;
  }

  apply(change: Change): void {
    if (this.#early) this.#early.push(change);
    else this.reviews.put(change);
    this.#awaitingAlert = undefined;
    if (this.#changedIds.length <= JOURNAL_MAX_IDS) this.#changedIds.push(change.id);
  }

  /** Makes the next version, unless only an alert was waiting, and looks for incidents. */
  refresh(days: number[], now: number, holdsBackfill: boolean): Refreshed {
    const refreshed: Refreshed = { writes: [], publications: [], rankingMs: 0, held: false };
    const ranking = this.#awaitingAlert ?? this.#nextVersion(days, refreshed);

    if (holdsBackfill) this.#holdUntil = Math.max(this.#holdUntil, holdAfter(days, now));
    const found = findAlerts(this.#timeline, this.#id);
    const { alerts, announce, held } = reconcileAlerts(found, this.#alerts, now, this.#holdUntil);
    if (alerts.length + this.#alerts.length > 0) refreshed.writes.push(layout.alerts.put(this.#id, alerts));
    this.#alerts = alerts;
    this.#awaitingAlert = held ? ranking : undefined;

    refreshed.writes.push(
      ranking.reviews > 0
        ? layout.cards.put(this.#id, cardOf(ranking, alerts))
        : layout.cards.remove(this.#id),
    );
    refreshed.publications.push(...announce);
    return { ...refreshed, held };
  }

  /** Reranks, summarises, and recounts the trends of the given days. */
  #nextVersion(days: number[], refreshed: Refreshed): Ranking {
    const productId = this.#id;
    const version = (this.#head?.version ?? 0) + 1;
    const window = this.#window?.settle();

    const started = performance.now();
    const { figures, warmStart } = rank(this.#table, {
      method: this.#settings.method,
      warmStart: this.#head?.warmStart,
    });
    refreshed.rankingMs = performance.now() - started;
    const ranking: Ranking = {
      type: 'ranking',
      productId,
      version,
      productName: this.#names.ranked()[0]?.name,
      category: this.#categories.ranked()[0]?.name,
      ...figures,
      reviews: this.reviews.size,
      window,
    };
    const quotations = summarize(this.#summaryIndex, figures, this.#settings);
    const summary: Summary = { type: 'summary', productId, version, ...quotations };
    refreshed.publications.push(ranking, summary);
    for (const trend of trendsTouching(this.#timeline, days)) {
      refreshed.publications.push({ type: 'trend', productId, version, ...trend });
    }

    this.#head = { productId, version, writer: this.#writer, warmStart };
    refreshed.writes.push(
      layout.heads.put(productId, this.#head),
      [layout.rankings.name, productId, serialise(ranking)],
      [layout.summaries.name, productId, serialise(summary)],
    );
    if (ranking.reviews >= JOURNAL_FROM_REVIEWS && this.#changedIds.length <= JOURNAL_MAX_IDS) {
      const entry = { version, writer: this.#writer, ids: this.#changedIds };
      refreshed.writes.push(layout.journalOf(productId).put(layout.journalKey(version), entry));
    }
    this.#changedIds = [];
    return ranking;
  }
}

function cardOf(ranking: Ranking, alerts: readonly Alert[]): ProductCard {
  const { productId, productName, category, version, reviews, meanRating, ratingScale, aspects } = ranking;
  const openAlerts = alerts.filter(({ status }) => status === 'open').length;
  const leadingAspects = aspects.slice(0, 3).map(({ id }) => id);
  return {
    productId,
    productName,
    category,
    version,
    reviews,
    meanRating,
    ratingScale,
    openAlerts,
    leadingAspects,
  };
}

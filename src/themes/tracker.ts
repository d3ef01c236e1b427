import { Counts, commonestFirst } from '../interpret/counts.ts';
import type { Resolved } from '../interpret/resolved.ts';
import { encoderOf } from '../language/fingerprint.ts';
import { clauseCount, clausesOf } from '../language/themes/clause.ts';
import type { StampedOpinions } from '../messages/change.ts';
import { compareNames } from '../messages/names.ts';
import type { Opinions } from '../messages/opinions.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Catalogue, FoundTheme } from '../messages/themes.ts';
import type { Steps } from '../ranking/steps.ts';
import { byPlace, placeOf } from '../summaries/review-order.ts';
import { carryOver } from './carry-over.ts';
import { applyDefinitions } from './definitions.ts';
import { describe, membershipsOf, type ThemeFigures } from './describe.ts';
import { Directions, unpackVector } from './directions.ts';
import { nameOf } from './names.ts';
import { type Definition, type FindReviews, withQuotations } from './quoted.ts';
import { JudgedNames } from './rivals.ts';
import { type Candidate, inherit, newThemes, SIDES, searchThemes, WELL_PLACED } from './search.ts';
import { EMPTY_CATALOGUE, type Row, ThemeIndex } from './theme-index.ts';

/** All clauses are searched again once this share of them has come or gone. */
const CHANGE_FOR_SEARCH = 0.2;
/** Only a clause that is this sure to say something specific helps to found a theme. */
const LEAST_CONFIDENCE = 0.6;
/** Between searches, a new theme is looked for among the strays of this many reviews, the last to arrive. */
const RECENT_STRAYS = 300;
const LEAST_NEW_REVIEWS = 5;
/** Earlier themes that a search does not find again are kept up to this many in all, and new ones up to more. */
const MOST_THEMES = { kept: 90, grown: 200 };

/** The catalogue passes to another encoder once less than this share of the reviews is of its own. */
const LEAST_OF_ENCODER = 0.05;

/** A theme needs three reviews, or two in a product with few. */
const leastReviewsOf = (reviews: number) => (reviews < 50 ? 2 : 3);

/** Keeps one product's catalogue in step with its reviews. */
export class ThemeTracker {
  /** Set it to the last published one, so that its ids carry on. */
  catalogue: Catalogue = EMPTY_CATALOGUE;
  definitions: readonly Definition[] = [];
  readonly #index = new ThemeIndex();
  readonly #judgedNames = new JudgedNames();
  #reviews = 0;
  #clauses = 0;
  #removedClauses = 0;
  /** Whether a review has come since the last figures. A change of definitions alone founds no theme. */
  #hasNews = false;
  #updating?: IterableIterator<void>;
  /** The reviews that have clauses, by their encoder. */
  readonly #encoders = new Counts<string>();
  readonly #find: FindReviews;

  constructor(find: FindReviews = () => []) {
    this.#find = find;
  }

  add(opinions: Resolved): void {
    this.#index.add(opinions);
    this.#judgedNames.count(opinions.mentions, 1);
    this.#reviews++;
    this.#clauses += clauseCount(opinions);
    if (opinions.clauses) this.#encoders.add(encoderOf(opinions), 1);
    this.#hasNews = true;
  }

  remove(opinions: Resolved): void {
    this.#index.remove(opinions);
    this.#judgedNames.count(opinions.mentions, -1);
    this.#reviews--;
    this.#clauses -= clauseCount(opinions);
    this.#removedClauses += clauseCount(opinions);
    if (opinions.clauses) this.#encoders.add(encoderOf(opinions), -1);
  }

  /** Its clauses are the same, so it calls for no search. */
  replace(before: Resolved, after: Resolved): void {
    this.#index.remove(before);
    this.#index.add(after);
    this.#judgedNames.count(before.mentions, -1);
    this.#judgedNames.count(after.mentions, 1);
  }

  /** Goes on with the costly part of `figures` for about so long, and says whether that is done. */
  prepare(milliseconds: number): boolean {
    const until = performance.now() + milliseconds;
    // Reviews and definitions may have changed since an update was left off, so another follows it.
    for (const update of [this.#updating ?? [].values(), this.#update()]) {
      this.#updating = update;
      while (!update.next().done) if (performance.now() > until) return false;
    }
    this.#updating = undefined;
    return true;
  }

  /** Brings the catalogue up to date, and describes its themes. */
  *figures(
    product: Pick<Ranking, 'productId' | 'productName' | 'ratingScale'>,
    withIds = false,
  ): Steps<ThemeFigures> {
    yield* this.#updating ?? [];
    this.#updating = undefined;
    yield* this.#update();
    const { rows, assigner } = this.#index.assigned;
    const memberships = yield* membershipsOf(rows);
    const hidden = [...memberships]
      .filter(([entry]) => entry.hidden && !entry.defined)
      .map(([entry, { members }]) => ({ id: entry.id, name: nameOf(entry, members) }))
      .sort((a, b) => compareNames(a.id, b.id));
    for (const entry of assigner.entries) {
      if (!memberships.has(entry)) memberships.set(entry, { members: [], rows: [] });
    }
    const rivals = new Map<string, Row[]>();
    for (const [entry, { rows: own }] of memberships) {
      if (entry.hidden || (!entry.defined && own.length < leastReviewsOf(rows.length)))
        memberships.delete(entry);
      else if (entry.kind === 'rival' && !entry.defined) rivals.set(entry.id, own);
    }
    const own = this.#judgedNames.own(rivals, `${product.productId} ${product.productName ?? ''}`);
    for (const entry of memberships.keys()) if (own.has(entry.id)) memberships.delete(entry);
    const figures = yield* describe(rows, memberships, product.ratingScale, withIds);
    return hidden.length > 0 ? { ...figures, hidden } : figures;
  }

  *#update(): Generator<void> {
    const { clauses, found, encoder = '' } = this.catalogue;
    const encoders = this.#encoders;
    if (encoders.of(encoder) < LEAST_OF_ENCODER * encoders.total) return yield* this.#changeEncoder();
    // While reviews are read again by another encoder, the catalogue stands still.
    if (encoders.of(encoder) < (1 - LEAST_OF_ENCODER) * encoders.total)
      return void (yield* this.#use(clauses, found));
    const changed = Math.max(Math.abs(this.#clauses - clauses), this.#removedClauses);
    const isDue =
      changed > CHANGE_FOR_SEARCH * clauses || found.length >= MOST_THEMES.grown + this.#listed().size;
    // A first search stands alone, so that a finite run does not depend on the order of arrival.
    const mayGrow = clauses > 0 && this.#hasNews;
    this.#hasNews = false;
    const strays = yield* isDue ? this.#search() : this.#use(clauses, found);
    if (mayGrow && strays) yield* this.#grow();
  }

  *#changeEncoder(): Generator<void> {
    const [encoder] = commonestFirst(this.#encoders, this.#encoders.keys());
    this.catalogue = { ...this.catalogue, encoder };
    this.catalogue.found = carryOver(this.catalogue.found, this.#comparable([...this.#index.reviews()]));
    this.#hasNews = false;
    yield* this.#search();
  }

  /** Those whose vectors are of the catalogue's encoder. */
  #comparable(reviews: Resolved[]): Resolved[] {
    return reviews.filter((review) => encoderOf(review) === (this.catalogue.encoder ?? ''));
  }

  /** The found themes that the definitions name. */
  #listed(): Set<string> {
    return new Set(this.definitions.flatMap(({ includes }) => includes));
  }

  #use(clauses: number, found: FoundTheme[]): Generator<void, boolean> {
    const definitions = this.definitions.map((definition) => withQuotations(definition, this.#find, found));
    this.catalogue = {
      encoder: this.catalogue.encoder,
      clauses,
      found,
      defined: applyDefinitions(definitions, found),
    };
    return this.#index.assigning(this.catalogue);
  }

  #search(): Generator<void, boolean> {
    const shuffled = this.#comparable([...this.#index.reviews()])
      .map((opinions) => ({ opinions, place: placeOf(opinions) }))
      .sort(byPlace)
      .map(({ opinions }) => opinions);
    const [trouble, praise] = (['trouble', 'praise'] as const).map((side) => {
      const candidates = candidatesOf(shuffled, side === 'praise', SIDES[side].candidates);
      const fresh = searchThemes(candidates, side, leastReviewsOf(this.#reviews));
      const earlier = this.catalogue.found.filter((theme) => theme.praise === (side === 'praise'));
      const themes = this.#clauses > 0 ? inherit(fresh, earlier) : [];
      return { fresh: themes.slice(0, fresh.length), kept: themes.slice(fresh.length) };
    });
    const fresh = trouble.fresh.concat(praise.fresh);
    // The newest stay, and any that a definition needs.
    const listed = this.#listed();
    const kept = praise.kept
      .concat(trouble.kept)
      .filter(
        ({ id }, place, all) => listed.has(id) || all.length - place <= MOST_THEMES.kept - fresh.length,
      );
    this.#removedClauses = 0;
    return this.#use(this.#clauses, fresh.concat(kept));
  }

  *#grow(): Generator<void> {
    const { clauses, found } = this.catalogue;
    const known = found.filter(({ praise }) => !praise);
    const directions = new Directions(known.map(({ centre }) => unpackVector(centre)));
    const recent = this.#index.assigned.rows
      .filter(({ strays }) => strays)
      .map(({ opinions }) => opinions as Resolved & StampedOpinions)
      .sort((a, b) => b.stamp[1] - a.stamp[1] || b.stamp[2] - a.stamp[2] || compareNames(a.id, b.id))
      .slice(0, RECENT_STRAYS);
    const strays = candidatesOf(recent, false, SIDES.trouble.linked).filter(
      ({ vector }) => directions.nearest(vector)[1] < WELL_PLACED,
    );
    const grown = newThemes(strays, known, LEAST_NEW_REVIEWS);
    if (grown.length > 0) yield* this.#use(clauses, found.concat(grown));
  }
}

function candidatesOf(reviews: readonly Opinions[], praise: boolean, most: number): Candidate[] {
  const candidates: Candidate[] = [];
  for (const opinions of reviews) {
    for (const { kind, confidence, vector } of clausesOf(opinions)) {
      if (praise !== (kind === 'praise') || confidence < LEAST_CONFIDENCE) continue;
      if (candidates.push({ review: opinions, vector }) === most) return candidates;
    }
  }
  return candidates;
}

import type { Derived } from '../interpret/resolved.ts';
import type { Mention, Polarity } from '../messages/opinions.ts';
import { DEFAULT_SCALE, type RatingScale, type Review } from '../messages/review.ts';
import { withoutTags } from '../messages/tags.ts';

/** The part of a resolved row that a ranking rests on. */
export interface RatedOpinions
  extends Pick<Review, 'id' | 'source' | 'rating' | 'ratingScale'>,
    Pick<Derived, 'stances'> {
  foreign?: boolean;
  mentions: readonly (Pick<Mention, 'aspect' | 'polarity'> & Partial<Pick<Mention, 'term' | 'kind'>>)[];
}

/** How many reviews say what of one aspect. */
export class Tally {
  readonly id: string;
  /** Stands for the aspect in rows. It is handed out again once no review mentions the aspect. */
  readonly slot: number;
  positive = 0;
  negative = 0;
  neutral = 0;
  /** Reviews that use the word only for the product as a whole. */
  general = 0;
  /** Mentions by surface form, other than the id itself, which `named` counts. */
  terms: Map<string, number> | undefined;
  named = 0;

  constructor(id: string, slot: number) {
    this.id = id;
    this.slot = slot;
  }

  get reviews(): number {
    return this.positive + this.negative + this.neutral;
  }

  /** Reviews that praise it or complain of it. */
  get opinions(): number {
    return this.positive + this.negative;
  }
}

/** The rated reviews of one source on one scale. */
export interface Source {
  readonly key: string;
  readonly scale: RatingScale;
  reviews: number;
  /** Reviews by rating. Integer counts, unlike a running sum, come back exactly on removal. */
  readonly ratings: Map<number, number>;
  readonly rows: Map<string, Row>;
}

/** Reviews with the same rating and the same opinions. */
export interface Row {
  /** From 0 to 1. */
  readonly rating: number;
  /** Ascending. Twice an aspect's slot, plus one for a complaint. */
  readonly codes: readonly number[];
  reviews: number;
}

/** A product's current reviews as integer counts, which depend on no order of arrival. */
export class OpinionTable {
  reviews = 0;
  foreignReviews = 0;
  readonly tallies = new Map<string, Tally>();
  readonly sources = new Map<string, Source>();
  readonly #freeSlots: number[] = [];

  /** One more than the highest slot in use. */
  get slots(): number {
    return this.tallies.size + this.#freeSlots.length;
  }

  add(opinions: RatedOpinions): void {
    this.#count(opinions, 1);
  }

  remove(opinions: RatedOpinions): void {
    this.#count(opinions, -1);
  }

  #count(opinions: RatedOpinions, step: 1 | -1): void {
    this.reviews += step;
    if (opinions.foreign) this.foreignReviews += step;
    const codes = this.#countMentions(opinions, step);
    if (opinions.rating === undefined) return;

    const source = this.#sourceOf(opinions);
    const rating = (opinions.rating - source.scale.min) / (source.scale.max - source.scale.min);
    source.reviews += step;
    bump(source.ratings, rating, step);
    if (source.reviews === 0) this.sources.delete(source.key);
    // A review that cannot be read is not one without opinions: it stays out of the fit.
    if (opinions.foreign) return;

    const key = `${opinions.rating}:${codes.join()}`;
    const row = source.rows.get(key);
    if (row === undefined) source.rows.set(key, { rating, codes, reviews: 1 });
    else if (row.reviews + step === 0) source.rows.delete(key);
    else row.reviews += step;
  }

  /** Updates the tallies and returns the review's opinion vector as a row's codes. */
  #countMentions({ mentions, stances }: RatedOpinions, step: 1 | -1): number[] {
    let general: Set<string> | undefined;
    for (const { aspect, kind, term } of mentions) {
      if (kind === 'general') {
        general = (general ?? new Set()).add(aspect);
        continue;
      }
      countTerm(this.#tallyOf(aspect), term, step);
    }

    const codes: number[] = [];
    for (const { aspect, sign } of stances) {
      general?.delete(aspect);
      const slot = this.#countReview(aspect, sign > 0 ? 'positive' : sign < 0 ? 'negative' : 'neutral', step);
      if (sign !== 0) codes.push(2 * slot + (sign < 0 ? 1 : 0));
    }
    for (const aspect of general ?? []) this.#countReview(aspect, 'general', step);
    return codes.sort((a, b) => a - b);
  }

  /** Gives the aspect's slot. */
  #countReview(aspect: string, count: Polarity | 'general', step: 1 | -1): number {
    const tally = this.#tallyOf(aspect);
    tally[count] += step;
    if (tally.reviews + tally.general === 0) {
      this.tallies.delete(aspect);
      this.#freeSlots.push(tally.slot);
    }
    return tally.slot;
  }

  #tallyOf(id: string): Tally {
    let tally = this.tallies.get(id);
    if (tally === undefined) {
      tally = new Tally(id, this.#freeSlots.pop() ?? this.tallies.size);
      this.tallies.set(id, tally);
    }
    return tally;
  }

  #sourceOf({ source: name = '', ratingScale: scale = DEFAULT_SCALE }: RatedOpinions): Source {
    const key = `${scale.min} ${scale.max} ${name}`;
    let source = this.sources.get(key);
    if (source === undefined) {
      source = { key, scale, reviews: 0, ratings: new Map(), rows: new Map() };
      this.sources.set(key, source);
    }
    return source;
  }
}

function countTerm(tally: Tally, term: string | undefined, step: 1 | -1): void {
  const form = term === undefined || term === tally.id ? tally.id : withoutTags(term).toLowerCase();
  if (form === tally.id) {
    tally.named += step;
  } else {
    tally.terms ??= new Map();
    bump(tally.terms, form, step);
  }
}

function bump<Key>(counts: Map<Key, number>, key: Key, step: 1 | -1): void {
  const count = (counts.get(key) ?? 0) + step;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

import { isDeepStrictEqual } from 'node:util';
import type { Resolved } from '../interpret/resolved.ts';
import { type Clause, clausesOf } from '../language/themes/clause.ts';
import { DEFAULT_SCALE } from '../messages/review.ts';
import type { Catalogue } from '../messages/themes.ts';
import { UNHAPPY_BELOW } from '../ranking/ratings.ts';
import { DAY_MS } from '../trends/calendar.ts';
import { Assigner, type Assignment } from './assign.ts';
import { Directions, unpackVector } from './directions.ts';
import { NEAR } from './search.ts';

export const EMPTY_CATALOGUE: Catalogue = { clauses: 0, found: [], defined: [] };

const ROWS_PER_STEP = 256;

/** One review as themes see it. */
export interface Row extends Assignment {
  opinions: Resolved;
  /** From 0 to 1. */
  rating: number | undefined;
  day: number | undefined;
  unhappy: boolean;
}

/** A product's reviews, each with the themes that it is in. A review is assigned when it is first needed. */
export class ThemeIndex {
  readonly #rows = new Map<Resolved, Row>();
  readonly #unassigned = new Set<Row>();
  #catalogue = EMPTY_CATALOGUE;
  #assigner = new Assigner(EMPTY_CATALOGUE);

  add(opinions: Resolved): void {
    const { min, max } = opinions.ratingScale ?? DEFAULT_SCALE;
    const rating = opinions.rating === undefined ? undefined : (opinions.rating - min) / (max - min);
    const { time } = opinions;
    const low = rating === undefined ? opinions.verdict === 'negative' : rating < UNHAPPY_BELOW;
    const row: Row = {
      opinions,
      rating,
      day: time === undefined ? undefined : Math.floor(time / DAY_MS),
      unhappy: low && opinions.sentences.length > 0,
      members: [],
      strays: false,
    };
    this.#rows.set(opinions, row);
    this.#unassigned.add(row);
  }

  remove(opinions: Resolved): void {
    const row = this.#rows.get(opinions);
    this.#rows.delete(opinions);
    if (row) this.#unassigned.delete(row);
  }

  reviews(): Iterable<Resolved> {
    return this.#rows.keys();
  }

  /**
   * Brings the reviews' themes up to date, in steps; reviews may come and go in between. Says whether any that it assigned strays.
   * Reviews that are not `wanted` stay out of date.
   */
  *assigning(catalogue: Catalogue, wanted?: (review: Resolved) => boolean): Generator<void, boolean> {
    let done = 0;
    const earlier = this.#catalogue;
    const added = catalogue.found.slice(earlier.found.length);
    this.#catalogue = catalogue;
    const onlyGrew = isDeepStrictEqual(
      { ...catalogue, found: catalogue.found.slice(0, earlier.found.length) },
      earlier,
    );
    if (!onlyGrew) {
      this.#assigner = new Assigner(catalogue);
      for (const row of this.#rows.values()) this.#unassigned.add(row);
    } else if (added.length > 0) {
      this.#assigner.add(added);
      // A new centre changes nothing for a clause that is far from it.
      const centres = new Directions(added.map(({ centre }) => unpackVector(centre)));
      const isNear = ({ vector }: Clause) => centres.nearest(vector)[1] >= NEAR;
      for (const row of this.#rows.values()) {
        if (clausesOf(row.opinions).some(isNear)) this.#unassigned.add(row);
        if (++done % ROWS_PER_STEP === 0) yield;
      }
    }
    let strays = false;
    for (const row of this.#unassigned) {
      if (wanted?.(row.opinions) ?? true) {
        this.#unassigned.delete(row);
        Object.assign(row, this.#assigner.assign(row.opinions));
        strays ||= row.strays;
      }
      if (++done % ROWS_PER_STEP === 0) yield;
    }
    return strays;
  }

  /** Every review and the catalogue's themes, as of the last `assigning`. */
  get assigned(): { rows: Row[]; assigner: Assigner } {
    return { rows: [...this.#rows.values()], assigner: this.#assigner };
  }
}

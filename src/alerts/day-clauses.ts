import { LRUCache } from 'lru-cache';
import type { Resolved } from '../interpret/resolved.ts';
import { VECTOR_SIZE, type Vector, writeUnit } from '../language/themes/vector.ts';
import { Directions } from '../themes/directions.ts';
import { troublesOf, WITHIN } from './signs.ts';

/** Unpacked, a clause takes about 600 bytes. So all products together keep this many, of the days last read. */
const KEPT_CLAUSES = 40_000;
const CLAUSES_PER_DAY = 4;

/** The problems and requests of one day's reviews, laid out for taking cosines. */
export class DayClauses {
  static readonly #kept = new LRUCache<readonly Resolved[], DayClauses>({
    maxSize: KEPT_CLAUSES,
    sizeCalculation: ({ vectors }) => Math.min(KEPT_CLAUSES, vectors.length + CLAUSES_PER_DAY),
    memoMethod: (reviews) => new DayClauses(reviews),
  });

  readonly reviews: number;
  readonly vectors: Vector[] = [];
  /** Of the clauses at a length of 1. Those of a review that says much count for less. */
  readonly sum = new Float32Array(VECTOR_SIZE);
  readonly #directions: Directions;
  /** Each clause's review. */
  readonly #owners: Resolved[] = [];

  static of(reviews: readonly Resolved[]): DayClauses {
    return DayClauses.#kept.memo(reviews);
  }

  private constructor(reviews: readonly Resolved[]) {
    this.reviews = reviews.length;
    const unit = new Float32Array(VECTOR_SIZE);
    for (const review of reviews) {
      const clauses = troublesOf(review);
      const weight = 1 / Math.sqrt(clauses.length);
      for (const { vector } of clauses) {
        this.vectors.push(vector);
        this.#owners.push(review);
        writeUnit(vector, unit);
        for (let index = 0; index < VECTOR_SIZE; index++) this.sum[index] += weight * unit[index];
      }
    }
    this.#directions = new Directions(this.vectors);
  }

  /** How far some values reach along a clause's direction. */
  along(clause: number, values: Float32Array): number {
    return this.#directions.product(clause, values);
  }

  /** The nearest clause of each review that has one near the centre, and those reviews. */
  near(centre: Vector): { vectors: Vector[]; reviews: Resolved[] } {
    const near = { vectors: [] as Vector[], reviews: [] as Resolved[] };
    if (this.vectors.length === 0) return near;
    const cosines = this.#directions.cosines(centre);
    let nearest = WITHIN;
    for (let clause = 0; clause < this.vectors.length; clause++) {
      if (cosines[clause] < WITHIN) continue;
      const review = this.#owners[clause];
      if (near.reviews.at(-1) !== review) near.reviews.push(review);
      else if (cosines[clause] <= nearest) continue;
      near.vectors[near.reviews.length - 1] = this.vectors[clause];
      nearest = cosines[clause];
    }
    return near;
  }
}

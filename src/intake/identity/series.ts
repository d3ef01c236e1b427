import { contentKey, plainWords } from '../../messages/content-id.ts';
import { type Review, TEXT_FIELDS } from '../../messages/review.ts';
import { holdsSentence } from '../ids.ts';
import { type HeldIndex, keyOfHeld } from './held-index.ts';

/** The share of their words that two versions of one review have in common, at least. */
const LIKE = 0.6;
const OTHERS_COMPARED = 40;

/** Judges whether an export's ids are those of the held reviews, or another series, by the ids that both have. */
export class Series {
  #same = 0;
  #sameDateOnly = 0;
  #different = 0;
  /** Rows whose very review is held under another id. */
  #moved = 0;
  /** A review may have been edited before it was deleted, so these tell only against row numbers. */
  #unlikeDeleted = 0;
  #rows = 0;
  #lowest = Infinity;
  #highest = -Infinity;
  readonly #words = new Map<Review, Set<string>>();

  observe(review: Review, index: HeldIndex | undefined): void {
    this.#rows++;
    this.#lowest = Math.min(this.#lowest, Number(review.id));
    this.#highest = Math.max(this.#highest, Number(review.id));
    const namesakes = index?.withId(review) ?? [];
    if (!index || namesakes.length === 0) return;
    const key = contentKey(review);
    if (namesakes.some((held) => keyOfHeld(held) === key)) {
      this.#same++;
      return;
    }
    const [held] = namesakes;
    if (holdsSentence(review) && index.holdsKey(key)) this.#moved++;
    else if ('deleted' in held) this.#unlikeDeleted += Number(held.contentKey !== undefined);
    else if (this.#hasLikeWords(review, held, index)) this.#same++;
    else if (review.createdAt && review.createdAt === held.createdAt) this.#sameDateOnly++;
    else this.#different++;
  }

  /** Where no id is shared, nothing speaks against them. */
  get verdict(): 'same' | 'other' {
    const areRowNumbers = this.#lowest <= 1 && this.#highest <= this.#rows;
    const different = this.#different + this.#moved + (areRowNumbers ? this.#unlikeDeleted : 0);
    const shared = this.#same + this.#sameDateOnly + different;
    if (shared === 0) return 'same';
    // One row more or less shifts the numbers of all that follow.
    if (areRowNumbers && this.#moved > 0) return 'other';
    return this.#same + (areRowNumbers ? 0 : this.#sameDateOnly) > shared / 2 ? 'same' : 'other';
  }

  /** Reviews that follow a form are all alike, so a row must be more like its own than like some others. */
  #hasLikeWords(review: Review, held: Review, index: HeldIndex): boolean {
    const words = wordsOf(review);
    const likeness = overlap(words, wordsOf(held));
    if (likeness === 1) return holdsSentence(review) || review.createdAt === held.createdAt;
    if (likeness < LIKE) return false;
    return index.reviews.slice(0, OTHERS_COMPARED).every((other) => {
      if (!this.#words.has(other)) this.#words.set(other, wordsOf(other));
      return other === held || overlap(words, this.#words.get(other)) < likeness;
    });
  }
}

function wordsOf(review: Review): Set<string> {
  const text = plainWords(TEXT_FIELDS.map((field) => review[field]).join(' ')).toLowerCase();
  return new Set(text.match(/\p{sc=Han}|[\p{L}\p{N}]+/gu));
}

/** Dice's coefficient, which is raised to `LIKE` where one review only adds to the other. */
function overlap(a: Set<string>, b = new Set<string>()): number {
  const common = [...a].filter((word) => b.has(word)).length;
  const isExtension = common >= 3 && common === Math.min(a.size, b.size);
  return Math.max((2 * common) / (a.size + b.size || 1), isExtension ? LIKE : 0);
}

import { InputError } from '../../messages/errors.ts';
import { DEFAULT_SCALE, type RatingScale, type Review } from '../../messages/review.ts';
import type { FileRow } from '../file-row.ts';
import type { Choices } from '../options.ts';
import { quoted } from '../values/cell.ts';

/** So many ratings that reach 5 and never pass it are not out of 10. */
const TELLING_COUNT = 20;
/** Few ratings with a mean this high are as likely to be good marks out of 5 as poor ones out of 10. */
const DOUBTFUL_MEAN = 4;

const isSame = (a: RatingScale | undefined, b: RatingScale) => a?.min === b.min && a.max === b.max;

/** A scale that was guessed from a file's ratings, which gives way to the one that a product is held on. */
export class GuessedScale {
  #scale: RatingScale | undefined;
  #count = 0;
  #sum = 0;
  #lowest = Infinity;
  #highest = -Infinity;
  readonly #sources = new Set<string | undefined>();

  observe({ guess, submission }: FileRow): void {
    if (!guess) return;
    this.#scale = guess.scale;
    this.#count++;
    this.#sum += guess.rating;
    this.#lowest = Math.min(this.#lowest, guess.rating);
    this.#highest = Math.max(this.#highest, guess.rating);
    this.#sources.add('source' in submission ? submission.source : undefined);
  }

  /** Whether any held scale could matter. */
  get isOpen(): boolean {
    return this.#scale !== undefined && !(this.#isShown && isSame(this.#scale, DEFAULT_SCALE));
  }

  /** Whether the file's ratings could be on this scale, and it is not the guess. */
  admits(held: RatingScale | undefined): boolean {
    const guess = this.#scale;
    if (!held || !guess || !this.isOpen || isSame(held, guess) || this.#lowest < held.min) return false;
    return held.max === guess.max || (held.max > guess.max && held.max <= 2 * guess.max && !this.#isShown);
  }

  /** The scale of a product's held reviews, if the file's are to be read on it. */
  choose(productId: string, held: Review[], { note, option }: Choices): RatingScale | undefined {
    const guess = this.#scale;
    const kin = held.filter(
      ({ source }) => !source || this.#sources.has(source) || this.#sources.has(undefined),
    );
    const scale = kin.find(({ ratingScale }) => this.admits(ratingScale))?.ratingScale;
    if (!guess || !scale || kin.some(({ ratingScale }) => isSame(ratingScale, guess))) return undefined;
    const span = `${scale.min} to ${scale.max}`;
    if (scale.max > guess.max && this.#highest === guess.max && this.#sum / this.#count >= DOUBTFUL_MEAN) {
      throw new InputError(
        `the rating scale is unclear: no rating is above ${guess.max}, but ${quoted(productId)} is held on ${span}. ` +
          `Give it, as with ${option('scale', `${scale.min}-${scale.max}`)}`,
      );
    }
    note(
      `but ${quoted(productId)} is held on ${span}, so its ratings are too (${option('scale')} changes this)`,
    );
    return scale;
  }

  get #isShown(): boolean {
    return this.#count >= TELLING_COUNT && this.#highest === this.#scale?.max;
  }
}

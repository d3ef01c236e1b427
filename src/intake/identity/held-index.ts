import { contentKey } from '../../messages/content-id.ts';
import type { HeldReview } from '../../messages/imports.ts';
import type { Review } from '../../messages/review.ts';
import type { FormerCells } from '../columns/former-columns.ts';
import { formerKeysOfHeld, formerKeysOfRow, wordsKey } from './former.ts';

/** A review with no source may be that of any. */
const maySharePlace = (a: { source?: string }, b: { source?: string }) =>
  !a.source || !b.source || a.source === b.source;

export const keyOfHeld = (held: HeldReview) => ('deleted' in held ? held.contentKey : contentKey(held));

/** One product's held reviews, by id and by what they say. */
export class HeldIndex {
  /** Those that are not deleted. */
  readonly reviews: Review[] = [];
  readonly #byId = new Map<string, HeldReview[]>();
  readonly #byKey = new Map<string, HeldReview[]>();
  readonly #byFormerKey = new Map<string, HeldReview[]>();
  #holdsFormerMarkers = false;

  add(held: HeldReview): void {
    const key = keyOfHeld(held);
    if (!('deleted' in held)) this.reviews.push(held);
    file(this.#byId, held.id, held);
    if (key !== undefined) file(this.#byKey, key, held);
    for (const formerKey of formerKeysOfHeld(held)) {
      file(this.#byFormerKey, formerKey, held);
      this.#holdsFormerMarkers ||= 'deleted' in held;
    }
  }

  withId(review: Pick<Review, 'id' | 'source'>): HeldReview[] {
    return this.#byId.get(review.id)?.filter((held) => maySharePlace(held, review)) ?? [];
  }

  /** Less those that have been taken out. */
  withKey(key: string): HeldReview[] {
    return this.#byKey.get(key) ?? [];
  }

  holdsKey(key: string): boolean {
    return this.#byKey.has(key);
  }

  /** Takes out the first review that says the same. Those that `isFree` refuses are taken out for good. */
  takeByKey(review: Review, key: string, isFree: (held: HeldReview) => boolean): HeldReview | undefined {
    return take(this.#byKey.get(key), review, isFree);
  }

  /** The same among the reviews whose ids release 0.1.0 derived, which may have read the row otherwise. */
  takeFormer(
    review: Review,
    cells: FormerCells | undefined,
    byWordsAlone: boolean,
    isFree: (held: HeldReview) => boolean,
  ): HeldReview | undefined {
    if (this.#byFormerKey.size === 0) return undefined;
    for (const key of formerKeysOfRow(review, cells, this.#holdsFormerMarkers)) {
      const held = take(this.#byFormerKey.get(key), review, isFree);
      if (held) return held;
    }
    return byWordsAlone ? take(this.#byFormerKey.get(wordsKey(review)), review, isFree) : undefined;
  }

  holdsFormerWords(review: Review): boolean {
    return this.#byFormerKey.size > 0 && this.#byFormerKey.has(wordsKey(review));
  }
}

function file(index: Map<string, HeldReview[]>, key: string, held: HeldReview): void {
  const reviews = index.get(key);
  if (reviews) reviews.push(held);
  else index.set(key, [held]);
}

function take(reviews: HeldReview[] = [], review: Review, isFree: (held: HeldReview) => boolean) {
  for (let at = reviews.length - 1; at >= 0; at--) {
    if (!maySharePlace(reviews[at], review)) continue;
    const [held] = reviews.splice(at, 1);
    if (isFree(held)) return held;
  }
  return undefined;
}

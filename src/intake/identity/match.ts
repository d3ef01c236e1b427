import { contentId, contentKey } from '../../messages/content-id.ts';
import type { HeldReview } from '../../messages/imports.ts';
import { isReview, type Review, TEXT_FIELDS } from '../../messages/review.ts';
import type { FileRow } from '../file-row.ts';
import { holdsSentence, ReviewIds } from '../ids.ts';
import { hashIn, wordsKey } from './former.ts';
import { type HeldIndex, keyOfHeld } from './held-index.ts';
import type { Series } from './series.ts';

const placeOf = ({ productId, source = '', id }: HeldReview) => `${productId}\0${source}\0${id}`;

/** The id that each row has unless it is found under another: its own if that is true, else one from its content. */
export function proposer(verdict: Series['verdict']): (row: FileRow, review: Review) => string {
  const ids = new ReviewIds();
  /** An export may hold several versions of a review, under one id. */
  const versioned = new Map<string, string>();
  return (row, review) => {
    if (row.id === 'true' || (row.id !== 'derived' && verdict !== 'other')) return review.id;
    const isVersion = row.id !== 'derived' && review.updatedAt !== undefined;
    // A held scale may have made a rating of a 0. Twins are numbered again, since products may have been united.
    const derived =
      (row.id === 'derived' && row.guess?.rating !== 0 && hashIn(review.id)) || contentId(review);
    const id = (isVersion && versioned.get(placeOf(review))) || ids.twinId(review, derived);
    if (isVersion) versioned.set(placeOf(review), id);
    return id;
  };
}

/** Finds the held review that each row of a file is. No two of its reviews get the same one. */
export class Matcher {
  readonly #indexes: ReadonlyMap<string, HeldIndex>;
  readonly #verdict: Series['verdict'];
  readonly #taken = new Set<HeldReview>();
  /** What the file's rows say. A held review that says one of these is no looser match for another. */
  readonly #keys = new Set<string | undefined>();
  readonly #found = new Map<string, HeldReview>();
  /** The file's sentences that release 0.1.0 stored with another rating or date than they now have, and all. */
  readonly #sentences = { readOtherwise: 0, all: 0 };

  constructor(indexes: ReadonlyMap<string, HeldIndex>, verdict: Series['verdict']) {
    this.#indexes = indexes;
    this.#verdict = verdict;
  }

  /** Every row, under its proposed id, comes here before any is matched. */
  reserve(row: FileRow, review: Review): void {
    const key = contentKey(review);
    const index = this.#indexes.get(review.productId);
    for (const held of index?.withId(review) ?? []) this.#taken.add(held);
    this.#keys.add(key);
    if (!holdsSentence(review)) return;
    const isHeld = (productId: string) =>
      this.#indexes.get(productId)?.holdsFormerWords(asOnceRead(row, review));
    this.#sentences.all++;
    if (!index?.holdsKey(key) && productsOf(row).some(isHeld)) this.#sentences.readOtherwise++;
  }

  /** Gives a row the identity of the review that it is. If it says the same, it takes the held spelling too. */
  match(row: FileRow): void {
    const { submission: review } = row;
    if (row.id === 'true' || !isReview(review)) return;
    const key = contentKey(review);
    const [namesake] = this.#indexes.get(review.productId)?.withId(review) ?? [];
    const held = namesake ?? this.#found.get(placeOf(review)) ?? this.#byContent(row, review, key);
    if (!held) return;
    if (!namesake) {
      if (review.updatedAt) this.#found.set(placeOf(review), held);
      this.#taken.add(held);
      Object.assign(
        review,
        { productId: held.productId, id: held.id },
        held.source && { source: held.source },
      );
    }
    if ('deleted' in held || keyOfHeld(held) !== key) return;
    for (const field of TEXT_FIELDS) if (held[field] !== undefined) review[field] = held[field];
  }

  #byContent(row: FileRow, review: Review, key: string): HeldReview | undefined {
    const own = this.#indexes.get(review.productId);
    // Two true ids are two reviews, unless one held review alone has this sentence and this date.
    const isTelling = () =>
      review.createdAt !== undefined &&
      holdsSentence(review) &&
      own?.withKey(key).filter((held) => !this.#taken.has(held)).length === 1;
    const mayTakeAny = row.id === 'derived' || this.#verdict === 'other' || isTelling();
    const isFree = (held: HeldReview) =>
      !this.#taken.has(held) && (mayTakeAny || hashIn(held.id) !== undefined);
    const isLeftOver = (held: HeldReview) => {
      const heldKey = keyOfHeld(held);
      return isFree(held) && (heldKey === key || !this.#keys.has(heldKey));
    };
    const same = own?.takeByKey(review, key, isFree);
    if (same) return same;
    // Words alone tell their review only in a file that is known to have been imported.
    const { readOtherwise, all } = this.#sentences;
    const byWordsAlone = all > 0 && readOtherwise >= all / 2;
    const former = asOnceRead(row, review);
    const ids = [review.id, ...(row.formerCells?.ids ?? []).map(String)];
    const isSame = (held: HeldReview) =>
      !this.#taken.has(held) && ('deleted' in held || wordsKey(held) === wordsKey(former));
    for (const productId of productsOf(row)) {
      const index = this.#indexes.get(productId);
      const held =
        index?.takeFormer({ ...former, productId }, row.formerCells, byWordsAlone, isLeftOver) ??
        ids.flatMap((id) => index?.withId({ id, source: review.source }) ?? []).find(isSame);
      if (held) return held;
    }
    return undefined;
  }
}

function productsOf({ submission, formerProducts = [] }: FileRow): string[] {
  return [submission.productId, ...formerProducts];
}

function asOnceRead({ written }: FileRow, review: Review): Review {
  return written
    ? { ...review, title: undefined, text: undefined, pros: undefined, cons: undefined, ...written }
    : review;
}

import { hash } from 'node:crypto';
import { type Acceptance, accept } from '../messages/incoming.ts';
import { isReview, type Review, TEXT_FIELDS, type TextField } from '../messages/review.ts';

/** One Map holds 2^24 entries at most. */
const SHARDS = 64;
/** Four words, or eight characters of a script that has no spaces. Two people seldom write the same one. */
const SENTENCE = /(\S\s+\S*){3}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー、，]{8}/u;

export function holdsSentence(review: Pick<Review, TextField>): boolean {
  return TEXT_FIELDS.some((field) => SENTENCE.test(review[field]?.slice(0, 300).trim() ?? ''));
}

/** Keeps the reviews of one file or request apart, remembering a few numbers of each. The same input gets the same ids. */
export class ReviewIds {
  readonly #seen = Array.from({ length: SHARDS }, () => new Map<number, number>());
  readonly #products = new Map<string, number>();

  /** Whether a scraper has read it before: the same sentence, on the same date or by the same author. */
  isRepeat(review: Review, contentId: string, author = ''): boolean {
    if (!(review.createdAt || author) || !holdsSentence(review)) return false;
    // The date is part of the content.
    const key = review.createdAt ? asNumber(contentId) : keyOf([contentId, author]);
    return this.#count(key + this.#offsetOf(review.productId) + 1) > 1;
  }

  /** A second review that says the same gets the id of the first with `-2`. */
  twinId({ productId }: Review, contentId: string): string {
    const count = this.#count(asNumber(contentId) + this.#offsetOf(productId));
    return count > 1 ? `${contentId}-${count}` : contentId;
  }

  /** For an id from an export's column, which may not be as unique as it looked. Nothing, if the row came before. */
  distinctId(review: Review): string | undefined {
    const { productId, source, id, rating, createdAt, updatedAt, title, text, pros, cons } = review;
    const content = [rating, createdAt, title, text, pros, cons].join('\0');
    if (this.#count(keyOf(['row', productId, source, id, updatedAt, content])) > 1) return undefined;
    // Versions of one review differ in content, but not in when it was written.
    const essence = hash('sha1', createdAt && updatedAt ? createdAt : content);
    const key = keyOf(['id', productId, source, id]);
    const shard = this.#seen[key % SHARDS];
    if (!shard.has(key)) shard.set(key, asNumber(essence));
    if (shard.get(key) === asNumber(essence)) return id;
    return `${id.slice(0, 200).toWellFormed()}~${essence.slice(0, 16)}`;
  }

  #count(key: number): number {
    const shard = this.#seen[key % SHARDS];
    const count = (shard.get(key) ?? 0) + 1;
    shard.set(key, count);
    return count;
  }

  /** A content id is a hash already. Adding an even number of the product's own spares hashing it again. */
  #offsetOf(productId: string): number {
    const offset = this.#products.get(productId) ?? 2 * this.#products.size;
    this.#products.set(productId, offset);
    return offset;
  }
}

export function lacksId({ id }: { id?: unknown }): boolean {
  return (id ?? '') === '';
}

/** The gate for the entries of one request, which tells twins from repeats. A repeat keeps the id of its first. */
export function requestGate(): (entry: unknown) => Acceptance {
  const ids = new ReviewIds();
  return (entry) => {
    const acceptance = accept(entry);
    const { submission } = acceptance;
    if (!submission || !isReview(submission)) return acceptance;
    const given = entry as { id?: unknown; author?: unknown };
    const author = typeof given.author === 'string' ? given.author : undefined;
    if (lacksId(given) && !ids.isRepeat(submission, submission.id, author))
      submission.id = ids.twinId(submission, submission.id);
    return acceptance;
  };
}

const keyOf = (parts: unknown[]) => asNumber(hash('sha1', parts.join('\0')));

/** The first 52 bits of a hash. */
function asNumber(hex: string): number {
  return Number.parseInt(hex.slice(0, 13), 16);
}

import { hash } from 'node:crypto';
import type { Review } from '../messages/review.ts';

/** One Map holds 2^24 entries at most. */
const SHARDS = 64;

/** Keeps the reviews of one file apart, remembering two numbers of each. The same file always gets the same ids. */
export class ReviewIds {
  readonly #seen = Array.from({ length: SHARDS }, () => new Map<number, number>());
  /** Rows that repeat an earlier review, id and all. */
  repeats = 0;
  /** Rows that share their id with a different review. */
  clashes = 0;

  /** For an id made from the content: a second identical row is a second review. */
  numberTwin(review: Review): void {
    const key = asNumber(review.id);
    const shard = this.#shardOf(key);
    const count = (shard.get(key) ?? 0) + 1;
    shard.set(key, count);
    if (count > 1) review.id += `-${count}`;
  }

  /** For an id from an export's column, which may not be as unique as it looked. */
  keepApart(review: Review): void {
    const { productId, id, rating, createdAt, updatedAt, title, text, pros, cons } = review;
    const key = asNumber(hash('sha1', `${productId}\0${id}`));
    // Versions of one review differ in content, but not in when it was written.
    const essence = hash(
      'sha1',
      createdAt && updatedAt ? createdAt : [rating, createdAt, title, text, pros, cons].join('\0'),
    );
    const shard = this.#shardOf(key);
    const first = shard.get(key);
    if (first === undefined) shard.set(key, asNumber(essence));
    else if (first === asNumber(essence)) this.repeats++;
    else {
      this.clashes++;
      review.id = `${id.slice(0, 200).toWellFormed()}~${essence.slice(0, 16)}`;
    }
  }

  #shardOf(key: number): Map<number, number> {
    return this.#seen[key % SHARDS] as Map<number, number>;
  }
}

/** The first 52 bits of a hash. */
function asNumber(hex: string): number {
  return Number.parseInt(hex.slice(0, 13), 16);
}

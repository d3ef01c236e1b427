import type { Slice } from '../messages/comparison.ts';
import { UsageError } from '../messages/errors.ts';
import type { Method, Ranking } from '../messages/ranking.ts';
import type { Review } from '../messages/review.ts';
import { OpinionTable, type RatedOpinions } from './opinion-table.ts';
import { rank } from './rank.ts';

type Placed = Pick<Review, 'productId' | 'category' | 'source' | 'version' | 'createdAt' | 'updatedAt'>;
export type SliceOpinions = RatedOpinions & Placed & Pick<Review, 'productName'>;

/** A slice, and the reviews that are in it. */
export interface Side {
  slice: Slice;
  reviews: Iterable<SliceOpinions>;
}

export function inSlice({ productId, category, source, version, from, to }: Slice) {
  const first = from === undefined ? -Infinity : Date.parse(from);
  const last = to === undefined ? Infinity : Date.parse(to) + (to.length === 10 ? 86_399_999 : 0);
  if (Number.isNaN(first + 0) || Number.isNaN(last)) throw new UsageError('Write dates as 2026-05-04.');
  return (review: Placed): boolean => {
    if (productId !== undefined && review.productId !== productId) return false;
    if (category !== undefined && review.category !== category) return false;
    if (source !== undefined && review.source !== source) return false;
    if (version !== undefined && review.version !== version) return false;
    if (from === undefined && to === undefined) return true;
    const time = Date.parse(review.createdAt ?? review.updatedAt ?? '');
    return time >= first && time <= last;
  };
}

export function rankSlice({ slice, reviews }: Side, method: Method): Ranking {
  const table = new OpinionTable();
  const belongs = inSlice(slice);
  for (const opinions of reviews) if (belongs(opinions)) table.add(opinions);
  const productId = slice.productId ?? slice.category ?? 'all';
  return { type: 'ranking', productId, version: 0, ...rank(table, { method }).figures };
}

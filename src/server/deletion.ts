import { ambiguityOf, givenTime } from '../ledger/replay.ts';
import { formatTime } from '../messages/incoming.ts';
import type { Deletion } from '../messages/review.ts';
import { reviewsOf } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { HttpError } from './errors.ts';

/** The message that deletes a review now. One that would become a dead letter is refused at once. */
export async function deletionOf(
  store: Store,
  { productId, id, source }: Pick<Deletion, 'productId' | 'id' | 'source'>,
): Promise<Deletion> {
  const { current = [] } = (await reviewsOf(productId).get(store.partitionOf(productId), id)) ?? {};
  const held = current.filter((review) => source === undefined || (review.source ?? source) === source);
  if (held.length > 1) {
    throw new HttpError(
      409,
      ambiguityOf(
        id,
        held.flatMap((review) => review.source ?? []),
      ),
    );
  }
  // A review whose zone puts it some hours ahead would come back with its file, were it deleted before then.
  const time = held.length > 0 ? (givenTime(held[0]) ?? 0) : 0;
  const updatedAt = time > Date.now() ? formatTime(time) : undefined;
  return { type: 'review', productId, id, source, deleted: true, updatedAt };
}

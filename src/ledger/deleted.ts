import { isOfReview, type ReviewChange, WHOLE_PRODUCT } from '../messages/change.ts';
import { reviewsOf } from '../store/layout.ts';
import type { Store } from '../store/store.ts';
import { compareArrivals } from './arrival.ts';
import { ProductChanges } from './product-changes.ts';
import { changedAt, givenTime } from './replay.ts';

/** Whether a deletion or an undo covers a version that never reached the store, such as a dead letter's. */
export async function isDeleted(store: Store, version: ReviewChange): Promise<boolean> {
  const { productId, id, source } = version;
  const [own, held] = await reviewsOf(productId).getMany(store.partitionOf(productId), [WHOLE_PRODUCT, id]);
  const changes = new ProductChanges(own);
  if (changes.voids(version)) return true;
  if (changes.deletionsAfter(version).length > 0) return true;
  const moved = changes.moved(version);
  if (moved && isOfReview(moved)) return isDeleted(store, moved);
  return (held?.versions ?? []).some(
    (marker) =>
      marker.type === 'marker' &&
      (marker.source ?? source) === (source ?? marker.source) &&
      (compareArrivals(version, marker) < 0 ||
        (held?.current.length === 0 && (givenTime(version) ?? -Infinity) <= (changedAt(marker) ?? 0))),
  );
}

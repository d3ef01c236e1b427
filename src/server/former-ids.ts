import { contentId, formerContentId } from '../messages/content-id.ts';
import { UnavailableError } from '../messages/errors.ts';
import { groupBy } from '../messages/group-by.ts';
import type { Review } from '../messages/review.ts';
import { reviewsOf } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

/** Gives reviews that came without an id the one that release 0.1.0 derived, where a store still holds that. */
export async function keepFormerIds(store: Store, derived: Review[]): Promise<void> {
  // That release took twins for one review, which is the first of them.
  const firsts = derived.filter((review) => review.id === contentId(review));
  const lookups = Array.from(
    groupBy(firsts, ({ productId }) => productId),
    async ([productId, reviews]) => {
      const held = await reviewsOf(productId).getMany(
        store.partitionOf(productId),
        reviews.map(formerContentId),
      );
      for (const [index, review] of reviews.entries()) review.id = held[index]?.id ?? review.id;
    },
  );
  // Reviews are accepted while the store is away.
  for (const lookup of await Promise.allSettled(lookups))
    if (lookup.status === 'rejected' && !(lookup.reason instanceof UnavailableError)) throw lookup.reason;
}

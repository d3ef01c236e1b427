import { type StampedOpinions, type Version, versionOf } from '../messages/change.ts';
import { contentId, formerContentId } from '../messages/content-id.ts';

/** Release 0.1.0 took a request's twins for one review, which is the first of them and has no number. */
const DERIVED = /^[\da-f]{20}$/;

/**
 * A review that comes without an id may be held under the one that release 0.1.0 derived. Gives each such version
 * under that id.
 */
export async function underFormerIds(
  unheld: readonly Version[],
  areHeld: (ids: string[]) => Promise<boolean[]>,
): Promise<Map<Version, Version>> {
  const derived = unheld.filter(({ heading }) => heading.type === 'opinions' && DERIVED.test(heading.id));
  const renamed = new Map<Version, Version>();
  if (derived.length === 0) return renamed;
  const reviews = derived.map((version) => version.read() as StampedOpinions);
  const ids = reviews.map((review) =>
    formerContentId({ ...review, productId: review.merged?.from[0] ?? review.productId }),
  );
  for (const [index, isHeld] of (await areHeld(ids)).entries()) {
    const review = reviews[index];
    if (isHeld && review.id === contentId(review))
      renamed.set(derived[index], versionOf({ ...review, id: ids[index] }));
  }
  return renamed;
}

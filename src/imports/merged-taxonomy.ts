import { keyOf } from '../interpret/grouper.ts';
import { idAfter } from '../ledger/product-changes.ts';
import { ConflictError } from '../messages/errors.ts';
import type { ProductMerge } from '../messages/review.ts';
import { type Example, MAX_TAXONOMY_BYTES, type Place, Taxonomy } from '../messages/taxonomy.ts';
import { keyOfPlace, sectionsOf, taxonomyOf } from '../messages/taxonomy-sections.ts';
import { isUnnamed } from '../messages/themes.ts';
import type { StoredTaxonomy } from '../pipeline/stored-taxonomy.ts';

/** Adds the stored taxonomy of a product to that of the one which it is merged into. */
export async function mergeTaxonomies(stored: StoredTaxonomy, merge: ProductMerge): Promise<void> {
  const moving = await stored.get(merge.productId);
  if (moving.position === 0) return;
  for (;;) {
    const { taxonomy, etag } = await stored.get(merge.into);
    const merged = united(taxonomy, moving.taxonomy, merge);
    if (!Taxonomy.safeParse(merged).success || Buffer.byteLength(JSON.stringify(merged)) > MAX_TAXONOMY_BYTES)
      throw new ConflictError(
        "The two products' themes and corrections are together past a taxonomy's limits. Remove some first.",
      );
    if (await stored.put(merge.into, merged, etag)) return;
  }
}

/** Where the two disagree, the one that stays decides. */
function united(staying: Taxonomy, moving: Taxonomy, merge: ProductMerge): Taxonomy {
  const [own, other] = [sectionsOf(staying), sectionsOf(moving)];
  const ruled = new Set([...[...own.merge].flat(2), ...own.split.keys(), ...own.ignore.keys()].map(keyOf));
  const isOpen = (term: string) => !ruled.has(keyOf(term));
  for (const [aspect, terms] of other.merge) {
    if (isOpen(aspect) || own.merge.has(aspect) || own.split.has(aspect))
      own.merge.set(aspect, [...(own.merge.get(aspect) ?? []), ...terms.filter(isOpen)]);
  }
  for (const section of ['split', 'ignore'] as const)
    for (const term of other[section].keys()) if (isOpen(term)) own[section].set(term, true);
  for (const [aspect, name] of other.rename) if (!own.rename.has(aspect)) own.rename.set(aspect, name);

  const moved = <Where extends Place>(place: Where) => ({
    ...place,
    reviewId: idAfter(merge, place.reviewId),
  });
  const movedExample = (example: Example) => (typeof example === 'string' ? example : moved(example));
  for (const correction of Array.from(other.corrections.values(), moved))
    if (!own.corrections.has(keyOfPlace(correction))) own.corrections.set(keyOfPlace(correction), correction);
  for (const [name, theme] of other.themes) {
    // A rival's id is the same in every product. Other found themes are found afresh, so only a name can gather them.
    const isRival = theme.kind === 'rival';
    if (own.themes.has(name) || (isUnnamed(name, theme) && !isRival)) continue;
    const [examples, not] = [theme.examples.map(movedExample), theme.not.map(movedExample)];
    own.themes.set(name, { ...theme, examples, not, includes: isRival ? theme.includes : [] });
  }
  return taxonomyOf(own);
}

/** One sentence cannot tell a rival's name from the product's own, but all of a product's reviews can. */
import { Counts } from '../interpret/counts.ts';
import { remembering } from '../language/remembering.ts';
import type { Opinions } from '../messages/opinions.ts';

const RIVAL = 'rival-';
/** A rival is judged in fewer reviews than name it as one, and in a few per cent of all at most. */
const OWN = { timesNamed: 2, share: 0.15, reviews: 20 };
const LEAST_BRAND_LETTERS = 4;

const lettersOf = (name: string) => name.toLowerCase().replace(/['’]s$|[^\p{L}\p{N}]/gu, '');

/** "Uber Eats" and "ubereats" are one rival. A name with no letters is none. */
export function rivalId(name: string): string | undefined {
  const letters = lettersOf(name);
  return letters ? RIVAL + letters : undefined;
}

/** The ids that a term would have as a whole, and that its words would. */
const idsIn = remembering((term) => [term, ...term.split(' ')].flatMap((name) => rivalId(name) ?? []));

/**
 * Of some rivals' ids, each with the number of reviews that name it, those that are the product's own: its given
 * name holds them, or its reviews mostly use them to judge the product as a whole.
 */
export function ownNames(
  named: ReadonlyMap<string, number>,
  productName: string,
  rows: readonly { opinions: Opinions }[],
): Set<string> {
  const judged = new Counts<string>();
  for (const { opinions } of named.size > 0 ? rows : []) {
    let ids: Set<string> | undefined;
    for (const { kind, term } of opinions.mentions) {
      if (kind !== 'general') continue;
      for (const id of idsIn(term)) if (named.has(id)) ids = (ids ?? new Set()).add(id);
    }
    for (const id of ids ?? []) judged.add(id, 1);
  }
  const common = Math.max(OWN.reviews, OWN.share * rows.length);
  const isOwn = ([id, reviews]: [string, number]) =>
    lettersOf(productName).includes(id.slice(RIVAL.length)) ||
    judged.of(id) >= Math.min(OWN.timesNamed * reviews, common);
  const own = [...named].filter(isOwn).map(([id]) => id);
  // "Apple iPhone" is as much its own as "Apple", but "Genesis" is not "GE".
  const brands = own.filter((id) => id.length >= RIVAL.length + LEAST_BRAND_LETTERS);
  return new Set(own.concat([...named.keys()].filter((id) => brands.some((brand) => id.startsWith(brand)))));
}

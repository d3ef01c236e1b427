import { compareNames } from '../messages/names.ts';
import type { OpinionTable, Tally } from './opinion-table.ts';

const ALWAYS_RANKED = 50;
const MOST_RANKED = 300;
const TERMS_SHOWN = 5;

/** A word that mostly stands for the whole product, such as "hotel", is not an aspect of it. */
export function isAspect(tally: Tally): boolean {
  return tally.reviews > 0 && tally.reviews >= tally.general;
}

/**
 * The aspects to rank, most mentioned first: the leading fifty, and beyond them any that ten
 * reviews mention and that has a quarter as many reviews as the tenth. So a long tail is cut off,
 * and a product whose aspects are mentioned about equally keeps them all.
 */
export function leadingAspects(table: OpinionTable): Tally[] {
  let aspects: Tally[] = [];
  for (const tally of table.tallies.values()) if (isAspect(tally)) aspects.push(tally);
  let least = 0;
  if (aspects.length > ALWAYS_RANKED) {
    const counts = Int32Array.from(aspects.map(({ reviews }) => reviews)).sort();
    least = Math.max(10, counts[counts.length - 10] / 4);
    const floor = Math.min(least, counts[counts.length - ALWAYS_RANKED]);
    aspects = aspects.filter(({ reviews }) => reviews >= floor);
  }
  return aspects
    .sort((a, b) => b.reviews - a.reviews || b.opinions - a.opinions || compareNames(a.id, b.id))
    .filter(({ reviews }, place) => place < ALWAYS_RANKED || (reviews >= least && place < MOST_RANKED));
}

/** The commonest words for an aspect. */
export function termsOf({ id, terms, named }: Tally): string[] {
  if (terms === undefined) return [id];
  const forms = [...terms];
  if (named > 0) forms.push([id, named]);
  return forms
    .sort((a, b) => b[1] - a[1] || compareNames(a[0], b[0]))
    .slice(0, TERMS_SHOWN)
    .map(([form]) => form);
}

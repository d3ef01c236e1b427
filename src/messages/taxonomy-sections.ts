import type { Quotation } from './opinions.ts';
import type { Correction, Place, Taxonomy, ThemeDefinition } from './taxonomy.ts';
import { wordsDigest } from './words-digest.ts';

/** A stored taxonomy's themes, by name. */
export type Definitions = Map<string, ThemeDefinition>;

/** A stored taxonomy with every section as a map, so that one undo serves all. A value is replaced, never changed. */
export interface Sections {
  merge: Map<string, string[]>;
  split: Map<string, true>;
  rename: Map<string, string>;
  ignore: Map<string, true>;
  themes: Definitions;
  corrections: Map<string, Correction>;
}

export interface Edit {
  /** Tells the person what was done. */
  done: string;
  /** Changes the product's `own` taxonomy. It runs again if someone else has changed that meanwhile. */
  apply(own: Sections, ofAllProducts: Sections): void;
}

export const keyOfPlace = ({ source, reviewId, field, from, to }: Place) =>
  JSON.stringify([source, reviewId, field, from, to]);

/** Where some words of a quotation stand; by default, all of them. */
export function placeOf(quotation: Quotation, { from, to }: Pick<Place, 'from' | 'to'> = quotation): Place {
  const { reviewId, source, field, text } = quotation;
  return {
    reviewId,
    source,
    field,
    from,
    to,
    digest: wordsDigest(text.slice(from - quotation.from, to - quotation.from)),
  };
}

export function sectionsOf({
  merge = {},
  split = [],
  rename = {},
  ignore = [],
  themes,
  corrections = [],
}: Taxonomy): Sections {
  return {
    merge: new Map(Object.entries(merge)),
    split: new Map(split.map((term) => [term, true])),
    rename: new Map(Object.entries(rename)),
    ignore: new Map(ignore.map((term) => [term, true])),
    themes: new Map(Object.entries(themes)),
    corrections: new Map(corrections.map((correction) => [keyOfPlace(correction), correction])),
  };
}

/** Empty sections are left out. */
export function taxonomyOf({ merge, split, rename, ignore, themes, corrections }: Sections): Taxonomy {
  return {
    ...(merge.size > 0 && { merge: Object.fromEntries(merge) }),
    ...(split.size > 0 && { split: [...split.keys()] }),
    ...(rename.size > 0 && { rename: Object.fromEntries(rename) }),
    ...(ignore.size > 0 && { ignore: [...ignore.keys()] }),
    themes: Object.fromEntries(themes),
    ...(corrections.size > 0 && { corrections: [...corrections.values()] }),
  };
}

/** A server's stored taxonomies. Without a product, that of all products. */
export interface TaxonomyRoutes {
  read(productId?: string): Promise<{ taxonomy: Taxonomy; etag: string }>;
  /** Fails with a 412 if the ETag is no longer current, and the edit can then be saved again. */
  write(productId: string, taxonomy: Taxonomy, etag: string): Promise<unknown>;
}

export async function saveEdit(edit: Edit, productId: string, { read, write }: TaxonomyRoutes) {
  const [own, ofAllProducts] = await Promise.all([read(productId), read()]);
  const [before, after] = [sectionsOf(own.taxonomy), sectionsOf(own.taxonomy)];
  edit.apply(after, sectionsOf(ofAllProducts.taxonomy));
  await write(productId, taxonomyOf(after), own.etag);
  return { before, after };
}

/** Takes one entry out of a section. */
export const remove = (section: keyof Sections, key: string, done: string): Edit => ({
  done,
  apply: (own) => own[section].delete(key),
});

/** Puts back the entries that an edit changed, and leaves alone what others have done to the rest. */
export const undo = (before: Sections, after: Sections): Edit => ({
  done: 'Undone',
  apply(own) {
    for (const section of Object.keys(own) as (keyof Sections)[]) {
      const [now, was, became]: Map<string, unknown>[] = [own[section], before[section], after[section]];
      for (const key of became.keys()) if (!was.has(key)) now.delete(key);
      for (const [key, value] of was) if (became.get(key) !== value) now.set(key, value);
    }
  },
});

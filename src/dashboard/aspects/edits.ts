/** Each thing that a person can do to an aspect, as a change to the product's taxonomy. */
import type { Correction } from '../../messages/taxonomy.ts';
import { type Edit, keyOfPlace, type Sections } from '../../messages/taxonomy-sections.ts';

/** Much as the server does, this takes "Track-pads" and "trackpad" for one entry. */
const plain = (term: string) =>
  term
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/(?:ies|es|s|e|y)$/, '');
export const isSameEntry = (a: string, b: string) => plain(a) === plain(b);

const renamedTo = ({ rename }: Sections, aspect: string) =>
  [...rename].flatMap(([from, to]) => (to === aspect ? from : []));

/** The aspects and terms that the product's taxonomy counts as this one. */
export function partsOf(own: Sections, aspect: string): string[] {
  return [aspect, ...renamedTo(own, aspect)]
    .flatMap((name) => [name, ...(own.merge.get(name) ?? [])])
    .slice(1);
}

/** An entry may stand under one rule only. Gives the entries that were merged into it. */
function release(own: Sections, entry: string): string[] {
  const released: string[] = [];
  for (const section of [own.split, own.ignore]) {
    for (const term of section.keys()) if (isSameEntry(term, entry)) section.delete(term);
  }
  for (const [name, terms] of own.merge) {
    const kept = terms.filter((term) => !isSameEntry(term, entry));
    if (isSameEntry(name, entry)) released.push(...kept);
    if (isSameEntry(name, entry) || (kept.length === 0 && terms.length > 0)) own.merge.delete(name);
    else if (kept.length < terms.length) own.merge.set(name, kept);
  }
  return released;
}

/** Aspects that get one name are one. Unlike an entry under `merge`, this moves just the mentions that are shown. */
function renameAll(aspects: string[], name: string, done: string): Edit {
  return {
    done,
    apply(own) {
      const sources = aspects.flatMap((aspect) => [
        ...renamedTo(own, aspect),
        ...(own.rename.has(aspect) ? [] : [aspect]),
      ]);
      for (const source of sources) {
        if (source === name) own.rename.delete(source);
        else own.rename.set(source, name);
      }
    },
  };
}

const listOf = (names: string[]) => names.map((name) => `“${name}”`).join(', ');

export const rename = (aspect: string, name: string) =>
  renameAll([aspect], name, `Renamed “${aspect}” to “${name}”`);

export const merge = (aspects: string[], into: string) =>
  renameAll(aspects, into, `Merged ${listOf(aspects)} into “${into}”`);

export const split = (aspect: string, terms: string[]): Edit => ({
  done: `Split ${listOf(terms)} from “${aspect}”`,
  apply(own) {
    for (const term of terms) {
      const merged = renamedTo(own, aspect).find((name) => isSameEntry(name, term));
      if (merged !== undefined) {
        own.rename.delete(merged);
      } else {
        release(own, term);
        own.split.set(term, true);
      }
    }
  },
});

export const hide = (aspect: string): Edit => ({
  done: `Hid “${aspect}”`,
  apply(own) {
    for (const name of [...renamedTo(own, aspect), ...(own.rename.has(aspect) ? [] : [aspect])]) {
      for (const entry of [name, ...release(own, name)]) own.ignore.set(entry, true);
    }
  },
});

export const correct = (correction: Correction): Edit => ({
  done: 'Corrected the quotation',
  apply: ({ corrections }) => corrections.set(keyOfPlace(correction), correction),
});

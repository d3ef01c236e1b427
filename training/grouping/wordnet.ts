import { nounSenses, wordNetEntries } from '../../src/language/grouping/thesaurus.ts';

export const NOUNS = nounSenses();
export const DICTIONARY = new Set(
  ['noun', 'verb', 'adj', 'adv'].flatMap((part) => wordNetEntries(`index.${part}`).map(([word]) => word)),
);

const SENSES = new Map(wordNetEntries('data.noun').map((fields) => [fields[0], fields]));
/** WordNet's files of artifacts and of foods. */
const GOODS = ['06', '13'];

export function isGoods(noun: string): boolean {
  return GOODS.includes(SENSES.get(NOUNS.get(noun)?.[0] ?? '')?.[1] ?? '');
}

function ancestorsOf(sense: string): string[] {
  const fields = SENSES.get(sense) ?? [];
  return [sense, ...fields.flatMap((field, at) => (field === '@' ? ancestorsOf(fields[at + 1]) : []))];
}

/** A coffee table is a kind of table, and a hot dog no kind of dog. */
export function isKindOf(compound: string, head: string): boolean {
  const main = NOUNS.get(head)?.slice(0, 2) ?? [];
  return (NOUNS.get(compound) ?? []).flatMap(ancestorsOf).some((sense) => main.includes(sense));
}

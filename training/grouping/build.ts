// Builds models/grouping. Usage: npx tsx training/grouping/build.ts [--data DIR]
import { writeFileSync } from 'node:fs';
import { increment } from '../../src/language/classic/linear.ts';
import {
  GroupingTable,
  type Groups,
  type StoredTable,
  termWords,
} from '../../src/language/grouping/table.ts';
import { readLabelled, readLabels, shippedPath } from '../../src/language/model-files.ts';
import { compareNames } from '../../src/messages/names.ts';
import { countCorpus, totalOf } from './corpus.ts';
import { irregularLemmas, misspellings, readList } from './lemmas.ts';
import { isGoods, isKindOf, NOUNS } from './wordnet.ts';

/** A noun joins the table once it has been a term this often. */
const MIN_TERM_COUNT = 20;
/** An aspect is named in the plural when this share of its mentions are. */
const PLURAL_SHARE = 0.9;
const ENGLISH_WORDS = 3000;

const corpus = countCorpus();
const wordCounts = totalOf(corpus, 'words');
const termCounts = totalOf(corpus, 'terms');
const roles = readLabelled('term-roles');
const hasRole = (word: string, ...names: string[]) => names.some((name) => roles.get(name)?.includes(word));

const synonyms = readList('synonyms.txt');
const listedWords = new Set([...synonyms.flat(), ...readLabels('kinds').keys()].flatMap(termWords));
const lemmas = irregularLemmas(wordCounts, new Set([...listedWords].filter((word) => !word.endsWith('s'))));
const table = new GroupingTable({ lemmas: [...lemmas], domains: [] });
const keyOf = (term: string) => table.key(term.startsWith('* ') ? term.split(' ') : termWords(term));

/** By domain, from each key to its aspect's name. */
const domains = new Map<string, Map<string, string>>();
let current: string[] = [];
for (const [name, ...terms] of synonyms) {
  if (name.startsWith('[')) {
    current = name.slice(1, -1).split(' ');
    continue;
  }
  for (const domain of current) {
    const names = domains.get(domain) ?? new Map<string, string>();
    for (const term of [name, ...terms]) {
      const earlier = names.get(keyOf(term));
      if (earlier && earlier !== name)
        throw new Error(`In ${domain}, ${term} is both ${earlier} and ${name}.`);
      names.set(keyOf(term), name);
    }
    domains.set(domain, names);
  }
}

const any = domains.get('any') ?? new Map<string, string>();
const addIfNew = (name: string) => {
  const isFree = !hasRole(table.lemma(name), 'whole', 'empty', 'modifier', 'link');
  if (isFree && !any.has(keyOf(name))) any.set(keyOf(name), name);
};

const lemmaCounts = new Map<string, number>();
const plurals = new Map<string, [plural: string, count: number]>();
for (const [term, count] of termCounts) {
  if (!/^[a-z]{3,}$/.test(term)) continue;
  const lemma = table.lemma(term);
  increment(lemmaCounts, lemma, count);
  if (term !== lemma && count > (plurals.get(lemma)?.[1] ?? 0)) plurals.set(lemma, [term, count]);
}
// A domain's name is spelt the same outside it, so that a product whose domain is unknown gets the same id.
for (const names of domains.values()) {
  for (const name of names.values())
    if (!name.includes(' ') || !hasRole(name.split(' ')[1], 'facet')) addIfNew(name);
}
for (const [lemma, count] of lemmaCounts) {
  if (count < MIN_TERM_COUNT || !NOUNS.has(lemma)) continue;
  const [plural, pluralCount] = plurals.get(lemma) ?? ['', 0];
  const isPlural = pluralCount >= PLURAL_SHARE * count && pluralCount > (wordCounts.get(lemma) ?? 0);
  addIfNew(isPlural ? plural : lemma);
}

for (const [term, count] of termCounts) {
  const [, head, third] = term.split(' ');
  if (count < 2 || !head || third || listedWords.has(head) || hasRole(head, 'bound', 'facet', 'whole'))
    continue;
  if (isGoods(term) && !isKindOf(term, head)) addIfNew(term);
}

const aspectWords = [...listedWords, ...(roles.get('facet') ?? []), 'product'].map((word) =>
  table.lemma(word),
);
const slips = misspellings(wordCounts, [...new Set(aspectWords.filter((word) => /^[a-z]+$/.test(word)))]);
const newSlips = slips.filter(([word]) => !lemmas.has(word) && !any.has(keyOf(word)));

function groupsOf(names: Map<string, string>): Groups {
  const groups = new Map<string, string[]>();
  for (const [key, name] of names) groups.set(name, [...(groups.get(name) ?? []), key]);
  return [...groups].sort(([a], [b]) => compareNames(a, b));
}

const stored: StoredTable = {
  format: 1,
  lemmas: [...lemmas, ...newSlips].sort(([a], [b]) => compareNames(a, b)),
  domains: [...domains].map(([domain, names]) => [domain, groupsOf(names)]),
};
// A line an entry keeps a change to the table readable.
writeFileSync(shippedPath('grouping/table.json'), `${JSON.stringify(stored).replaceAll('],["', '],\n["')}\n`);

const spread = new Map<string, number>();
for (const { words } of corpus) for (const [word, count] of words) increment(spread, word, Math.log1p(count));
const english = [...spread]
  .filter(([word]) => /^[a-z]{2,}$/.test(word))
  .sort(([, a], [, b]) => b - a)
  .slice(0, ENGLISH_WORDS)
  .map(([word]) => word)
  .sort();
writeFileSync(
  shippedPath('words/english.txt'),
  `# The commonest words of English reviews. Built by training/grouping/build.ts.\n${english.join('\n')}\n`,
);

console.log(
  `${any.size} terms, ${domains.size - 1} domains, ${lemmas.size} lemmas, ${newSlips.length} misspellings`,
);

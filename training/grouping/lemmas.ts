import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tagsInLexicon } from '../../src/language/classic/tokens.ts';
import { regularSingular } from '../../src/language/grouping/table.ts';
import { DICTIONARY, isGoods, NOUNS } from './wordnet.ts';

const { DamerauLevenshteinDistance }: { DamerauLevenshteinDistance(a: string, b: string): number } =
  createRequire(import.meta.url)('natural/lib/natural/distance/levenshtein_distance.js');

/** The lines of a list in this folder, as `[name, ...others]`. */
export function readList(file: string): string[][] {
  return readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split(/[:,] /));
}

/** Plurals that the regular rule gets wrong ("cookies", "menus"), and singulars that it takes for plurals. */
export function irregularLemmas(counts: Map<string, number>, listed: Set<string>): Map<string, string> {
  const lemmas = new Map<string, string>();
  const countOf = (word: string) => counts.get(word) ?? 0;
  const isWord = (word: string) => DICTIONARY.has(word) || listed.has(word);
  for (const noun of [...NOUNS.keys(), ...listed].filter((word) => /^[a-z]{2,}$/.test(word))) {
    const isCommon = countOf(noun) > 1 || isGoods(noun);
    if (isCommon && !isWord(regularSingular(noun))) lemmas.set(noun, noun);
    for (const plural of /[os]$/.test(noun) ? [`${noun}es`] : [`${noun}s`]) {
      const guess = regularSingular(plural);
      const isSeen = countOf(plural) > 0 || (isCommon && /(?:ie|che)$/.test(noun));
      const isRival =
        guess === plural
          ? isWord(plural) || plural.endsWith('ss')
          : isWord(guess) && countOf(guess) >= Math.min(countOf(noun), 10);
      if (guess !== noun && isCommon && isSeen && !isRival && plural.length > 3) lemmas.set(plural, noun);
    }
  }
  for (const [lemma, ...words] of readList('lemmas.txt'))
    for (const word of [lemma, ...words]) lemmas.set(word, lemma);
  return lemmas;
}

const MIN_MISSPELT_LENGTH = 6;
const RARER_BY = 15;

/** Words in no dictionary that are one slip away from a much commoner aspect word. */
export function misspellings(counts: Map<string, number>, aspectWords: string[]): [string, string][] {
  const targets = aspectWords.filter((word) => word.length >= MIN_MISSPELT_LENGTH);
  const stemsOf = (word: string) =>
    ['', 'e', 'y'].map((end) => word.replace(/(?:i?e[dr]s?|ing|ly|y|i?e?s)$/, end));
  const isKnown = (word: string) =>
    DICTIONARY.has(word) ||
    [word, word.charAt(0).toUpperCase() + word.slice(1)].some((each) => tagsInLexicon(each));
  return [...counts].flatMap(([word, count]): [string, string][] => {
    if (count < 2 || !/^[a-z]+$/.test(word) || word.length < MIN_MISSPELT_LENGTH) return [];
    const singular = regularSingular(word);
    if (targets.includes(singular) || [word, singular, ...stemsOf(word)].some(isKnown)) return [];
    const near = targets.filter(
      (target) =>
        target[0] === word[0] &&
        Math.abs(target.length - singular.length) <= 1 &&
        (counts.get(target) ?? 0) + (counts.get(`${target}s`) ?? 0) >= RARER_BY * count &&
        DamerauLevenshteinDistance(singular, target) === 1,
    );
    return near.length === 1 ? [[word, near[0]]] : [];
  });
}

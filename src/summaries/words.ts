import { readLabelled, readLines } from '../language/model-files.ts';
import { remembering } from '../language/remembering.ts';
import { porter } from '../language/stem.ts';
import { cutWords, spaced } from '../language/words.ts';
import { fnv1a } from '../messages/words-digest.ts';

const lists = readLabelled('summaries');

/** One of the lists in models/words/summaries.txt. */
export function wordList(name: string): ReadonlySet<string> {
  return new Set(lists.get(name));
}

export interface Word {
  text: string;
  stem: string;
  /** Of the stem. */
  hash: number;
  /** False for "the", "was" and the like. */
  content: boolean;
  /** In the opinion lexicon: 1, -1, or 0 for a word outside it. */
  sentiment: number;
}

const FUNCTION_WORDS = wordList('function');
const POSITIVE = new Set(readLines('classic/positive-words.txt'));
const NEGATIVE = new Set(readLines('classic/negative-words.txt'));

/** FNV-1a with a final mix, so that ids which differ in one digit land far apart. */
export function hashOf(text: string): number {
  let hash = fnv1a(text);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) & 0x3fffffff;
}

const wordOf = remembering((written): Word => {
  const text = written.replace('’', "'");
  const stem = porter.stem(text.replace(/'s$/, ''));
  const sentiment = Number(POSITIVE.has(text)) - Number(NEGATIVE.has(text));
  return { text, stem, hash: hashOf(stem), content: !FUNCTION_WORDS.has(text), sentiment };
});

export function wordsOf(text: string): Word[] {
  return cutWords(text).map(wordOf);
}

/** Words as a length limit counts them: runs of anything but white space. */
export function lengthOf(text: string): number {
  return spaced(text).match(/\S+/g)?.length ?? 0;
}

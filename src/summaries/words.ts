import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type { Stemmer } from 'natural';

// Importing the whole of natural takes a third of a second.
const porter: Stemmer = createRequire(import.meta.url)('natural/lib/natural/stemmers/porter_stemmer.js');

type ListName = 'function' | 'asking' | 'complaining' | 'praising';

const lists: Record<ListName, string> = JSON.parse(
  readFileSync(new URL('../../models/summaries/words.json', import.meta.url), 'utf8'),
);

export function wordList(name: ListName): ReadonlySet<string> {
  return new Set(lists[name].split(' '));
}

export interface Word {
  text: string;
  stem: string;
  /** Of the stem. */
  hash: number;
  /** False for "the", "was" and the like. */
  content: boolean;
}

const FUNCTION_WORDS = wordList('function');
const WORD = /[\p{L}\p{N}]{1,40}(?:['’]\p{L}{1,2})?/gu;
const known = new LRUCache<string, Word>({ max: 50_000 });

/** FNV-1a with a final mix, so that ids which differ in one digit land far apart. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) & 0x3fffffff;
}

function wordOf(written: string): Word {
  let word = known.get(written);
  if (!word) {
    const text = written.replace('’', "'");
    const stem = porter.stem(text.replace(/'s$/, ''));
    word = { text, stem, hash: hashOf(stem), content: !FUNCTION_WORDS.has(text) };
    known.set(written, word);
  }
  return word;
}

export function wordsOf(text: string): Word[] {
  return text.toLowerCase().match(WORD)?.map(wordOf) ?? [];
}

/** Words as a length limit counts them: runs of anything but white space. */
export function lengthOf(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

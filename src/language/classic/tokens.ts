import { createRequire } from 'node:module';
import { readLabels } from '../model-files.ts';

export type WordClass =
  | 'noun'
  | 'adjective'
  | 'adverb'
  | 'verb'
  | 'determiner'
  | 'pronoun'
  | 'preposition'
  | 'conjunction'
  | 'number'
  | 'mark';

export interface Token {
  /** In lower case, with a plain apostrophe. */
  word: string;
  from: number;
  to: number;
  wordClass: WordClass;
  /** Its label in `models/words/grammar.txt`. */
  role?: string;
}

// A deep import, because the whole of `natural` takes 300 ms to load.
const BrillLexicon: new (language: string, unknownTag: string) => { tagWord(word: string): string[] } =
  createRequire(import.meta.url)('natural/lib/natural/brill_pos_tagger/lib/Lexicon.js');
const LEXICON = new BrillLexicon('EN', 'unknown');
const ROLES = readLabels('grammar');

const TOKEN = /<\/?\w{1,10} ?\/?>|&#?\w{1,8};|\p{M}|([\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*|[^\s"“”])/gu;

/** Penn Treebank tags, by their first two letters. */
const CLASSES = new Map<string, WordClass>([
  ['NN', 'noun'],
  ['FW', 'noun'],
  ['JJ', 'adjective'],
  ['RB', 'adverb'],
  ['RP', 'adverb'],
  ['UH', 'adverb'],
  ['VB', 'verb'],
  ['MD', 'verb'],
  ['DT', 'determiner'],
  ['PD', 'determiner'],
  ['PR', 'pronoun'],
  ['EX', 'pronoun'],
  ['WP', 'pronoun'],
  ['WD', 'pronoun'],
  ['WR', 'conjunction'],
  ['CC', 'conjunction'],
  ['IN', 'preposition'],
  ['TO', 'preposition'],
  ['CD', 'number'],
]);

export function tagsInLexicon(word: string): string[] | undefined {
  const tags = LEXICON.tagWord(word);
  return tags[0] === 'unknown' ? undefined : tags;
}

/** The tags that a word can take, likeliest first. */
function tagsOf(word: string): string[] {
  if (/^\d[\d-]*$/.test(word)) return ['CD'];
  if (!/^[\p{L}\p{N}]/u.test(word)) return [word === '&' ? 'CC' : '.'];
  if (/^(?:i|im|ive|u)$|'(?:m|ve|ll|d|re)$|^(?:it|that|there|here|what|s?he|let)'s$/.test(word))
    return ['PRP'];
  if (/^(?:can|will|have|need|may)$/.test(word)) return ['MD'];
  const tags = tagsInLexicon(word);
  if (tags) return tags;
  if (word.endsWith('ly')) return ['RB'];
  if (word.endsWith('ed')) return ['VBN'];
  return /(?:ful|ous|less|[ai]ble|ish|est)$|^\d/.test(word) ? ['JJ'] : ['NN'];
}

function classOf(tag: string): WordClass {
  return tag === 'PRP$' ? 'determiner' : (CLASSES.get(tag.slice(0, 2)) ?? 'mark');
}

/** The words and marks of a sentence, each in the class that Brill's lexicon and its neighbours suggest. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const tags: string[][] = [];
  for (const { 1: written, index } of text.matchAll(TOKEN)) {
    if (written === undefined) continue;
    const word = written.toLowerCase().replaceAll('’', "'");
    const role = word.endsWith("n't") ? 'negation' : ROLES.get(word);
    const options = role === 'negation' && word.endsWith('t') ? ['RB'] : tagsOf(word);
    tags.push(options);
    tokens.push({ word, from: index, to: index + written.length, wordClass: classOf(options[0]), role });
  }
  tokens.forEach((token, index) => {
    if (tags[index].length > 1 || token.wordClass === 'verb') {
      token.wordClass = inContext(token, tags[index], tokens[index - 1], tokens[index + 1]);
    }
  });
  return tokens;
}

function inContext(token: Token, tags: string[], before?: Token, after?: Token): WordClass {
  const can = (wordClass: WordClass) => tags.some((tag) => classOf(tag) === wordClass);
  const { wordClass, word, role } = token;
  if (word === 'its' && after?.wordClass !== 'noun') return 'pronoun';
  const afterSubject = before?.wordClass === 'pronoun' && before.role === undefined;
  const afterAuxiliary =
    before?.word === 'to' || (before?.role === 'negation' && before.word.endsWith("n't"));
  if ((afterSubject || afterAuxiliary) && (wordClass === 'noun' || word === 'like') && can('verb'))
    return 'verb';
  if (word === 'like' && before?.role === 'negation') return 'verb';
  const inPhrase =
    before?.wordClass === 'adjective' ||
    (before?.wordClass === 'determiner' && !/^th(?:is|at)$/.test(before.word));
  if (wordClass === 'verb' && role === undefined && (inPhrase || after?.role === 'link')) {
    if (tags[0] === 'VBN' || tags[0] === 'VBD') return after?.wordClass === 'noun' ? 'adjective' : 'verb';
    if (can('noun') || (inPhrase && tags[0] !== 'VBZ')) return 'noun';
  }
  // Reviews list things without articles: "lens, flash and zoom".
  const isEdge = (other?: Token) => !other || other.wordClass === 'mark' || other.word === 'and';
  if (tags[0] === 'VB' && isEdge(after) && (isEdge(before) || before?.wordClass === 'noun')) return 'noun';
  if (tags[0] === 'NNS' && can('verb') && before?.wordClass === 'noun' && after?.wordClass === 'adverb')
    return 'verb';
  if (wordClass === 'adjective' && before?.word === 'the' && after?.role === 'link') return 'noun';
  return wordClass;
}

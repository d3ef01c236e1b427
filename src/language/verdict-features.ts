import type { Mention } from '../messages/opinions.ts';
import { type Review, TEXT_FIELDS, type TextField } from '../messages/review.ts';
import { readLabelled } from './model-files.ts';

/** Features are hashed into this many buckets, so the model needs no vocabulary and loads at once. */
const BITS = 18;
export const BUCKETS = 2 ** BITS;
const NEGATED_WORDS = 4;
/** The bit by which a Latin letter's two cases differ. */
const LOWER_CASE = 0x20;

export type VerdictMention = Pick<Mention, 'aspect' | 'kind' | 'polarity'>;

const SALT = { word: 1, negated: 2, pair: 3, title: 4, pros: 5, cons: 6, opinion: 7, aspect: 8 };
const START = 0x811c9dc5 | 0;
const [SPACE, APOSTROPHE, CURLY_APOSTROPHE, EXCLAMATION, QUESTION] = Array.from(" '’!?", (sign) =>
  sign.charCodeAt(0),
);

/** One step of the FNV-1a hash, which begins at `START`. */
const mix = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);

function hashOf(word: string): number {
  let hash = START;
  for (let at = 0; at < word.length; at++) hash = mix(hash, word.charCodeAt(at));
  return hash;
}

/** Scratch space, all zeros between calls. */
const seen = new Uint8Array(BUCKETS);
const negations = new Set(readLabelled('grammar').get('negation')?.map(hashOf));

/**
 * The buckets of a review's words, of its pairs of words and of its mentions, each once.
 * It reads characters and builds no strings, since it runs on every word of every review.
 */
export function verdictFeatures(
  review: Pick<Review, TextField>,
  mentions: readonly VerdictMention[],
): number[] {
  const buckets: number[] = [];
  for (const field of TEXT_FIELDS) {
    const text = review[field];
    if (text) addWords(text, field, buckets);
  }
  for (const { aspect, kind, polarity } of mentions) {
    const opinion = mix(hashOf(polarity), kind === 'general' ? 1 : 0);
    add(buckets, opinion, SALT.opinion);
    add(buckets, mix(hashOf(aspect), opinion), SALT.aspect);
  }
  for (const bucket of buckets) seen[bucket] = 0;
  return buckets;
}

function add(buckets: number[], hash: number, salt: number): void {
  const bucket = Math.imul(mix(hash, salt), 0x9e3779b1) >>> (32 - BITS);
  if (seen[bucket] === 0) buckets.push(bucket);
  seen[bucket] = 1;
}

function addWords(text: string, field: TextField, buckets: number[]): void {
  let word = START;
  let previous = START;
  let negated = 0;
  const endWord = () => {
    if (word === START) return;
    add(buckets, word, negated-- > 0 ? SALT.negated : SALT.word);
    add(buckets, mix(Math.imul(previous, 31), word), SALT.pair);
    // A word says something else in a title, or among the pros or the cons.
    if (field !== 'text') add(buckets, word, SALT[field]);
    if (negations.has(word)) negated = NEGATED_WORDS;
    previous = word;
    word = START;
  };
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isInWord(code)) {
      word = mix(word, code | LOWER_CASE);
    } else if (code !== APOSTROPHE && code !== CURLY_APOSTROPHE) {
      endWord();
      if (code === SPACE) continue;
      if (isSymbol(code)) {
        word = mix(START, code);
        endWord();
      }
      negated = 0;
      previous = START;
    }
  }
  endWord();
}

/** A to Z, the digits, and the letters of the alphabets that come before Unicode's punctuation. */
function isInWord(code: number): boolean {
  const lower = code | LOWER_CASE;
  return (
    (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39) || (code >= 0xc0 && code < 0x2000)
  );
}

/** Marks that count as words: !, ?, the dingbats, and the half of an emoji that tells it from others. */
function isSymbol(code: number): boolean {
  return (
    code === EXCLAMATION ||
    code === QUESTION ||
    (code >= 0x2600 && code < 0x2c00) ||
    (code >= 0xdc00 && code < 0xe000)
  );
}

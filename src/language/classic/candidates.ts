import { regularSingular } from '../grouping/table.ts';
import { hasRole } from '../grouping/term-roles.ts';
import { porter } from '../stem.ts';
import { signOf } from './expressions.ts';
import type { Features } from './linear.ts';
import type { Phrase } from './shallow-parse.ts';
import type { Token } from './tokens.ts';

const MAX_WORDS = 3;
const MAX_WORD_LENGTH = 30;

/** The nouns of a noun phrase: a possible aspect term. */
export interface Candidate {
  phrase: Phrase;
  from: number;
  to: number;
  stems: string[];
}

/** The lexicon also holds "tank" and "noise", which are fine heads of a term. */
function isVerdict(token: Token): boolean {
  return signOf(token) > 0 || (signOf(token) < 0 && hasRole('whole', regularSingular(token.word)));
}

export function candidatesOf(phrases: readonly Phrase[]): Candidate[] {
  return phrases.flatMap((phrase) => {
    const nouns = phrase.tokens
      .filter(({ wordClass, role, word }) => wordClass === 'noun' && role === undefined && word.length > 1)
      .slice(-MAX_WORDS);
    // An opinion word at the edge judges the term ("top battery", "screen problems") and is no part of it.
    if (nouns.length > 1 && isVerdict(nouns[nouns.length - 1])) nouns.pop();
    if (nouns.length > 1 && signOf(nouns[0]) > 0) nouns.shift();
    if (nouns.length === 0 || nouns.some(({ word }) => word.length > MAX_WORD_LENGTH)) return [];
    const stems = nouns.map(({ word }) => porter.stem(word));
    return [{ phrase, from: nouns[0].from, to: nouns[nouns.length - 1].to, stems }];
  });
}

/** A term's words as a vector of length 1. */
export function unigramsOf(stems: readonly string[]): Features {
  const distinct = new Set(stems);
  return new Map([...distinct].map((stem) => [stem, 1 / Math.sqrt(distinct.size)]));
}

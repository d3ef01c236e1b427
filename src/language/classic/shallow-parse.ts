import { type Token, tokenize } from './tokens.ts';

/** A flat phrase. Its modifiers come first, and the last token decides its class. */
export interface Phrase {
  tokens: Token[];
  /** Steps from the start of the sentence: one per phrase, and more across the edge of a clause. */
  position: number;
  /** A negation or an unmet wish earlier in the clause turns its meaning round. */
  reversed: boolean;
}

const COMMA_STEPS = 2;
const CLAUSE_STEPS = 6;
/** Phrases that a negation reaches over. */
const REVERSAL_REACH = 4;

function continues(last: Token, next: Token): boolean {
  switch (last.wordClass) {
    case 'determiner':
    case 'number':
      return ['adverb', 'adjective', 'noun', 'number'].includes(next.wordClass);
    case 'adverb':
      return ['adverb', 'adjective', 'verb'].includes(next.wordClass);
    case 'adjective':
      return next.wordClass === 'adjective' || next.wordClass === 'noun';
    case 'noun':
      return next.wordClass === 'noun';
    default:
      return false;
  }
}

/** Cuts a sentence into noun, adjective and verb phrases, with no nesting. */
export function shallowParse(text: string): Phrase[] {
  const phrases: Phrase[] = [];
  let position = 0;
  let reversedUntil = -1;
  let last: Token | undefined;
  for (const token of tokenize(text)) {
    if (token.role === 'contrast' || /^[;:()]$/.test(token.word)) position += CLAUSE_STEPS;
    else if (token.word === ',' || token.word === '-') position += COMMA_STEPS;
    if (token.word === ',' || token.word === 'and' || token.word === 'only') reversedUntil = -1;
    if (!last || !continues(last, token)) {
      if (token.role !== 'link') position++;
      phrases.push({ tokens: [], position, reversed: false });
    }
    if (token.role === 'negation' || token.role === 'wish') reversedUntil = position + REVERSAL_REACH;
    const phrase = phrases[phrases.length - 1];
    phrase.tokens.push(token);
    phrase.reversed = position <= reversedUntil;
    last = token;
  }
  return phrases;
}

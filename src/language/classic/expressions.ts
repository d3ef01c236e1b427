import { readLines } from '../model-files.ts';
import type { Features } from './linear.ts';
import type { Phrase } from './shallow-parse.ts';
import type { Token } from './tokens.ts';

/** The paper's context distance, here in steps of the shallow parse. */
const CONTEXT_DISTANCE = 5;

const SIGNS = new Map<string, number>([
  ...readLines('classic/positive-words.txt').map((word) => [word, 1] as const),
  ...readLines('classic/negative-words.txt').map((word) => [word, -1] as const),
]);

/** +1 or −1 for a word of the opinion lexicon, and otherwise 0. */
export function signOf({ word, role }: Token): number {
  if (role === 'praise' || role === 'complaint') return role === 'praise' ? 1 : -1;
  // Three of a letter are a stretched one or two: "goooood", "niiice".
  const sign = /(.)\1\1/.test(word)
    ? (SIGNS.get(word.replace(/(.)\1+/g, '$1$1')) ?? SIGNS.get(word.replace(/(.)\1\1+/g, '$1')))
    : SIGNS.get(word);
  return sign ?? 0;
}

/** Words such as "long" and "high" hold an opinion whose sign only a classifier can learn. */
export function holdsOpinion(token: Token): boolean {
  if (token.word === 'like' && token.wordClass !== 'verb') return false;
  return (
    token.role === 'degree' || (token.role === undefined ? signOf(token) !== 0 : token.wordClass === 'mark')
  );
}

export function expressionsOf(phrases: readonly Phrase[]): Phrase[] {
  return phrases.filter(({ tokens }) => tokens.some(holdsOpinion));
}

/** The closest expression within reach. Of two equally close, the later is usually the predicate. */
export function nearestExpression(expressions: readonly Phrase[], { position }: Phrase): Phrase | undefined {
  let nearest: Phrase | undefined;
  let reach = CONTEXT_DISTANCE;
  for (const expression of expressions) {
    const distance = Math.abs(expression.position - position);
    if (distance <= reach) [nearest, reach] = [expression, distance];
  }
  return nearest;
}

/** The lexicon baseline: positive words less negative ones. */
export function majorityOf({ tokens, reversed }: Phrase): number {
  return (reversed ? -1 : 1) * tokens.reduce((sum, token) => sum + signOf(token), 0);
}

/** The opinion words, each also paired with the aspect where its sign depends on that, and the lexicon's vote. */
export function featuresOf(expression: Phrase, aspect: string | undefined): Features {
  const prefix = expression.reversed ? 'not ' : '';
  const features = new Map([[`${prefix}<${Math.sign(majorityOf(expression))}>`, 1]]);
  for (const { word, role } of expression.tokens.filter(holdsOpinion)) {
    features.set(prefix + word, 1);
    if (role === 'degree' && aspect !== undefined) features.set(`${prefix}${word} ${aspect}`, 1);
  }
  return features;
}

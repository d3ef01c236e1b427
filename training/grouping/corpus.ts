import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { candidatesOf } from '../../src/language/classic/candidates.ts';
import { increment } from '../../src/language/classic/linear.ts';
import { shallowParse } from '../../src/language/classic/shallow-parse.ts';
import { termWords } from '../../src/language/grouping/table.ts';
import { splitReview } from '../../src/language/sentences.ts';
import { DATA, readRecords, reviewSets } from '../classic/data.ts';

type Counts = [string, number][];

/** Counts from one set of reviews or labelled sentences, commonest first. */
export interface SetCounts {
  set: string;
  words: Counts;
  /** Noun terms, leaving out those that a review's own product name holds. */
  terms: Counts;
}

export const CACHE = '.cache/grouping';
const REVIEWS_PER_SET = 5000;

const sorted = (counts: Map<string, number>): Counts => [...counts].sort(([, a], [, b]) => b - a);

function* countReviews(): Generator<SetCounts> {
  for (const [set, reviews] of reviewSets(REVIEWS_PER_SET)) {
    const [words, terms] = [new Map<string, number>(), new Map<string, number>()];
    for (const review of reviews) {
      const name = termWords(review.productName ?? '').slice(0, 3);
      for (const { text } of splitReview(review)) {
        const phrases = shallowParse(text);
        for (const { word } of phrases.flatMap(({ tokens }) => tokens)) increment(words, word);
        for (const { from, to } of candidatesOf(phrases)) {
          const term = termWords(text.slice(from, to));
          if (!term.some((word) => name.includes(word))) increment(terms, term.join(' '));
        }
      }
    }
    yield { set, words: sorted(words), terms: sorted(terms) };
  }
}

function* countLabelled(): Generator<SetCounts> {
  for (const set of readdirSync(join(DATA, 'aspects')).sort()) {
    const path = `aspects/${set}/train.jsonl.gz`;
    if (!existsSync(join(DATA, path))) continue;
    const [words, terms] = [new Map<string, number>(), new Map<string, number>()];
    for (const { text, aspects } of readRecords<{ text: string; aspects: { term: string }[] }>(path)) {
      for (const word of text.toLowerCase().match(/[a-z]+/g) ?? []) increment(words, word);
      for (const { term } of aspects) increment(terms, termWords(term).join(' '));
    }
    yield { set, words: sorted(words), terms: sorted(terms) };
  }
}

/** From the review sets and the labelled sets' train splits. */
export function countCorpus(): SetCounts[] {
  const path = join(CACHE, 'counts.json');
  if (!existsSync(path)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(path, JSON.stringify([...countReviews(), ...countLabelled()]));
  }
  return JSON.parse(readFileSync(path, 'utf8'));
}

export function totalOf(corpus: SetCounts[], field: 'words' | 'terms'): Map<string, number> {
  const total = new Map<string, number>();
  for (const counts of corpus) for (const [key, count] of counts[field]) increment(total, key, count);
  return total;
}

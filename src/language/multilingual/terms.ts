import { LRUCache } from 'lru-cache';
import { readLabelled } from '../model-files.ts';
import type { Model } from './model.ts';

const MOST_PIECES = 12;
/** A term that is no nearer than this to an aspect keeps its own words: a wrong merge is worse than a missed one. */
const LEAST_COSINE = 0.45;
/** On the dev splits, an aspect that is farther is as often right if it leads every other by this much. */
const CLEAR = { cosine: 0.35, lead: 0.1 };

/** The English for each listed word, by its language and itself: "vi pin". */
const FALSE_FRIENDS = new Map(
  [...readLabelled('false-friends')].flatMap(([language, entries]) =>
    entries.map((entry) => {
      const [word, ...english] = entry.split(' ');
      return [`${language} ${word}`, english.join(' ')];
    }),
  ),
);

/** The English word for the aspect that a term names, or '' if the model knows none. */
export type TermTranslator = (term: string, language?: string) => string;

/** A term goes to the aspect whose vector is nearest to the sum of its pieces' meanings. */
export function termTranslator({ vocabulary, aspects, meanings, meaningSize }: Model): TermTranslator {
  const sum = new Float32Array(meaningSize);

  function nearest(term: string): string {
    const rows = vocabulary.split(term).forms.flatMap((form) => vocabulary.rowsOf(form));
    sum.fill(0);
    for (const row of rows.slice(0, MOST_PIECES)) meanings.add(row, 1, sum);
    const length = Math.hypot(...sum);
    let [best, bestCosine, nextCosine] = [0, meanings.dot(vocabulary.size, sum) / length, 0];
    for (let aspect = 1; aspect < aspects.length; aspect++) {
      const cosine = meanings.dot(vocabulary.size + aspect, sum) / length;
      if (cosine <= bestCosine) nextCosine = Math.max(nextCosine, cosine);
      else [best, bestCosine, nextCosine] = [aspect, cosine, best === 0 ? nextCosine : bestCosine];
    }
    return bestCosine >= (bestCosine - nextCosine >= CLEAR.lead ? CLEAR.cosine : LEAST_COSINE)
      ? aspects[best]
      : '';
  }

  const known = new LRUCache<string, string>({ max: 50_000, memoMethod: nearest });
  return (term, language) => {
    const listed = (word: string) => FALSE_FRIENDS.get(`${language} ${word}`);
    // A term is a slice of its review, which it would keep in memory.
    const copy = [...term.toLowerCase()].join('');
    return listed(copy) ?? known.memo(copy.replace(/\p{L}+/gu, (word) => listed(word) ?? word));
  };
}

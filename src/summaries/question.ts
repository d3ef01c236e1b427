import type { Side } from './sentence.ts';
import { type Word, wordList, wordsOf } from './words.ts';

export interface Question {
  /** What it asks about. Empty for "What do people dislike?". */
  words: Word[];
  /** Set where it asks only for praise, or only for complaints. */
  side: Side | undefined;
}

/** Each word of a topic is compared with a product's whole vocabulary. */
const MOST_TOPIC_WORDS = 12;
const ASKING = wordList('asking');
const DENYING = wordList('denying');
const cuesOf = (list: string) => [...wordList(list)].map((cue) => cue.split(' '));
// Complaints come first, so that "people like least" is not read as "people like".
const CUES = [
  ['negative', cuesOf('complaining')],
  ['positive', cuesOf('praising')],
] as const;

export function readQuestion(query: string): Question {
  const words = wordsOf(query);
  const denial = Math.min(...words.map(({ text }, at) => (DENYING.has(text) ? at : words.length)));
  const cued = new Set<number>();
  const sides = new Set<Side>();
  for (const [side, cues] of CUES) {
    words.forEach((_, start) => {
      for (const cue of cues) {
        if (!cue.every((text, at) => words[start + at]?.text === text)) continue;
        const places = cue.map((_, at) => start + at);
        if (!places.some((place) => cued.has(place))) sides.add(start > denial ? 'negative' : side);
        for (const place of places) cued.add(place);
      }
    });
  }
  const topic = words.filter(({ text, content }, at) => content && !cued.has(at) && !ASKING.has(text));
  return {
    words: [...new Map(topic.map((word) => [word.stem, word])).values()].slice(0, MOST_TOPIC_WORDS),
    side: sides.size === 1 ? [...sides][0] : undefined,
  };
}

import type { Side } from './sentence.ts';
import { type Word, wordList, wordsOf } from './words.ts';

export interface Question {
  /** What it asks about. Empty for "What do people dislike?". */
  words: Word[];
  /** Those of its words that another follows at once, as "telescope" in "telescope mount". */
  leading: ReadonlySet<Word>;
  /** Set where it asks only for praise, or only for complaints. */
  side: Side | undefined;
}

/** Each word of a topic costs a pass over the product's sentences. */
const MOST_TOPIC_WORDS = 12;
const DENYING = wordList('denying');
const cuesOf = (list: string, side?: Side) =>
  [...wordList(list)].map((cue) => ({ pattern: cue.split(' '), side }));
// Complaints come first, so that "people like least" is not read as "people like".
const CUES = [...cuesOf('complaining', 'negative'), ...cuesOf('praising', 'positive'), ...cuesOf('asking')];

export function readQuestion(query: string): Question {
  const words = wordsOf(query);
  const framing = new Set<number>();
  const sides = new Set<Side>();
  for (const { pattern, side } of CUES) {
    for (let start = 0; start + pattern.length <= words.length; start++) {
      if (!pattern.every((text, at) => text === '*' || text === words[start + at].text)) continue;
      const places = pattern.map((_, at) => start + at);
      if (side && !places.some((place) => framing.has(place))) {
        sides.add(words.slice(0, start).some(({ text }) => DENYING.has(text)) ? 'negative' : side);
      }
      for (const place of places) framing.add(place);
    }
  }
  const isTopic = (at: number) => words[at]?.content && !framing.has(at);
  const topic = words.filter((_, at) => isTopic(at));
  return {
    words: [...new Map(topic.map((word) => [word.stem, word])).values()].slice(0, MOST_TOPIC_WORDS),
    leading: new Set(words.filter((_, at) => isTopic(at) && isTopic(at + 1))),
    side: sides.size === 1 ? [...sides][0] : undefined,
  };
}

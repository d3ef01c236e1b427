import type { Passage } from '../tagger.ts';
import type { Scores } from './network.ts';
import type { Words } from './words.ts';

/** The most words of one sentence that a pass reads, as in training. */
const LONGEST = 100;
/** Bounds the memory of a pass. */
const WORDS_PER_PASS = 16_000;
/** The words of context on each side of a window into a sentence that is too long for one pass. */
const MARGIN = 16;

/** A stretch of a passage that one pass reads. It answers for the words in [from, to). */
export interface Window {
  read: string[];
  /** The position in the passage of `read[0]`. */
  first: number;
  from: number;
  to: number;
  passage: number;
  /** The whole passage's. */
  words: Words;
}

/** Takes a word's scores, which start at `at`, with its passage's index and its offsets there. */
export type WordReader = (scores: Scores, at: number, passage: number, from: number, to: number) => void;

/** The passages' windows in reading order, in groups that a network reads side by side. */
export function passesOf(passages: readonly Passage[], splitWords: (text: string) => Words): Window[][] {
  const passes: Window[][] = [];
  let total = 0;
  for (const [passage, { text, side }] of passages.entries()) {
    const words = splitWords(text);
    const { forms } = words;
    // The networks learned pros and cons by a word of their own at the start.
    const marks = side ? 1 : 0;
    const room = LONGEST - marks;
    for (let from = 0; from < forms.length; ) {
      const start = Math.max(0, from - MARGIN);
      const to = start + room < forms.length ? start + room - MARGIN : forms.length;
      const part = forms.length > room ? forms.slice(start, start + room) : forms;
      const read = side ? [`<${side}>`, ...part] : part;
      if (total >= passes.length * WORDS_PER_PASS) passes.push([]);
      passes[passes.length - 1].push({ read, first: start - marks, from, to, passage, words });
      total += read.length;
      from = to;
    }
  }
  return passes;
}

/** Gives each word that the pass answers for to the reader, in reading order. */
export function readWords(pass: readonly Window[], scores: Scores, reader: WordReader): void {
  for (let sentence = 0; sentence < pass.length; sentence++) {
    const { first, from, to, passage, words } = pass[sentence];
    for (let position = from; position < to; position++) {
      const start = words.starts[position];
      const end = words.ends?.[position] ?? start + words.forms[position].length;
      reader(scores, scores.at(sentence, position - first), passage, start, end);
    }
  }
}

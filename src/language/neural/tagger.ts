import type { Passage, Tag, Tagger } from '../tagger.ts';
import { type Marked, mark, tagsOf } from './decode.ts';
import { type Manifest, readModel } from './model.ts';
import { loadNetwork, type Network } from './network.ts';
import { splitWords } from './words.ts';

/** The most words of one sentence that a pass reads, as in training. */
const LONGEST = 100;
/** Bounds the memory of a pass. */
const WORDS_PER_PASS = 16_000;
/** The words of context on each side of a window into a sentence that is too long for one pass. */
const MARGIN = 16;

/** A stretch of a passage that one pass reads. It answers for the words in [from, to). */
interface Window {
  forms: string[];
  /** The position in the passage of `forms[0]`. */
  first: number;
  from: number;
  to: number;
  marked: Marked[];
}

export async function loadNeuralTagger(): Promise<Tagger> {
  const model = await readModel();
  const network = await loadNetwork(model);
  return { tag: (passages) => tagPassages(passages, network, model) };
}

async function tagPassages(
  passages: readonly Passage[],
  network: Network,
  model: Manifest,
): Promise<Tag[][]> {
  const words = passages.map(({ text }) => splitWords(text));
  const windows = passages.map(({ side }, index) => windowsOf(words[index].forms, side));
  for (const group of passesOf(windows.flat())) {
    const scores = await network(group.map(({ forms }) => forms));
    for (const [sentence, { first, from, to, marked }] of group.entries()) {
      for (let position = from; position < to; position++) {
        const word = mark(scores(sentence, position - first), position);
        if (word) marked.push(word);
      }
    }
  }
  return windows.map((own, index) =>
    tagsOf(own.length === 1 ? own[0].marked : own.flatMap(({ marked }) => marked), words[index], model),
  );
}

function passesOf(windows: Window[]): Window[][] {
  const passes: Window[][] = [];
  let words = 0;
  for (const window of windows) {
    if (words >= passes.length * WORDS_PER_PASS) passes.push([]);
    passes[passes.length - 1].push(window);
    words += window.forms.length;
  }
  return passes;
}

function windowsOf(forms: string[], side: Passage['side']): Window[] {
  // The network learned pros and cons by a word of their own at the start.
  const marker = side ? [`<${side}>`] : [];
  const room = LONGEST - marker.length;
  const windows: Window[] = [];
  for (let from = 0; from < forms.length; ) {
    const start = Math.max(0, from - MARGIN);
    const to = start + room < forms.length ? start + room - MARGIN : forms.length;
    const read = marker.concat(forms.slice(start, start + room));
    windows.push({ forms: read, first: start - marker.length, from, to, marked: [] });
    from = to;
  }
  return windows;
}

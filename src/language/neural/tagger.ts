import type { Passage, Tag, Tagger } from '../tagger.ts';
import { Decoder } from './decode.ts';
import { type Manifest, readModel } from './model.ts';
import { loadNetwork, type Network, type Scores } from './network.ts';
import { splitWords, type Words } from './words.ts';

/** The most words of one sentence that a pass reads, as in training. */
const LONGEST = 100;
/** Bounds the memory of a pass. */
const WORDS_PER_PASS = 16_000;
/** The words of context on each side of a window into a sentence that is too long for one pass. */
const MARGIN = 16;

/** A stretch of a passage that one pass reads. It answers for the words in [from, to). */
interface Window {
  read: string[];
  /** The position in the passage of `read[0]`. */
  first: number;
  from: number;
  to: number;
  /** Both are the whole passage's. */
  words: Words;
  tags: Tag[];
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
  const windows: Window[] = [];
  const allTags = passages.map((passage) => addWindows(windows, passage));
  const decoder = new Decoder(model);
  for (const pass of passesOf(windows)) {
    decodePass(pass, await network(pass.map(({ read }) => read)), decoder);
  }
  decoder.finish();
  return allTags;
}

function decodePass(pass: Window[], scores: Scores, decoder: Decoder): void {
  for (let sentence = 0; sentence < pass.length; sentence++) {
    const { first, from, to, words, tags } = pass[sentence];
    for (let position = from; position < to; position++) {
      const start = words.starts[position];
      decoder.read(
        scores,
        scores.at(sentence, position - first),
        tags,
        start,
        start + words.forms[position].length,
      );
    }
  }
}

function passesOf(windows: Window[]): Window[][] {
  const passes: Window[][] = [];
  let words = 0;
  for (const window of windows) {
    if (words >= passes.length * WORDS_PER_PASS) passes.push([]);
    passes[passes.length - 1].push(window);
    words += window.read.length;
  }
  return passes;
}

/** Gives the list that the passage's tags will go to. */
function addWindows(windows: Window[], { text, side }: Passage): Tag[] {
  const words = splitWords(text);
  const { forms } = words;
  const tags: Tag[] = [];
  // The network learned pros and cons by a word of their own at the start.
  const marks = side ? 1 : 0;
  const room = LONGEST - marks;
  for (let from = 0; from < forms.length; ) {
    const start = Math.max(0, from - MARGIN);
    const to = start + room < forms.length ? start + room - MARGIN : forms.length;
    const part = forms.length > room ? forms.slice(start, start + room) : forms;
    windows.push({ read: side ? [`<${side}>`, ...part] : part, first: start - marks, from, to, words, tags });
    from = to;
  }
  return tags;
}

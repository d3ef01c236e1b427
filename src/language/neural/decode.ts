import type { Tag } from '../tagger.ts';
import type { Manifest } from './model.ts';
import type { Words } from './words.ts';

// A word's scores: outside any mention, each kind, each polarity, whether it joins the word
// before it, and each aspect that it may imply.
const KINDS = ['aspect', 'general', 'implicit'] as const;
const POLARITIES = ['positive', 'negative', 'neutral'] as const;
const FIRST_KIND = 1;
const FIRST_POLARITY = FIRST_KIND + KINDS.length;
const JOINS = FIRST_POLARITY + POLARITIES.length;
const FIRST_IMPLIED = JOINS + 1;

/** A word that is more likely inside a mention than not. */
export interface Marked {
  position: number;
  joins: boolean;
  /** The chance of each of KINDS, POLARITIES and the implied aspects. */
  kinds: number[];
  polarities: number[];
  implied: number[];
}

/** Reads the scores of the word at `position`. */
export function mark(scores: Float32Array, position: number): Marked | undefined {
  let odds = 0;
  for (let kind = FIRST_KIND; kind < FIRST_POLARITY; kind++) odds += Math.exp(scores[kind] - scores[0]);
  if (odds <= 1) return undefined;
  const kinds = softmax(scores, 0, FIRST_POLARITY).slice(FIRST_KIND);
  const isClue = KINDS[likeliest(kinds)] === 'implicit';
  return {
    position,
    joins: scores[JOINS] > 0,
    kinds,
    polarities: softmax(scores, FIRST_POLARITY, POLARITIES.length),
    implied: isClue ? softmax(scores, FIRST_IMPLIED, scores.length - FIRST_IMPLIED) : [],
  };
}

/** Joins a passage's marked words, given in order, into tags. */
export function tagsOf(marked: readonly Marked[], words: Words, model: Manifest): Tag[] {
  const tags: Tag[] = [];
  let start = 0;
  for (let end = 1; end <= marked.length; end++) {
    if (end < marked.length && continues(marked[end - 1], marked[end])) continue;
    tags.push(tagOf(marked.slice(start, end), words, model));
    start = end;
  }
  return tags;
}

function continues(before: Marked, word: Marked): boolean {
  return (
    word.joins && word.position === before.position + 1 && likeliest(word.kinds) === likeliest(before.kinds)
  );
}

function tagOf(run: Marked[], { forms, starts }: Words, { implied, calibration }: Manifest): Tag {
  const kinds = mean(run, 'kinds');
  const polarities = mean(run, 'polarities');
  const kind = likeliest(kinds);
  const polarity = likeliest(polarities);
  const last = run[run.length - 1].position;
  // Platt scaling: the log-odds of being right are a straight line in the network's own.
  const chance = kinds[kind] * polarities[polarity];
  const logOdds = calibration.slope * Math.log(chance / (1 - chance)) + calibration.intercept;
  const tag: Tag = {
    from: starts[run[0].position],
    to: starts[last] + forms[last].length,
    kind: KINDS[kind],
    polarity: POLARITIES[polarity],
    confidence: Math.round(1000 / (1 + Math.exp(-logOdds))) / 1000,
  };
  if (tag.kind === 'implicit') tag.implies = implied[likeliest(mean(run, 'implied'))];
  return tag;
}

function mean(run: Marked[], key: 'kinds' | 'polarities' | 'implied'): number[] {
  if (run.length === 1) return run[0][key];
  return run[0][key].map((_, index) => run.reduce((sum, word) => sum + word[key][index], 0) / run.length);
}

function softmax(scores: Float32Array, first: number, count: number): number[] {
  const weights: number[] = [];
  let total = 0;
  for (let index = 0; index < count; index++) {
    weights.push(Math.exp(scores[first + index]));
    total += weights[index];
  }
  for (let index = 0; index < count; index++) weights[index] /= total;
  return weights;
}

function likeliest(chances: number[]): number {
  let best = 0;
  for (let index = 1; index < chances.length; index++) if (chances[index] > chances[best]) best = index;
  return best;
}

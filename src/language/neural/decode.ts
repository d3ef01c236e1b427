import type { Tag } from '../tagger.ts';
import type { TaggerDetails } from './model.ts';
import type { Scores } from './network.ts';

// A word's scores: outside any mention, each kind, each polarity, whether it joins the word
// before it, and each aspect that it may imply.
const KINDS = ['aspect', 'general', 'implicit'] as const;
const POLARITIES = ['positive', 'negative', 'neutral'] as const;
const FIRST_KIND = 1;
const FIRST_POLARITY = FIRST_KIND + KINDS.length;
const JOINS = FIRST_POLARITY + POLARITIES.length;
const FIRST_IMPLIED = JOINS + 1;

/** With every kind's score this far below the score of "outside", their odds together cannot pass one. */
const HOPELESS = -Math.log(KINDS.length);

/** Neighbouring words that are each more likely inside a mention than not, and that make one tag. */
interface Run {
  tags: Tag[];
  from: number;
  to: number;
  kind: number;
  words: number;
}

/** Turns words' scores, given in reading order, into tags. */
export class Decoder {
  readonly #model: TaggerDetails;
  /** The chances of the word at hand, and their sums over the run, each in the place of its score. */
  readonly #chances: Float64Array;
  readonly #sums: Float64Array;
  #run: Run | undefined;

  constructor(model: TaggerDetails) {
    this.#model = model;
    this.#chances = new Float64Array(FIRST_IMPLIED + model.implied.length);
    this.#sums = new Float64Array(this.#chances.length);
  }

  /** Reads the word whose scores start at `at`. Its tag, if it has one, joins `tags` once it is complete. */
  read({ values, width }: Scores, at: number, tags: Tag[], from: number, to: number): void {
    if (!isInside(values, at)) {
      this.finish();
      return;
    }
    const chances = this.#chances;
    softmax(values, at, chances, 0, FIRST_POLARITY);
    softmax(values, at, chances, FIRST_POLARITY, JOINS);
    const kind = likeliest(chances, FIRST_KIND, FIRST_POLARITY);
    const read = KINDS[kind] === 'implicit' ? width : JOINS;
    softmax(values, at, chances, FIRST_IMPLIED, read);

    if (!(values[at + JOINS] > 0 && this.#run?.tags === tags && this.#run.kind === kind)) this.finish();
    this.#run ??= { tags, from, to, kind, words: 0 };
    this.#run.to = to;
    this.#run.words++;
    for (let index = 0; index < read; index++) this.#sums[index] += chances[index];
  }

  /** Completes the tag that the last word was part of. */
  finish(): void {
    if (!this.#run) return;
    const { tags, from, to, kind, words } = this.#run;
    const { implied, calibration } = this.#model;
    const sums = this.#sums;
    const polarity = likeliest(sums, FIRST_POLARITY, JOINS);
    // Platt scaling: the log-odds of being right are a straight line in the network's own.
    const chance = (sums[FIRST_KIND + kind] / words) * (sums[FIRST_POLARITY + polarity] / words);
    const logOdds = calibration.slope * Math.log(chance / (1 - chance)) + calibration.intercept;
    tags.push({
      from,
      to,
      kind: KINDS[kind],
      polarity: POLARITIES[polarity],
      confidence: Math.round(1000 / (1 + Math.exp(-logOdds))) / 1000,
      implies: KINDS[kind] === 'implicit' ? implied[likeliest(sums, FIRST_IMPLIED, sums.length)] : undefined,
    });
    sums.fill(0);
    this.#run = undefined;
  }
}

function isInside(scores: Float32Array, at: number): boolean {
  let best = -Infinity;
  for (let kind = FIRST_KIND; kind < FIRST_POLARITY; kind++) best = Math.max(best, scores[at + kind]);
  if (best - scores[at] < HOPELESS) return false;
  let odds = 0;
  for (let kind = FIRST_KIND; kind < FIRST_POLARITY; kind++) odds += Math.exp(scores[at + kind] - scores[at]);
  return odds > 1;
}

/** Fills `chances` in [first, end) from the same places of the word's scores. */
function softmax(scores: Float32Array, at: number, chances: Float64Array, first: number, end: number): void {
  let total = 0;
  for (let index = first; index < end; index++) {
    chances[index] = Math.exp(scores[at + index]);
    total += chances[index];
  }
  for (let index = first; index < end; index++) chances[index] /= total;
}

/** Counted from `first`. */
function likeliest(chances: Float64Array, first: number, end: number): number {
  let best = first;
  for (let index = first + 1; index < end; index++) if (chances[index] > chances[best]) best = index;
  return best - first;
}

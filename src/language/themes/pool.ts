import { clauseStarts } from '../clauses.ts';
import type { WordReader } from '../neural/windows.ts';
import type { Passage } from '../tagger.ts';
import { CLAUSE_KINDS, type Clause } from './clause.ts';
import { VECTOR_SIZE, vectorOf } from './vector.ts';

// A word's scores: its weight in its clause, and whether it is a rival's name. The rest are pooled: no theme,
// each kind, a remark on a rival, how well the clause would name a theme, and its vector.
const WEIGHT = 0;
const RIVAL = 1;
const FIRST_POOLED = 2;
const FIRST_KIND = 1;
const NAMING = FIRST_KIND + CLAUSE_KINDS.length + 1;
const FIRST_VALUE = NAMING + 1;

/** A clause that is less likely than this to say something specific joins no theme, and is not kept. */
const LEAST_CONFIDENCE = 0.2;

/** Turns words' scores, given in reading order, into clauses: each is the weighted mean of its words. */
export class ClausePool {
  readonly #passages: readonly Passage[];
  readonly #leastConfidence: number;
  readonly #clauses: Clause[] = [];
  readonly #sums = new Float64Array(FIRST_VALUE + VECTOR_SIZE);
  #weight = 0;
  #passage = -1;
  #starts: number[] = [];
  /** The index in `#starts` of the next clause. */
  #next = 0;
  #from = 0;
  #to = 0;
  #rivalFrom = 0;
  #rivalTo = 0;

  constructor(passages: readonly Passage[], leastConfidence = LEAST_CONFIDENCE) {
    this.#passages = passages;
    this.#leastConfidence = leastConfidence;
  }

  readonly read: WordReader = ({ values }, at, passage, from, to) => {
    if (passage !== this.#passage) {
      this.#close();
      this.#passage = passage;
      this.#starts = clauseStarts(this.#passages[passage].text);
      this.#next = 0;
    }
    while (this.#next < this.#starts.length && from >= this.#starts[this.#next]) {
      this.#close();
      this.#next++;
      this.#from = from;
    }
    if (values[at + RIVAL] > 0 && (this.#rivalTo === 0 || this.#rivalTo === this.#to)) {
      if (this.#rivalTo === 0) this.#rivalFrom = from;
      this.#rivalTo = to;
    }
    this.#to = to;
    const sums = this.#sums;
    const weight = Math.exp(values[at + WEIGHT]);
    const first = at + FIRST_POOLED;
    this.#weight += weight;
    for (let index = 0; index < sums.length; index++) sums[index] += weight * values[first + index];
  };

  /** The clauses in reading order. Each `sentence` is an index into the passages. */
  finish(): Clause[] {
    this.#close();
    return this.#clauses;
  }

  #close(): void {
    if (this.#weight === 0) return;
    const sums = this.#sums;
    const odds = (index: number) => Math.exp((sums[index] - sums[0]) / this.#weight);
    const [problem, request, praise] = [odds(FIRST_KIND), odds(FIRST_KIND + 1), odds(FIRST_KIND + 2)];
    const total = 1 + problem + request + praise + odds(NAMING - 1);
    // A wish and a complaint can be of one matter, so their chances add up.
    const confidence = Math.max(problem + request, praise) / total;
    if (confidence >= this.#leastConfidence || this.#rivalTo > 0) {
      this.#clauses.push({
        sentence: this.#passage,
        from: this.#from,
        to: this.#to,
        rivalFrom: this.#rivalFrom,
        rivalTo: this.#rivalTo,
        kind: praise > problem + request ? 'praise' : request > problem ? 'request' : 'problem',
        confidence,
        naming: sums[NAMING] / this.#weight,
        vector: vectorOf(sums.subarray(FIRST_VALUE)),
      });
    }
    sums.fill(0);
    this.#weight = 0;
    this.#rivalFrom = 0;
    this.#rivalTo = 0;
  }
}

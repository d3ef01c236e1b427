import { wordsOf } from './words.ts';

/** A stem, with how it is used in a product's current sentences. */
export interface Term {
  stem: string;
  /** Terms are numbered from 0. */
  id: number;
  sentences: number;
  /** The terms of those sentences, all told. */
  words: number;
}

/** A run of letters between spaces or marks, which is nearly always one word. */
interface Run {
  /** Tells apart the runs that share a hash. */
  check: number;
  next: Run | undefined;
  uses: number;
  spellings: string[];
  terms: Term[];
}

/** Text with no spaces makes long runs, which do not recur. */
const LONGEST_KEPT_RUN = 30;
const ASCII = 128;
const IS_IN_RUN = Uint8Array.from({ length: ASCII }, (_, code) =>
  Number(/[a-z\d']/i.test(String.fromCharCode(code))),
);
const LOWER_CASE_BIT = 32;

/** The words of a product. It knows a run again by two hashes, so that reading millions makes no strings. */
export class Vocabulary {
  readonly #terms = new Map<string, Term>();
  readonly #runs = new Map<number, Run>();

  get size(): number {
    return this.#terms.size;
  }

  /** None unless a current sentence holds it. */
  find(stem: string): Term | undefined {
    const term = this.#terms.get(stem);
    return term?.sentences ? term : undefined;
  }

  /** The terms of a text's content words. */
  termsOf(text: string): Term[] {
    return wordsOf(text).flatMap(({ stem, content }) => {
      if (!content) return [];
      const term = this.#terms.get(stem) ?? { stem, id: this.size, sentences: 0, words: 0 };
      this.#terms.set(stem, term);
      return term;
    });
  }

  /** Counts part of a text in (1) or out (−1), and gives `take` what `termsOf` would give. */
  read(text: string, from: number, to: number, change: 1 | -1, take: (term: Term) => void): void {
    let [start, hash, check] = [from, 0, 0];
    for (let at = from; at <= to; at++) {
      const code = at < to ? text.charCodeAt(at) : 0;
      if (code >= ASCII || IS_IN_RUN[code]) {
        const letter = code < ASCII ? code | LOWER_CASE_BIT : code;
        hash = Math.imul(hash ^ letter, 0x01000193);
        check = (Math.imul(check, 131) + letter) | 0;
        continue;
      }
      if (at > start) {
        const run = this.#runAt(text, start, at, hash >>> 2, check >> 1);
        run.uses += change;
        for (const term of run.terms) take(term);
      }
      start = at + 1;
      hash = check = 0;
    }
  }

  /** The words of the current sentences, in lower case. */
  spellings(): string[] {
    const spellings: string[] = [];
    for (const first of this.#runs.values()) {
      for (let run: Run | undefined = first; run; run = run.next)
        if (run.uses > 0) spellings.push(...run.spellings);
    }
    return spellings;
  }

  #runAt(text: string, from: number, to: number, hash: number, check: number): Run {
    const first = this.#runs.get(hash);
    for (let run = first; run; run = run.next) if (run.check === check) return run;
    const written = text.slice(from, to);
    const spellings = wordsOf(written).map((word) => word.text);
    const run = { check, next: first, uses: 0, spellings, terms: this.termsOf(written) };
    if (written.length <= LONGEST_KEPT_RUN) this.#runs.set(hash, run);
    return run;
  }
}

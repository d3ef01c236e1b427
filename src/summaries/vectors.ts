import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { readLines, shippedPath } from '../language/model-files.ts';

const MEANING = 128;
const WIDTH = MEANING + 64;
/** A word outside the table is rare, and rare words say a lot. */
const UNKNOWN_WEIGHT = 1.2;
const MEANING_SHARE = 0.7;
/** Words no more alike than this are unrelated. */
const UNRELATED = 0.3;

export interface Likeness {
  /** The cosine of what two things mean: "price" and "cost". */
  meaning: number;
  /** The cosine of the words that they are said with: "battery" and "drain". */
  company: number;
}

function dot(a: Float32Array, b: Float32Array, from: number, to: number): number {
  let sum = 0;
  for (let at = from; at < to; at++) sum += a[at] * b[at];
  return sum;
}

/** Gives each half length 1, in place. */
function normalize(vector: Float32Array): Float32Array {
  const meaning = Math.sqrt(dot(vector, vector, 0, MEANING)) || 1;
  const company = Math.sqrt(dot(vector, vector, MEANING, WIDTH)) || 1;
  for (let at = 0; at < WIDTH; at++) vector[at] /= at < MEANING ? meaning : company;
  return vector;
}

export function likeness(a: Float32Array, b: Float32Array): Likeness {
  return { meaning: dot(a, b, 0, MEANING), company: dot(a, b, MEANING, WIDTH) };
}

/** The table in models/summaries. */
export class WordVectors {
  readonly #entries = new Map<string, { weight: number; vector: Float32Array }>();
  readonly #neighbours = new LRUCache<string, ReadonlyMap<string, number>>({ max: 500 });

  constructor(lines: readonly string[], bytes: Int8Array) {
    const table = new Float32Array(bytes);
    lines.forEach((line, row) => {
      const [stem, weight] = line.split(' ');
      const vector = normalize(table.subarray(row * WIDTH, (row + 1) * WIDTH));
      this.#entries.set(stem, { weight: Number(weight), vector });
    });
  }

  has(stem: string): boolean {
    return this.#entries.has(stem);
  }

  /** The related words, each with its closeness, from 0 to 1. */
  neighbours(stem: string): ReadonlyMap<string, number> {
    const vector = this.#entries.get(stem)?.vector;
    const cached = this.#neighbours.get(stem);
    if (!vector || cached) return cached ?? new Map();
    const neighbours = new Map<string, number>();
    this.#entries.forEach((other, otherStem) => {
      const { meaning, company } = likeness(vector, other.vector);
      const alike = MEANING_SHARE * meaning + (1 - MEANING_SHARE) * company;
      if (alike > UNRELATED) neighbours.set(otherStem, (alike - UNRELATED) / (1 - UNRELATED));
    });
    this.#neighbours.set(stem, neighbours);
    return neighbours;
  }

  /** How much a word adds to the meaning of a sentence: 0.2 for "the", 1.5 for "battery". */
  weight(stem: string): number {
    return this.#entries.get(stem)?.weight ?? UNKNOWN_WEIGHT;
  }

  sum(stems: Iterable<string>, weightOf: (stem: string) => number): Float32Array {
    const sum = new Float32Array(WIDTH);
    for (const stem of stems) {
      const vector = this.#entries.get(stem)?.vector;
      if (!vector) continue;
      const weight = weightOf(stem);
      for (let at = 0; at < WIDTH; at++) sum[at] += weight * vector[at];
    }
    return normalize(sum);
  }
}

let loaded: Promise<WordVectors> | undefined;

/** Reads the table when the first question comes, so that nothing else pays for it. */
export function loadVectors(): Promise<WordVectors> {
  loaded ??= readFile(shippedPath('summaries/vectors.bin')).then(
    ({ buffer, byteOffset, length }) =>
      new WordVectors(readLines('summaries/stems.txt'), new Int8Array(buffer, byteOffset, length)),
  );
  return loaded;
}

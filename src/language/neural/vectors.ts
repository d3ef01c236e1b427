import type { Model } from './model.ts';
import { GRAM_BUCKETS, gramsOf, keyOf, shapeOf } from './words.ts';

const MOST_REMEMBERED = 60_000;

/** Writes a word's vector as the one at `cell` of many. A vector is bytes, copied four at a time. */
export type VectorWriter = (form: string, vectors: Int32Array, cell: number) => void;

/** Rows as a model stores them: an f32 scale for every row, then the i8 rows. */
export class VectorTable {
  readonly #size: number;
  readonly #scales: Float32Array;
  readonly #values: Int8Array;

  constructor(stored: Buffer, size: number) {
    const rows = stored.length / (size + Float32Array.BYTES_PER_ELEMENT);
    this.#size = size;
    this.#scales = new Float32Array(stored.buffer, stored.byteOffset, rows);
    this.#values = new Int8Array(stored.buffer, stored.byteOffset + this.#scales.byteLength);
  }

  /** Adds a share of the row to `sum`, from its place `at` on. */
  add(row: number, share: number, sum: Float32Array, at = 0): void {
    const [values, first, scale] = [this.#values, row * this.#size, this.#scales[row] * share];
    for (let index = 0; index < this.#size; index++) sum[at + index] += values[first + index] * scale;
  }

  dot(row: number, vector: Float32Array): number {
    const values = this.#values;
    const first = row * vector.length;
    let product = 0;
    for (let index = 0; index < vector.length; index++) product += values[first + index] * vector[index];
    return product * this.#scales[row];
  }
}

/** A known word has its own row. Any other is the mean of its character runs, so typos land near the word. */
export function vectorWriter({ vocabulary, vectors, size }: Model): VectorWriter {
  const rows = new Map<string, number>();
  for (let row = 0; row < vocabulary.length; row++) rows.set(vocabulary[row], row);
  const firstGram = vocabulary.length;
  const firstShape = firstGram + GRAM_BUCKETS;
  const table = new VectorTable(vectors, size);
  return rememberingWriter(size, (form, sum) => {
    table.add(firstShape + shapeOf(form), 1, sum);
    const key = keyOf(form);
    const row = rows.get(key);
    const parts = row === undefined ? gramsOf(key).map((gram) => firstGram + gram) : [row];
    for (const part of parts) table.add(part, 1 / parts.length, sum);
  });
}

/** `addUp` adds a form's rows to a vector of zeros. It is called once for a form, however often that comes. */
export function rememberingWriter(
  size: number,
  addUp: (form: string, sum: Float32Array) => void,
): VectorWriter {
  const sum = new Float32Array(size);

  function compute(form: string, vector: Uint8Array): void {
    addUp(form, sum.fill(0));
    // The network reads each value's tanh as a byte, with 128 for zero.
    for (let index = 0; index < size; index++) vector[index] = Math.round(Math.tanh(sum[index]) * 127) + 128;
  }

  const width = size / Int32Array.BYTES_PER_ELEMENT;
  const remembered = new Int32Array(MOST_REMEMBERED * width);
  const slots = new Map<string, number>();
  return (form, into, cell) => {
    let slot = slots.get(form);
    if (slot === undefined) {
      if (slots.size >= MOST_REMEMBERED) slots.clear();
      slot = slots.size;
      compute(form, new Uint8Array(remembered.buffer, slot * size, size));
      // A form is a slice of its review, which it would keep in memory.
      slots.set([...form].join(''), slot);
    }
    for (let index = 0; index < width; index++) into[cell * width + index] = remembered[slot * width + index];
  };
}

import type { Model } from './model.ts';
import { GRAM_BUCKETS, gramsOf, keyOf, SHAPES, shapeOf } from './words.ts';

const MOST_REMEMBERED = 60_000;

/** Writes a word's vector as the one at `cell` of many. A vector is bytes, copied four at a time. */
export type VectorWriter = (form: string, vectors: Int32Array, cell: number) => void;

/** A known word has its own row. Any other is the mean of its character runs, so typos land near the word. */
export function vectorWriter({ vocabulary, vectors, size }: Model): VectorWriter {
  const rows = new Map<string, number>();
  for (let row = 0; row < vocabulary.length; row++) rows.set(vocabulary[row], row);
  const firstGram = vocabulary.length;
  const firstShape = firstGram + GRAM_BUCKETS;
  const scales = new Float32Array(vectors.buffer, vectors.byteOffset, firstShape + SHAPES);
  const table = new Int8Array(vectors.buffer, vectors.byteOffset + scales.byteLength);
  const sum = new Float32Array(size);

  function add(row: number, share: number): void {
    const scale = scales[row] * share;
    for (let index = 0; index < size; index++) sum[index] += table[row * size + index] * scale;
  }

  function compute(form: string, vector: Uint8Array): void {
    sum.fill(0);
    add(firstShape + shapeOf(form), 1);
    const key = keyOf(form);
    const row = rows.get(key);
    const parts = row === undefined ? gramsOf(key).map((gram) => firstGram + gram) : [row];
    for (const part of parts) add(part, 1 / parts.length);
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

import type { Model } from './model.ts';
import { GRAM_BUCKETS, gramsOf, keyOf, SHAPES, shapeOf } from './words.ts';

const MOST_REMEMBERED = 20_000;

/** A known word has its own row. Any other is the mean of its character runs, so typos land near the word. */
export function vectorLookUp({ vocabulary, vectors, size }: Model): (form: string) => Uint8Array {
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

  function compute(form: string): Uint8Array {
    sum.fill(0);
    add(firstShape + shapeOf(form), 1);
    const key = keyOf(form);
    const row = rows.get(key);
    const parts = row === undefined ? gramsOf(key).map((gram) => firstGram + gram) : [row];
    for (const part of parts) add(part, 1 / parts.length);
    // The network reads each value's tanh as a byte, with 128 for zero.
    const vector = new Uint8Array(size);
    for (let index = 0; index < size; index++) vector[index] = Math.round(Math.tanh(sum[index]) * 127) + 128;
    return vector;
  }

  const remembered = new Map<string, Uint8Array>();
  return (form) => {
    let vector = remembered.get(form);
    if (!vector) {
      if (remembered.size >= MOST_REMEMBERED) remembered.clear();
      vector = compute(form);
      remembered.set(form, vector);
    }
    return vector;
  };
}

/** The meaning of a clause or a theme, as a direction. Clauses of one theme have a cosine near 1. */

export const VECTOR_SIZE = 96;
export const VECTOR_BYTES = VECTOR_SIZE / 2;

/** Two values to a byte, each from -7.5 to 7.5 in whole steps. Rounding to these moves a cosine by about 0.01. */
export type Vector = Uint8Array;

const MIDDLE = 7.5;

export function vectorOf(values: ArrayLike<number>): Vector {
  let largest = 1e-30;
  for (let index = 0; index < VECTOR_SIZE; index++) largest = Math.max(largest, Math.abs(values[index]));
  const scale = (MIDDLE + 0.49) / largest;
  const vector = new Uint8Array(VECTOR_BYTES);
  for (let byte = 0; byte < VECTOR_BYTES; byte++) {
    vector[byte] = ((values[2 * byte] * scale + 8) << 4) | (values[2 * byte + 1] * scale + 8);
  }
  return vector;
}

/** Writes the vector's values, scaled to a length of 1, from `at` on. */
export function writeUnit(vector: Vector, into: Float32Array, at = 0): void {
  let squares = 0;
  for (let byte = 0; byte < VECTOR_BYTES; byte++) {
    squares += ((vector[byte] >> 4) - MIDDLE) ** 2 + ((vector[byte] & 15) - MIDDLE) ** 2;
  }
  const scale = 1 / Math.sqrt(squares);
  for (let byte = 0; byte < VECTOR_BYTES; byte++) {
    into[at + 2 * byte] = ((vector[byte] >> 4) - MIDDLE) * scale;
    into[at + 2 * byte + 1] = ((vector[byte] & 15) - MIDDLE) * scale;
  }
}

const [FIRST, SECOND] = [new Float32Array(VECTOR_SIZE), new Float32Array(VECTOR_SIZE)];

export function cosineOf(a: Vector, b: Vector): number {
  writeUnit(a, FIRST);
  writeUnit(b, SECOND);
  return FIRST.reduce((sum, value, index) => sum + value * SECOND[index], 0);
}

import { VECTOR_SIZE, type Vector, vectorOf, writeUnit } from '../language/themes/vector.ts';

export const packVector = (vector: Vector) => Buffer.from(vector).toString('base64');
export const unpackVector = (packed: string): Vector => Buffer.from(packed, 'base64');

/** The step that stands for 0. */
const MIDDLE = 7.5;
/** Three sums of products of 4-bit steps fit side by side in one double, exactly, so one multiplication serves three rows. */
const SLOTS = [1, 2 ** 16, 2 ** 32];
/** Four sums at a time keep the processor busy while each waits for its last addition. */
const BLOCK = 4 * SLOTS.length;

/**
 * Some vectors, laid out for taking many cosines. A value is its step less the middle m, so over n values
 *
 *   a · b = Σ step(a) step(b) − m (Σ step(a) + Σ step(b)) + n m²
 */
export class Directions {
  readonly size: number;
  readonly #vectors: readonly Vector[];
  readonly #steps: Float64Array;
  readonly #shifts: Float64Array;
  readonly #scales: Float64Array;
  readonly #cosines: Float32Array;
  static readonly #asked = new Float64Array(VECTOR_SIZE);
  static readonly #sums = new Float64Array(BLOCK / SLOTS.length);

  constructor(vectors: readonly Vector[]) {
    this.size = vectors.length;
    this.#vectors = vectors;
    const room = Math.ceil(this.size / BLOCK) * BLOCK;
    this.#steps = new Float64Array((room / SLOTS.length) * VECTOR_SIZE);
    [this.#shifts, this.#scales] = [new Float64Array(room), new Float64Array(room)];
    this.#cosines = new Float32Array(room);
    const steps = Directions.#asked;
    for (const [row, vector] of vectors.entries()) {
      [this.#shifts[row], this.#scales[row]] = writeSteps(vector, steps);
      const [at, slot] = [Math.floor(row / SLOTS.length) * VECTOR_SIZE, SLOTS[row % SLOTS.length]];
      for (let index = 0; index < VECTOR_SIZE; index++) this.#steps[at + index] += steps[index] * slot;
    }
  }

  /** The cosine with each of the first `count`. The answer holds only until the next call. */
  cosines(vector: Vector, count = this.size): Float32Array {
    const [asked, sums] = [Directions.#asked, Directions.#sums];
    const [steps, shifts, scales, cosines] = [this.#steps, this.#shifts, this.#scales, this.#cosines];
    const [shift, scale] = writeSteps(vector, asked);
    for (let row = 0; row < count; ) {
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let index = 0, at = ((row / 3) | 0) * VECTOR_SIZE; index < VECTOR_SIZE; index++, at++) {
        const step = asked[index];
        a += step * steps[at];
        b += step * steps[at + VECTOR_SIZE];
        c += step * steps[at + 2 * VECTOR_SIZE];
        d += step * steps[at + 3 * VECTOR_SIZE];
      }
      sums[0] = a;
      sums[1] = b;
      sums[2] = c;
      sums[3] = d;
      for (let index = 0; index < 4; index++, row += 3) {
        const low = sums[index] >>> 0;
        cosines[row] = ((low & 0xffff) + shift + shifts[row]) * scale * scales[row];
        cosines[row + 1] = ((low >>> 16) + shift + shifts[row + 1]) * scale * scales[row + 1];
        cosines[row + 2] =
          ((sums[index] - low) * 2 ** -32 + shift + shifts[row + 2]) * scale * scales[row + 2];
      }
    }
    return cosines;
  }

  /** The scalar product of one of them, at a length of 1, with any values. */
  product(row: number, values: Float32Array): number {
    const vector = this.#vectors[row];
    let sum = 0;
    for (let byte = 0; byte < vector.length; byte++) {
      sum +=
        ((vector[byte] >> 4) - MIDDLE) * values[2 * byte] +
        ((vector[byte] & 15) - MIDDLE) * values[2 * byte + 1];
    }
    return sum * this.#scales[row];
  }

  /** The nearest one's index, or -1 if there is none, and its cosine. */
  nearest(vector: Vector): [index: number, cosine: number] {
    const cosines = this.cosines(vector);
    let best = -1;
    for (let row = 0; row < this.size; row++) if (best < 0 || cosines[row] > cosines[best]) best = row;
    return [best, cosines[best] ?? -1];
  }
}

/** Gives the vector's half of the formula's last two terms, and one over its length. */
function writeSteps(vector: Vector, into: Float64Array): [shift: number, scale: number] {
  let [sum, squares] = [0, 0];
  for (let byte = 0; byte < VECTOR_SIZE / 2; byte++) {
    const [high, low] = [vector[byte] >> 4, vector[byte] & 15];
    into[2 * byte] = high;
    into[2 * byte + 1] = low;
    sum += high + low;
    squares += high * high + low * low;
  }
  const shift = MIDDLE * ((VECTOR_SIZE * MIDDLE) / 2 - sum);
  return [shift, 1 / Math.sqrt(squares + 2 * shift)];
}

export function meanOf(vectors: readonly Vector[]): Vector {
  const [sum, unit] = [new Float64Array(VECTOR_SIZE), new Float32Array(VECTOR_SIZE)];
  for (const vector of vectors) {
    writeUnit(vector, unit);
    for (let index = 0; index < VECTOR_SIZE; index++) sum[index] += unit[index];
  }
  return vectorOf(sum);
}

/** Of each group that has any, the vector that is nearest to a centre. */
export function nearestTo(centre: Vector, groups: readonly Vector[][]): Vector[] {
  return groups
    .filter(({ length }) => length > 0)
    .map((vectors) => vectors[new Directions(vectors).nearest(centre)[0]]);
}

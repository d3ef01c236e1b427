import { VECTOR_SIZE, type Vector, vectorOf, writeUnit } from '../language/themes/vector.ts';

export const packVector = (vector: Vector) => Buffer.from(vector).toString('base64');
export const unpackVector = (packed: string): Vector => Buffer.from(packed, 'base64');

/** Some vectors at a length of 1, laid out for taking many cosines. */
export class Directions {
  readonly size: number;
  readonly #values: Float32Array;
  readonly #cosines: Float32Array;
  static readonly #asked = new Float32Array(VECTOR_SIZE);

  constructor(vectors: readonly Vector[]) {
    this.size = vectors.length;
    const room = Math.ceil(this.size / 4) * 4;
    this.#values = new Float32Array(room * VECTOR_SIZE);
    this.#cosines = new Float32Array(room);
    for (const [row, vector] of vectors.entries()) writeUnit(vector, this.#values, row * VECTOR_SIZE);
  }

  /** The cosine with each of the first `count`. The answer holds only until the next call. */
  cosines(vector: Vector, count = this.size): Float32Array {
    const [asked, values, cosines] = [Directions.#asked, this.#values, this.#cosines];
    writeUnit(vector, asked);
    // Four rows at a time keep the processor busy while each sum waits for its last addition.
    for (let row = 0; row < count; row += 4) {
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let index = 0, at = row * VECTOR_SIZE; index < VECTOR_SIZE; index++, at++) {
        const value = asked[index];
        a += value * values[at];
        b += value * values[at + VECTOR_SIZE];
        c += value * values[at + 2 * VECTOR_SIZE];
        d += value * values[at + 3 * VECTOR_SIZE];
      }
      cosines[row] = a;
      cosines[row + 1] = b;
      cosines[row + 2] = c;
      cosines[row + 3] = d;
    }
    return cosines;
  }

  /** The scalar product of one of them with any values. */
  product(row: number, values: Float32Array): number {
    let sum = 0;
    for (let index = 0; index < VECTOR_SIZE; index++)
      sum += values[index] * this.#values[row * VECTOR_SIZE + index];
    return sum;
  }

  /** The nearest one's index, or -1 if there is none, and its cosine. */
  nearest(vector: Vector): [index: number, cosine: number] {
    const cosines = this.cosines(vector);
    let best = -1;
    for (let row = 0; row < this.size; row++) if (best < 0 || cosines[row] > cosines[best]) best = row;
    return [best, cosines[best] ?? -1];
  }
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

import { Matrix } from 'ml-matrix';

/**
 * Adds weight·vvᵀ to a symmetric matrix that is kept as a `half`, whose sum with its own transpose
 * is the whole, so that each pair is added once. v has `count` values, at the given places.
 */
export function addOuterProduct(
  half: Float64Array,
  size: number,
  places: Int32Array,
  values: Float64Array,
  count: number,
  weight: number,
): void {
  for (let i = 0; i < count; i++) {
    const offset = places[i] * size;
    const weighted = weight * values[i];
    half[offset + places[i]] += 0.5 * weighted * values[i];
    for (let j = 0; j < i; j++) half[offset + places[j]] += weighted * values[j];
  }
}

export function wholeOf(half: Float64Array, size: number): Matrix {
  const matrix = new Matrix(size, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) matrix.set(i, j, half[i * size + j] + half[j * size + i]);
  }
  return matrix;
}

/**
 * The precision matrix of a Gaussian, factored as L·Lᵀ. This is written out because ml-matrix allocates
 * every row and solves only for whole matrices, which for a small product costs more than the rounds of EM.
 */
export class Precision {
  readonly #size: number;
  readonly #lower: Float64Array;

  /** The factor takes over the memory of `half`. */
  constructor(half: Float64Array, size: number) {
    this.#size = size;
    this.#lower = half;
    // Cholesky: a row of L is the matrix's row, multiplied by the inverse of the rows above it.
    for (let i = 0; i < size; i++) {
      const row = half.subarray(i * size, i * size + i);
      for (let j = 0; j < i; j++) row[j] += half[j * size + i];
      half[i * size + i] = Math.sqrt(Math.max(2 * half[i * size + i] - this.#whiten(row, 0), 0));
    }
  }

  /** Multiplies a vector by the covariance, in place. */
  solve(vector: Float64Array): Float64Array {
    const [size, lower] = [this.#size, this.#lower];
    this.#whiten(vector, 0);
    for (let i = size - 1; i >= 0; i--) {
      const value = vector[i] / lower[i * size + i];
      vector[i] = value;
      for (let j = 0; j < i; j++) vector[j] -= lower[i * size + j] * value;
    }
    return vector;
  }

  /** The diagonal of the covariance. */
  variances(): Float64Array {
    const unit = new Float64Array(this.#size);
    return unit.map((_, index) => {
      unit.fill(0)[index] = 1;
      return this.#whiten(unit, index);
    });
  }

  /** Multiplies by L⁻¹ a vector that is zero before `first`, and returns its new squared length. */
  #whiten(vector: Float64Array, first: number): number {
    const [size, lower] = [this.#size, this.#lower];
    let squares = 0;
    for (let i = first; i < vector.length; i++) {
      let value = vector[i];
      for (let j = first; j < i; j++) value -= lower[i * size + j] * vector[j];
      vector[i] = value / lower[i * size + i];
      squares += vector[i] * vector[i];
    }
    return squares;
  }
}

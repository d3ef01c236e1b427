/**
 * The least-squares fit of rating ~ side + columns, where a column is 1 at some rows and 0 elsewhere. By
 * Gram-Schmidt: the side and the rating are kept clear of every column added so far.
 */
export class Regression {
  readonly #side: Float64Array;
  readonly #rating: Float64Array;
  readonly #columns: Float64Array[] = [];
  #sideSquares = 0;
  /** The variance of a rating about the fit. */
  #noise = 0;
  /** The side's coefficient: the change that nothing explains yet. */
  unexplained = 0;

  /** Side a's ratings come first. */
  constructor(ratings: readonly number[], sizeOfA: number) {
    this.#rating = Float64Array.from(ratings);
    this.#side = new Float64Array(ratings.length).fill(1, sizeOfA);
    this.addColumn([...ratings.keys()]);
  }

  /** How clearly the unexplained change differs from none. */
  get deviations(): number {
    return this.unexplained / Math.sqrt(this.#noise / this.#sideSquares);
  }

  addColumn(rows: readonly number[]): void {
    const column = new Float64Array(this.#side.length);
    for (const row of rows) column[row] = 1;
    for (const earlier of this.#columns) subtract(column, earlier, dot(earlier, column));
    const length = Math.sqrt(dot(column, column));
    const unit = column.map((value) => value / length);
    this.#columns.push(unit);
    subtract(this.#side, unit, dot(this.#side, unit));
    this.#refit();
  }

  /** Gives some rows back their `losses`, which then become 0. */
  restore(rows: readonly number[], losses: number[]): void {
    for (const row of rows) {
      this.#rating[row] += losses[row];
      losses[row] = 0;
    }
    this.#refit();
  }

  /** How much of the unexplained change `restore` would take. */
  changeBy(rows: readonly number[], losses: readonly number[]): number {
    return -sumAt(this.#side, rows, (row) => losses[row]) / this.#sideSquares;
  }

  /** What a column with these values at these rows would find, with its doubt in standard deviations. */
  trial(rows: readonly number[], valueAt: (row: number) => number) {
    let squares = 0;
    for (const row of rows) squares += valueAt(row) ** 2;
    for (const column of this.#columns) squares -= sumAt(column, rows, valueAt) ** 2;
    const withSide = sumAt(this.#side, rows, valueAt);
    const withinSides = squares - withSide ** 2 / this.#sideSquares;
    // What all of one side has and none of the other cannot be told from the side itself.
    const effect =
      withinSides < 1 ? 0 : (sumAt(this.#rating, rows, valueAt) - withSide * this.unexplained) / withinSides;
    return {
      /** Of its effect on a rating, measured within the sides. */
      effectDeviations: effect * Math.sqrt(withinSides / this.#noise),
      /** How clearly its share has grown, beyond what the earlier columns imply. */
      growthDeviations: withSide / Math.sqrt((squares * this.#sideSquares) / this.#side.length),
      change: (effect * withSide) / this.#sideSquares,
    };
  }

  #refit(): void {
    for (const column of this.#columns) subtract(this.#rating, column, dot(this.#rating, column));
    this.#sideSquares = dot(this.#side, this.#side);
    this.unexplained = dot(this.#side, this.#rating) / this.#sideSquares;
    const squares = dot(this.#rating, this.#rating) - this.unexplained ** 2 * this.#sideSquares;
    this.#noise = Math.max(squares, 1e-9) / this.#side.length;
  }
}

function sumAt(vector: Float64Array, rows: readonly number[], weightAt: (row: number) => number): number {
  let sum = 0;
  for (const row of rows) sum += vector[row] * weightAt(row);
  return sum;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function subtract(from: Float64Array, vector: Float64Array, times: number): void {
  for (let at = 0; at < from.length; at++) from[at] -= times * vector[at];
}

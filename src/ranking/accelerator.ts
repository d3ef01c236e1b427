const DEPTH = 8;

/**
 * Anderson acceleration of a fixed-point iteration: of all mixtures of the recent rounds, it takes
 * the one whose move is shortest. That speeds up a slow approach, and damps one that swings.
 */
export class Accelerator {
  /** Differences between successive moves, made orthonormal, each with the difference in ends that goes with it. */
  #basis: { move: number[]; end: number[] }[] = [];
  #last: { move: number[]; end: number[] } | undefined;

  /** Takes where a round began and ended, and gives where the next should begin. */
  next(start: readonly number[], end: number[]): number[] {
    const move = end.map((value, place) => value - start[place]);
    const last = this.#last;
    this.#last = { move, end };
    if (last) this.#extend(subtract([...move], last.move, 1), subtract([...end], last.end, 1));
    const next = [...end];
    for (const direction of this.#basis) subtract(next, direction.end, dot(move, direction.move));
    return next;
  }

  #extend(move: number[], end: number[]): void {
    if (this.#basis.length === DEPTH) this.#basis = [];
    const before = dot(move, move);
    for (const direction of this.#basis) {
      const overlap = dot(move, direction.move);
      subtract(move, direction.move, overlap);
      subtract(end, direction.end, overlap);
    }
    const after = dot(move, move);
    // A direction that is nearly known already would only magnify rounding.
    if (!(after > 1e-4 * before)) {
      this.#basis = [];
      return;
    }
    const scale = after ** -0.5;
    this.#basis.push({ move: move.map((value) => value * scale), end: end.map((value) => value * scale) });
  }
}

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let place = 0; place < a.length; place++) sum += a[place] * b[place];
  return sum;
}

function subtract(from: number[], vector: readonly number[], times: number): number[] {
  for (let place = 0; place < from.length; place++) from[place] -= times * vector[place];
  return from;
}

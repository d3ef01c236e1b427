/** A sparse vector of length 1, or an empty one. */
export type Vector = ReadonlyMap<string, number>;

const TOLERANCE = 1e-5;

export function unitVector(weights: Iterable<readonly [string, number]>): Vector {
  const sums = new Map<string, number>();
  for (const [feature, weight] of weights)
    if (weight > 0) sums.set(feature, (sums.get(feature) ?? 0) + weight);
  const norm = Math.sqrt([...sums.values()].reduce((sum, weight) => sum + weight * weight, 0));
  for (const [feature, weight] of sums) sums.set(feature, weight / norm);
  return sums;
}

export function cosine(a: Vector, b: Vector): number {
  let sum = 0;
  for (const [feature, weight] of a) sum += weight * (b.get(feature) ?? 0);
  return sum;
}

/**
 * Multiplies by the matrix of cosines between different vectors, XXᵀ − I, without forming it:
 * the cost is that of the vectors' entries, not of their pairs.
 */
function cosineProduct(vectors: readonly Vector[]): (values: readonly number[]) => number[] {
  const columns = new Map<string, number>();
  const rows = vectors.map((vector) =>
    [...vector].map(([feature, weight]) => {
      if (!columns.has(feature)) columns.set(feature, columns.size);
      return { column: columns.get(feature) ?? 0, weight };
    }),
  );
  return (values) => {
    const sums = new Float64Array(columns.size);
    rows.forEach((row, at) => {
      for (const { column, weight } of row) sums[column] += weight * values[at];
    });
    return rows.map((row, at) => {
      let sum = 0;
      for (const { column, weight } of row) sum += weight * (sums[column] - weight * values[at]);
      return sum;
    });
  };
}

/**
 * Biased PageRank over the graph of cosines, with the bias scaled to sum to 1:
 * score(u) = γ · Σᵥ score(v) · cos(u, v) / Σ_w cos(v, w) + (1 − γ) · bias(u), for v ≠ u and w ≠ v.
 */
export function walk(vectors: readonly Vector[], bias: readonly number[], damping: number): number[] {
  const spread = cosineProduct(vectors);
  const degrees = spread(vectors.map(() => 1));
  const total = bias.reduce((sum, each) => sum + each, 0) || 1;
  let scores = vectors.map(() => 1 / vectors.length);
  for (;;) {
    const before = scores;
    scores = spread(before.map((score, at) => (degrees[at] > 0 ? score / degrees[at] : 0))).map(
      (inflow, at) => damping * inflow + ((1 - damping) * bias[at]) / total,
    );
    if (!scores.some((score, at) => Math.abs(score - before[at]) >= TOLERANCE)) return scores;
  }
}

/** Rescales to run from 0 to 1. Values that are all alike become 1. */
export function rescale(values: readonly number[]): number[] {
  const low = values.reduce((least, each) => Math.min(least, each), Number.POSITIVE_INFINITY);
  const high = values.reduce((most, each) => Math.max(most, each), low);
  return values.map((each) => (high > low ? (each - low) / (high - low) : 1));
}

/** The paper's thresholds, as cosine distances. */
export const PAPER_THRESHOLDS = { merge: 0.2, split: 0.4 };
const MAX_ROUNDS = 20;

/**
 * ISODATA: merges clusters whose centres are near, splits those that spread too wide, and moves each point to
 * its nearest centre, until nothing changes. `similarities` holds the cosine of every pair of points, which is
 * all that distances between centres need. Every point starts alone, so the number of clusters is learned.
 */
export function isodata(
  similarities: readonly ArrayLike<number>[],
  thresholds = PAPER_THRESHOLDS,
): number[][] {
  const space = new Space(similarities);
  let clusters = similarities.map((_, point) => [point]);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const merged = space.mergeNearest(clusters, thresholds.merge);
    const next = space.reassign(merged.flatMap((cluster) => space.splitIfWide(cluster, thresholds.split)));
    if (next.join(';') === clusters.join(';')) break;
    clusters = next;
  }
  return clusters;
}

class Space {
  readonly #similarities: readonly ArrayLike<number>[];

  constructor(similarities: readonly ArrayLike<number>[]) {
    this.#similarities = similarities;
  }

  /** The dot product of two clusters' sums. */
  #dot(a: readonly number[], b: readonly number[]): number {
    let sum = 0;
    for (const i of a) for (const j of b) sum += this.#similarities[i][j];
    return sum;
  }

  #length(cluster: readonly number[]): number {
    return Math.sqrt(this.#dot(cluster, cluster));
  }

  /** Closest pairs first, and each cluster at most once in a round. */
  mergeNearest(clusters: number[][], threshold: number): number[][] {
    const lengths = clusters.map((cluster) => this.#length(cluster));
    const pairs: [distance: number, a: number, b: number][] = [];
    for (let a = 0; a < clusters.length; a++) {
      for (let b = a + 1; b < clusters.length; b++) {
        const distance = 1 - this.#dot(clusters[a], clusters[b]) / (lengths[a] * lengths[b]);
        if (distance < threshold) pairs.push([distance, a, b]);
      }
    }
    const used = new Set<number>();
    const merged: number[][] = [];
    for (const [, a, b] of pairs.sort(([x], [y]) => x - y)) {
      if (used.has(a) || used.has(b)) continue;
      used.add(a).add(b);
      merged.push([...clusters[a], ...clusters[b]]);
    }
    return [...merged, ...clusters.filter((_, index) => !used.has(index))];
  }

  /** The spread is the root mean square distance to the centre. The halves form around the two farthest points. */
  splitIfWide(cluster: number[], threshold: number): number[][] {
    const length = this.#length(cluster);
    const distances = cluster.map((point) => 1 - this.#dot([point], cluster) / length);
    if (Math.hypot(...distances) / Math.sqrt(cluster.length) <= threshold) return [cluster];
    const fromOutlier = this.#similarities[cluster[distances.indexOf(Math.max(...distances))]];
    const fromOpposite =
      this.#similarities[cluster.reduce((a, b) => (fromOutlier[b] < fromOutlier[a] ? b : a))];
    const near = cluster.filter((point) => fromOutlier[point] > fromOpposite[point]);
    return [near, cluster.filter((point) => !near.includes(point))];
  }

  /** In the order of their first points, with no empty cluster. */
  reassign(clusters: number[][]): number[][] {
    const lengths = clusters.map((cluster) => this.#length(cluster));
    const members = new Map<number, number[]>();
    this.#similarities.forEach((_, point) => {
      const alone = [point];
      const closeness = clusters.map((cluster, index) => this.#dot(alone, cluster) / lengths[index] || 0);
      const nearest = closeness.indexOf(Math.max(...closeness));
      members.set(nearest, [...(members.get(nearest) ?? []), point]);
    });
    return [...members.values()];
  }
}

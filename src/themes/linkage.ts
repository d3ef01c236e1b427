import type { Vector } from '../language/themes/vector.ts';
import { Directions } from './directions.ts';

/**
 * Average linkage: merges groups for as long as the mean cosine between two of them reaches `least`, and gives
 * each group's indexes. It follows a chain of nearest neighbours, which takes time and memory in n².
 */
export function link(vectors: readonly Vector[], least: number): number[][] {
  const count = vectors.length;
  const directions = new Directions(vectors);
  const between = new Float32Array(count * count);
  for (let a = 1; a < count; a++) {
    const cosines = directions.cosines(vectors[a], a);
    for (let b = 0; b < a; b++) {
      between[a * count + b] = cosines[b];
      between[b * count + a] = cosines[b];
    }
  }

  const groups = vectors.map((_, index) => [index]);
  const open = [...groups.keys()];
  const close = (group: number) => open.splice(open.indexOf(group), 1);
  const finished: number[][] = [];
  const chain: number[] = [];
  while (open.length > 0) {
    if (chain.length === 0) chain.push(open[0]);
    const last = chain[chain.length - 1];
    const row = last * count;
    // A tie goes to the link that led here, so that the chain cannot run in a circle.
    const previous = chain.at(-2) ?? -1;
    let nearest = previous;
    let best = previous < 0 ? least : between[row + previous];
    for (const other of open) {
      if (between[row + other] > best && other !== last) {
        nearest = other;
        best = between[row + other];
      }
    }
    if (nearest !== previous) {
      chain.push(nearest);
      continue;
    }
    close(last);
    chain.length = Math.max(0, chain.length - 2);
    if (nearest < 0) {
      finished.push(groups[last]);
      continue;
    }
    const share = groups[last].length / (groups[last].length + groups[nearest].length);
    for (const other of open) {
      const mean = share * between[row + other] + (1 - share) * between[nearest * count + other];
      between[nearest * count + other] = mean;
      between[other * count + nearest] = mean;
    }
    groups[nearest] = groups[nearest].concat(groups[last]);
  }
  return finished;
}

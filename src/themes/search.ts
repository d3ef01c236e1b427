import { createHash } from 'node:crypto';
import type { Vector } from '../language/themes/vector.ts';
import type { FoundTheme } from '../messages/themes.ts';
import { Directions, meanOf, packVector, unpackVector } from './directions.ts';
import { link } from './linkage.ts';

/** A clause that may found a theme. */
export interface Candidate {
  /** The same object for all the clauses of one review. Its id is not enough: two sources may share one. */
  review: { id: string };
  vector: Vector;
}

/**
 * Linking takes time in the square of the clauses `linked`. The other `candidates` only correct the centres and
 * add rarer themes. More themes than `most` are mostly splinters, which draw reviews away from the others.
 */
export const SIDES = {
  trouble: { linked: 1000, candidates: 8000, most: 45 },
  praise: { linked: 500, candidates: 1500, most: 20 },
};
/** The mean cosine at which two groups of clauses are one. */
const LINKED = 0.6;
/** The cosine at which a clause is in a theme. */
export const NEAR = 0.62;
/** A clause that is further than this from every centre may be of a theme that has not been found. */
export const WELL_PLACED = 0.7;
/** Among many clauses, only those this near give a theme its centre and its place. A vague group has few of them. */
const CORE = 0.8;
/** A theme that is defined, or found later, is taken for a known one that is this near. */
export const SAME = 0.8;
/** Two cores of one search that are this near are the same thing in other words. */
const DUPLICATE = 0.84;
/** After a new search, an earlier theme's id goes to a theme that is at least this near. */
const KEEPS_ID = 0.7;
const MOST_FORMER_IDS = 20;
const KEPT_MEMBERS = 6;

const reviewsIn = (group: readonly Candidate[]) => new Set(group.map(({ review }) => review)).size;
const centreOf = (group: readonly Candidate[]) => meanOf(group.map(({ vector }) => vector));

/** Largest first. */
function linked(candidates: readonly Candidate[], leastReviews: number): Candidate[][] {
  const vectors = candidates.map(({ vector }) => vector);
  return largestFirst(
    link(vectors, LINKED).map((group) => group.map((index) => candidates[index])),
    leastReviews,
  );
}

function largestFirst(groups: Candidate[][], leastReviews: number): Candidate[][] {
  return groups
    .map((group) => ({ group, reviews: reviewsIn(group) }))
    .filter(({ reviews }) => reviews >= leastReviews)
    .sort((a, b) => b.reviews - a.reviews)
    .map(({ group }) => group);
}

/** The clauses that are nearest to each group's centre, down to the cosine `least`, and those that lie far from all. */
function gather(candidates: readonly Candidate[], around: readonly Candidate[][], least: number) {
  const directions = new Directions(around.map(centreOf));
  const groups = around.map((): Candidate[] => []);
  const strays: Candidate[] = [];
  for (const candidate of candidates) {
    const [nearest, cosine] = directions.nearest(candidate.vector);
    if (cosine >= least) groups[nearest].push(candidate);
    if (cosine < WELL_PLACED) strays.push(candidate);
  }
  return { groups, strays };
}

/** Each group joins the nearest larger one that it duplicates. That moves centres, so it is done until none does. */
function withoutDuplicates(groups: Candidate[][]): Candidate[][] {
  const centres = groups.map(centreOf);
  const directions = new Directions(centres);
  const kept = new Map<number, Candidate[]>();
  for (const [index, group] of groups.entries()) {
    const cosines = directions.cosines(centres[index], index);
    const [owner = index] = [...kept.keys()]
      .filter((other) => cosines[other] >= DUPLICATE)
      .sort((a, b) => cosines[b] - cosines[a]);
    kept.set(owner, (kept.get(owner) ?? []).concat(group));
  }
  return kept.size < groups.length ? withoutDuplicates(largestFirst([...kept.values()], 1)) : groups;
}

/** The themes among some clauses, largest first. The clauses come in a fixed, shuffled order. */
export function searchThemes(
  candidates: readonly Candidate[],
  side: keyof typeof SIDES,
  leastReviews: number,
): FoundTheme[] {
  const limits = SIDES[side];
  let groups = linked(candidates.slice(0, limits.linked), leastReviews);
  const areMany = candidates.length > limits.linked;
  if (areMany) {
    const gathered = gather(candidates, groups, LINKED);
    groups = gathered.groups.concat(linked(gathered.strays.slice(0, limits.linked / 2), leastReviews));
  }
  const cores = gather(candidates, largestFirst(groups, leastReviews), areMany ? CORE : LINKED).groups;
  return withoutDuplicates(largestFirst(cores, leastReviews))
    .slice(0, limits.most)
    .map((group) => foundTheme(group, side === 'praise'));
}

/** The themes among some stray clauses that are not yet known. */
export function newThemes(
  strays: readonly Candidate[],
  known: readonly FoundTheme[],
  leastReviews: number,
): FoundTheme[] {
  return unlike(
    linked(strays, leastReviews).map((group) => foundTheme(group, false)),
    known,
  );
}

/** Those of `themes` that are the same thing as none of the `known`. */
export function unlike(themes: readonly FoundTheme[], known: readonly FoundTheme[]): FoundTheme[] {
  const [trouble, praise] = [false, true].map(
    (side) =>
      new Directions(
        known.filter((theme) => theme.praise === side).map(({ centre }) => unpackVector(centre)),
      ),
  );
  return themes.filter(
    (theme) => (theme.praise ? praise : trouble).nearest(unpackVector(theme.centre))[1] < SAME,
  );
}

function foundTheme(group: readonly Candidate[], praise: boolean): FoundTheme {
  const vector = centreOf(group);
  const members = [...new Set(group.map(({ review }) => review.id))].slice(0, KEPT_MEMBERS);
  const id = `t${createHash('sha256').update(vector).digest('hex').slice(0, 7)}`;
  return { id, praise, centre: packVector(vector), members, formerIds: [] };
}

/**
 * Gives new themes the ids of the earlier themes, nearest pairs first. An earlier theme whose nearest
 * centre is taken has been merged into it. One with no centre near stays as it was.
 */
export function inherit(themes: FoundTheme[], earlier: readonly FoundTheme[]): FoundTheme[] {
  const directions = new Directions(themes.map(({ centre }) => unpackVector(centre)));
  const pairs = earlier
    .flatMap((old) => {
      const cosines = directions.cosines(unpackVector(old.centre));
      return themes.map((heir, index) => ({ old, heir, cosine: cosines[index] }));
    })
    .filter(({ cosine }) => cosine >= KEEPS_ID)
    .sort((a, b) => b.cosine - a.cosine);
  const settled = new Set<FoundTheme>();
  for (const { old, heir } of pairs) {
    if (settled.has(old) || settled.has(heir)) continue;
    Object.assign(heir, { id: old.id, formerIds: old.formerIds });
    settled.add(old).add(heir);
  }
  for (const { old, heir } of pairs) {
    if (settled.has(old)) continue;
    heir.formerIds = [old.id, ...heir.formerIds, ...old.formerIds].slice(0, MOST_FORMER_IDS);
    settled.add(old);
  }
  return themes.concat(earlier.filter((old) => !settled.has(old)));
}

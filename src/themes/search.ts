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
  trouble: { linked: 1500, candidates: 8000, most: 45 },
  praise: { linked: 500, candidates: 1500, most: 20 },
};
/** The cosine at which a clause is in a theme, and the mean one at which two groups of clauses are one. */
export const NEAR = 0.6;
/** A clause that is further than this from every centre may be of a theme that has not been found. */
export const WELL_PLACED = 0.7;
/** Centres that are nearer than this are the same thing in other words. */
export const SAME = 0.8;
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
    link(vectors, NEAR).map((group) => group.map((index) => candidates[index])),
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

/** Each centre's nearest clauses, and those that lie far from all. */
function gather(candidates: readonly Candidate[], centres: readonly Vector[]) {
  const directions = new Directions(centres);
  const groups = centres.map((): Candidate[] => []);
  const strays: Candidate[] = [];
  for (const candidate of candidates) {
    const [nearest, cosine] = directions.nearest(candidate.vector);
    if (cosine >= NEAR) groups[nearest].push(candidate);
    if (cosine < WELL_PLACED) strays.push(candidate);
  }
  return { groups, strays };
}

/** The themes among some clauses, largest first. The clauses come in a fixed, shuffled order. */
export function searchThemes(
  candidates: readonly Candidate[],
  side: keyof typeof SIDES,
  leastReviews: number,
): FoundTheme[] {
  const limits = SIDES[side];
  let groups = linked(candidates.slice(0, limits.linked), leastReviews);
  if (candidates.length > limits.linked) {
    const gathered = gather(candidates, groups.map(centreOf));
    groups = gathered.groups.concat(linked(gathered.strays.slice(0, limits.linked / 2), leastReviews));
  }
  groups = largestFirst(
    gather(candidates, largestFirst(groups, leastReviews).map(centreOf)).groups,
    leastReviews,
  );
  const same = link(groups.map(centreOf), SAME).map((indexes) => indexes.flatMap((index) => groups[index]));
  return largestFirst(same, leastReviews)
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

import { Counts, commonestFirst } from '../interpret/counts.ts';
import type { Resolved } from '../interpret/resolved.ts';
import type { Explanation, Part } from '../messages/explanation.ts';
import { type RatingScale, TEXT_FIELDS, textLength, unitRating } from '../messages/review.ts';
import { compareVersions } from '../messages/versions.ts';
import { sumOf } from '../ranking/design.ts';
import { rounded } from '../ranking/rounded.ts';
import { findCauses, sidesOf } from './causes.ts';
import { quotesFor } from './quotes.ts';
import { type Causes, SHORT, type Themed, type Trait, traitsOf } from './traits.ts';

export interface Change extends Causes {
  /** Side b's mean rating less side a's, in stars of the scale. */
  change: number;
  scale: RatingScale;
}

/** A version is new if its share of the reviews has grown this many times, and it follows the one that was usual. */
const NEW_VERSION_GROWTH = 4;
const RELEASE_SHARE = 1 / 3;

/** Why the mean rating differs between two sides, which may be samples of those that `change` is of. */
export function explain(first: readonly Themed[], second: readonly Themed[], given: Change): Explanation {
  const { change, scale } = given;
  const range = scale.max - scale.min;
  const [a, b] = [first, second].map((side) => side.filter(({ opinions }) => opinions.rating !== undefined));
  if (a.length === 0 || b.length === 0) return { change: rounded(change), parts: [unexplained(change)] };
  const reviews = [...a, ...b];
  const ratings = reviews.map(({ opinions }) => unitRating(opinions) ?? 0);
  const { twins, overlap } = twinsOf(a, b);
  const { content, mix, problems, complaints, praise, ...traits } = traitsOf(reviews, given);
  // One product's version numbers say nothing of another's.
  const isOneProduct = reviews.every(({ opinions }) => opinions.productId === a[0].opinions.productId);
  const versions = isOneProduct ? traits.versions : [];
  const sample = { ratings, sizeOfA: a.length, overlap, content };
  const sharesOf = ([inA, inB]: number[][]) => ({
    a: rounded(inA.length / a.length),
    b: rounded(inB.length / b.length),
  });

  // Who writes decides what is written, so the mix has the first claim. A version does its harm through problems.
  const lastResorts = [...praise, ...versions].map((trait) => ({ ...trait, isLastResort: true }));
  const causes = findCauses<Trait>(sample, [mix, problems, complaints, lastResorts]);
  const parts = causes.map(({ cause, change }): Part => {
    const { kind, id, name, polarity, rows } = cause;
    const sides = sidesOf(rows, sample);
    const share = sharesOf(sides);
    const commoner = sides[Number(share.b > share.a)].map((row) => reviews[row]);
    const own = commoner.filter((review) => !twins.has(review));
    const quotes = quotesFor(cause, own.length > 0 ? own : commoner);
    return { kind, id, name, polarity, stars: rounded(range * change), share, quotes };
  });
  parts.push(unexplained(change - sumOf(parts.map(({ stars }) => stars))));
  parts.sort((x, y) => Math.abs(y.stars) - Math.abs(x.stars));

  const meanAt = (rows: number[]) =>
    scale.min + (range * sumOf(rows.map((row) => ratings[row]))) / rows.length;
  const before = meanAt([...a.keys()]);
  const usual = commonestVersionIn(a);
  const [release] = (causes.length > 0 ? versions : [])
    .map((trait) => ({
      sides: sidesOf(trait.rows, sample),
      version: reviews[trait.rows[0]].opinions.version ?? '',
    }))
    .map(({ sides, version }) => ({ version, share: sharesOf(sides), meanRating: rounded(meanAt(sides[1])) }))
    .filter(({ share }) => share.b > NEW_VERSION_GROWTH * share.a)
    .filter(({ version }) => usual === undefined || compareVersions(version, usual) > 0)
    .map((found) => ({ found, held: (found.share.b * (found.meanRating - before)) / change }))
    .filter(({ held }) => held >= RELEASE_SHARE)
    .sort((x, y) => y.held - x.held);
  return { change: rounded(change), parts, release: release?.found };
}

function commonestVersionIn(side: readonly Themed[]): string | undefined {
  const counts = new Counts<string>();
  for (const { opinions } of side) counts.add(opinions.version, 1);
  return commonestFirst(counts, counts.keys())[0];
}

function unexplained(stars: number): Part {
  return { kind: 'unexplained', name: 'unexplained', stars: rounded(stars), quotes: [] };
}

/**
 * The reviews that stand on both sides, as where slices overlap or one shop shows another's reviews. Short ones
 * recur by chance, so the share is taken among the others.
 */
function twinsOf(a: readonly Themed[], b: readonly Themed[]): { twins: Set<Themed>; overlap: number } {
  const [longInA, longInB] = [a, b].map((side) =>
    side.filter(({ opinions }) => textLength(opinions) >= SHORT),
  );
  const unmatched = new Map<string, Themed[]>();
  for (const review of longInA) {
    const key = keyOf(review.opinions);
    unmatched.get(key)?.push(review) ?? unmatched.set(key, [review]);
  }
  const twins = new Set<Themed>();
  let pairs = 0;
  for (const review of longInB) {
    const twin = unmatched.get(keyOf(review.opinions))?.pop();
    if (!twin) continue;
    twins.add(twin).add(review);
    pairs++;
  }
  // Two more reviews than there are, so that a few alike do not make every difference certain.
  return { twins, overlap: (2 * pairs) / (longInA.length + longInB.length + 2) };
}

const keyOf = (review: Resolved) => [review.rating, ...TEXT_FIELDS.map((field) => review[field])].join('\n');

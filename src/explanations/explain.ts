import type { Explanation, Part } from '../messages/explanation.ts';
import { type RatingScale, unitRating } from '../messages/review.ts';
import { compareVersions } from '../messages/versions.ts';
import { sumOf } from '../ranking/design.ts';
import { UNHAPPY_BELOW } from '../ranking/ratings.ts';
import { rounded } from '../ranking/rounded.ts';
import { type Steps, visiting } from '../ranking/steps.ts';
import { findCauses } from './causes.ts';
import { quotesFor } from './quotes.ts';
import { type Sample, sharesOf, sidesOf } from './sample.ts';
import { type Causes, type Themed, type Trait, Traits } from './traits.ts';
import { Twins } from './twins.ts';

export interface Change extends Causes {
  /** Side b's mean rating less side a's, in stars of the scale. */
  change: number;
  scale: RatingScale;
}

/** A version is new if its share of the reviews has grown this many times, and it follows the one that was usual. */
const NEW_VERSION_GROWTH = 4;
const RELEASE_SHARE = 1 / 3;

/** Why the mean rating differs between two sides, which may be samples of those that `change` is of. */
export function* explain(
  first: readonly Themed[],
  second: readonly Themed[],
  given: Change,
): Steps<Explanation> {
  const { change, scale } = given;
  const reviews: Themed[] = [];
  const ratings: number[] = [];
  const [traits, twins] = [new Traits(), new Twins()];
  const productIds = new Set<string>();
  const reading = (side: readonly Themed[], isOfA: boolean) =>
    visiting(side, (review) => {
      const rating = unitRating(review.opinions);
      if (rating === undefined) return;
      traits.add(review, reviews.length);
      twins.add(review, reviews.length, isOfA);
      productIds.add(review.opinions.productId);
      ratings.push(rating);
      reviews.push(review);
    });
  yield* reading(first, true);
  const sizeOfA = reviews.length;
  yield* reading(second, false);
  if (sizeOfA === 0 || sizeOfA === reviews.length)
    return { change: rounded(change), parts: [unexplained(change)] };

  const [problems, complaints] = [traits.themes(given, 'negative'), traits.aspects(given, 'negative')];
  const content = ratings.map((rating) => rating >= UNHAPPY_BELOW);
  for (const { rows } of [...problems, ...complaints]) {
    for (const row of rows) content[row] = false;
    yield;
  }
  const sample = { ratings, sizeOfA, overlap: twins.share, content };
  // One product's version numbers say nothing of another's.
  const versions = productIds.size === 1 ? traits.versions() : [];
  const lastResorts = [
    ...traits.themes(given, 'positive'),
    ...traits.aspects(given, 'positive'),
    ...versions,
  ];
  // Who writes decides what is written, so the mix has the first claim. A version does its harm through problems.
  const causes = yield* findCauses<Trait>(sample, { mix: traits.mix(), problems, complaints, lastResorts });

  const parts: Part[] = [];
  for (const { cause, change } of causes) {
    const { kind, id, name, polarity, rows } = cause;
    const share = sharesOf(rows, sample);
    const commoner = sidesOf(rows, sample)[Number(share.b > share.a)];
    const own = commoner.filter((row) => !twins.rows.has(row));
    const quotes = yield* quotesFor(
      cause,
      (own.length > 0 ? own : commoner).map((row) => reviews[row]),
    );
    parts.push({ kind, id, name, polarity, stars: rounded((scale.max - scale.min) * change), share, quotes });
  }
  parts.push(unexplained(change - sumOf(parts.map(({ stars }) => stars))));
  parts.sort((x, y) => Math.abs(y.stars) - Math.abs(x.stars));
  yield;
  const release = causes.length > 0 ? releaseAmong(versions, reviews, sample, given) : undefined;
  return { change: rounded(change), parts, release };
}

function releaseAmong(
  versions: readonly Trait[],
  reviews: readonly Themed[],
  sample: Sample,
  { change, scale }: Change,
): Explanation['release'] {
  const inStars = (ratings: number[]) =>
    scale.min + ((scale.max - scale.min) * sumOf(ratings)) / ratings.length;
  const before = inStars(sample.ratings.slice(0, sample.sizeOfA));
  const all = versions.map(({ rows }) => {
    const { version = '' } = reviews[rows[0]].opinions;
    const [, b] = sidesOf(rows, sample);
    const meanRating = rounded(inStars(b.map((row) => sample.ratings[row])));
    return { version, share: sharesOf(rows, sample), meanRating };
  });
  const [usual] = all.filter(({ share }) => share.a > 0).sort((x, y) => y.share.a - x.share.a);
  const heldBy = ({ share, meanRating }: (typeof all)[number]) => (share.b * (meanRating - before)) / change;
  return all
    .filter(({ share }) => share.b > NEW_VERSION_GROWTH * share.a)
    .filter(({ version }) => usual === undefined || compareVersions(version, usual.version) > 0)
    .filter((release) => heldBy(release) >= RELEASE_SHARE)
    .sort((x, y) => heldBy(y) - heldBy(x))[0];
}

function unexplained(stars: number): Part {
  return { kind: 'unexplained', name: 'unexplained', stars: rounded(stars), quotes: [] };
}

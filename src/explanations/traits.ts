import type { Resolved } from '../interpret/resolved.ts';
import type { Part } from '../messages/explanation.ts';
import { languageName } from '../messages/languages.ts';
import { compareNames } from '../messages/names.ts';
import { SIGN } from '../messages/opinions.ts';
import { textLength, unitRating } from '../messages/review.ts';
import { isTrouble, type Theme } from '../messages/themes.ts';
import { UNHAPPY_BELOW } from '../ranking/ratings.ts';
import type { Side } from '../summaries/sentence.ts';
import type { Member } from '../themes/member.ts';
import { type Candidate, LEAST_REVIEWS } from './causes.ts';

/** A review, with its clauses that are in a theme. */
export interface Themed {
  opinions: Resolved;
  members: readonly Member[];
}

/** What a change may be put down to. */
export interface Causes {
  themes: readonly Pick<Theme, 'id' | 'name' | 'kind'>[];
  aspects: ReadonlySet<string>;
}

export type Trait = Candidate & Pick<Part, 'kind' | 'id' | 'name'>;

/** In characters. A shorter review seldom says more than its stars do. */
export const SHORT = 50;

/** The traits of some reviews, and the places of those that are content: neither unhappy nor complaining. */
export function traitsOf(reviews: readonly Themed[], causes: Causes) {
  const [problems, complaints] = [themesIn, aspectsIn].map((traitsIn) =>
    traitsIn(reviews, causes, 'negative'),
  );
  const content = new Set(
    [...reviews.keys()].filter((row) => (unitRating(reviews[row].opinions) ?? 0) >= UNHAPPY_BELOW),
  );
  for (const { rows } of [...problems, ...complaints]) for (const row of rows) content.delete(row);
  return {
    content,
    mix: [
      ...mixIn(reviews, lengthOf).map((trait): Trait => ({ ...trait, followsComplaints: true })),
      ...mixIn(reviews, ({ source }) => source && `reviews from ${source}`),
      ...attributesIn(reviews),
      ...mixIn(reviews, ({ language }) => language && `reviews in ${languageName(language)}`),
    ],
    problems,
    complaints,
    praise: [...themesIn(reviews, causes, 'positive'), ...aspectsIn(reviews, causes, 'positive')],
    versions: mixIn(reviews, ({ version }) => version && `reviews of version ${version}`),
  };
}

function themesIn(reviews: readonly Themed[], { themes }: Causes, polarity: Side): Trait[] {
  const wanted = themes.filter((theme) =>
    polarity === 'negative' ? isTrouble(theme) : theme.kind === 'praise',
  );
  return gather(reviews, ({ members }) => members.map(({ entry }) => entry.id)).flatMap(([id, rows]) => {
    const name = wanted.find((theme) => theme.id === id)?.name;
    return name === undefined ? [] : { kind: 'theme', id, name, polarity, rows };
  });
}

function aspectsIn(reviews: readonly Themed[], { aspects }: Causes, polarity: Side): Trait[] {
  return gather(reviews, ({ opinions }) =>
    opinions.stances.map(({ aspect, sign }) => sign === SIGN[polarity] && aspects.has(aspect) && aspect),
  ).map(([id, rows]) => ({ kind: 'aspect', id, name: id, polarity, rows }));
}

function mixIn(reviews: readonly Themed[], nameOf: (review: Resolved) => string | undefined): Trait[] {
  return gather(reviews, ({ opinions }) => [nameOf(opinions)]).map(([name, rows]) => ({
    kind: 'mix',
    name,
    rows,
  }));
}

function attributesIn(reviews: readonly Themed[]): Trait[] {
  return gather(reviews, ({ opinions }) =>
    Object.entries(opinions.attributes ?? {}).map(([name, value]) => `reviews with ${name} ${value}`),
  ).map(([name, rows]) => ({ kind: 'mix', name, rows }));
}

function lengthOf(review: Resolved): string | undefined {
  const length = textLength(review);
  if (length === 0) return 'ratings with no words';
  return length < SHORT ? 'short reviews' : undefined;
}

/** The places of the reviews that have each key, for keys that enough of them have. */
function gather(
  reviews: readonly Themed[],
  keysOf: (review: Themed) => (string | false | undefined)[],
): [key: string, rows: number[]][] {
  const places = new Map<string, number[]>();
  for (const [row, review] of reviews.entries()) {
    for (const key of keysOf(review)) {
      if (!key) continue;
      const rows = places.get(key);
      if (!rows) places.set(key, [row]);
      else if (rows.at(-1) !== row) rows.push(row);
    }
  }
  return [...places]
    .filter(([, rows]) => rows.length >= LEAST_REVIEWS)
    .sort(([a], [b]) => compareNames(a, b));
}

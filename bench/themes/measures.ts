import { DEFAULT_SCALE, TEXT_FIELDS } from '../../src/messages/review.ts';
import type { ThemeDefinition } from '../../src/messages/taxonomy.ts';
import type { Key } from './keys.ts';

/** The reviews of each problem and request, in the order in which they are listed. */
export type Found = readonly (readonly string[])[];

function f1(found: readonly string[], wanted: readonly string[], among: ReadonlySet<string>): number {
  const [given, right] = [found, wanted].map((ids) => new Set(ids.filter((id) => among.has(id))));
  return (2 * [...given].filter((id) => right.has(id)).length) / (given.size + right.size || 1);
}

const largestFirst = ({ themes }: Key) => themes.toSorted((a, b) => b.reviews.length - a.reviews.length);

/** Pairs the key's themes of five reviews or more with the first 40 found, one to one, best F1 first. */
export function scoresOf(key: Key, found: Found): { f1: number; topFive: number } {
  const labelled = new Set(key.labelled);
  const wanted = largestFirst(key).filter(({ reviews }) => reviews.length >= 5);
  const given = found.slice(0, 40).map((ids) => ids.filter((id) => labelled.has(id)));
  const candidates = wanted
    .flatMap((theme) => given.map((ids, place) => ({ theme, place, f1: f1(ids, theme.reviews, labelled) })))
    .sort((a, b) => b.f1 - a.f1);
  const pairs: typeof candidates = [];
  for (const pair of candidates) {
    if (pairs.every(({ theme, place }) => theme !== pair.theme && place !== pair.place)) pairs.push(pair);
  }
  const total = wanted.reduce((sum, { reviews }) => sum + reviews.length, 0);
  const leading = pairs.filter(
    ({ theme, place, f1 }) => wanted.indexOf(theme) < 5 && place < 10 && f1 >= 0.5,
  );
  return {
    f1: pairs.reduce((sum, { theme, f1 }) => sum + f1 * theme.reviews.length, 0) / total,
    topFive: leading.length / Math.min(5, wanted.length),
  };
}

const wordsOf = (review: Key['reviews'][number]) =>
  TEXT_FIELDS.flatMap((field) => review[field] || []).join('\n');

/** Of reviews with one or two stars of five and 15 words or more, the share in no theme. */
export function unexplainedShare({ reviews }: Key, found: Found): number {
  const explained = new Set(found.flat());
  const unhappy = reviews.filter(
    (review) =>
      (review.rating ?? Infinity) / (review.ratingScale ?? DEFAULT_SCALE).max <= 0.4 &&
      wordsOf(review).split(/\s+/).length >= 15,
  );
  return unhappy.filter(({ id }) => !explained.has(id)).length / unhappy.length;
}

/** The key's ten largest themes of 12 reviews or more, each defined by its name and its first five reviews. */
export function definitionsOf(key: Key) {
  const texts = new Map(key.reviews.map((review) => [review.id, wordsOf(review)]));
  return largestFirst(key)
    .filter(({ reviews }) => reviews.length >= 12)
    .slice(0, 10)
    .map(({ name, kind, reviews }) => {
      const shown = reviews.slice(0, 5);
      const definition: ThemeDefinition = {
        kind: kind === 'request' ? kind : 'problem',
        examples: shown.map((id) => texts.get(id) ?? ''),
        not: [],
        includes: [],
        hidden: false,
      };
      const others = new Set(key.labelled.filter((id) => !shown.includes(id)));
      return { name, definition, score: (found: readonly string[]) => f1(found, reviews, others) };
    });
}

/** Examples that a taxonomy gives as places in reviews. They teach a theme for as long as those reviews stand. */
import { sentenceAt } from '../interpret/places.ts';
import { clausesOf } from '../language/themes/clause.ts';
import type { Vector } from '../language/themes/vector.ts';
import type { Opinions } from '../messages/opinions.ts';
import type { Place } from '../messages/taxonomy.ts';
import type { DefinedTheme, FoundTheme } from '../messages/themes.ts';
import { meanOf, nearestTo, packVector, unpackVector } from './directions.ts';

export interface Definition extends DefinedTheme {
  quoted?: {
    examples: Place[];
    not: Place[];
    /** Of its name and its written examples, and how many texts that stands for. */
    centre: string;
    weight: number;
  };
}

export type FindReviews = (id: string) => readonly Opinions[];

export function withQuotations(
  { quoted, ...theme }: Definition,
  find: FindReviews,
  found: readonly FoundTheme[],
): DefinedTheme {
  if (!quoted) return theme;
  // Where there is no name, the found theme says what the examples are of.
  const centre = unpackVector(found.find(({ id }) => id === theme.name)?.centre ?? quoted.centre);
  const vectorsAt = (places: Place[]) =>
    nearestTo(
      centre,
      places.map((place) => clausesAt(place, find)),
    );
  const examples = theme.kind === 'rival' ? [] : vectorsAt(quoted.examples);
  const taught = meanOf([...Array.from({ length: quoted.weight }, () => centre), ...examples]);
  return {
    ...theme,
    centres:
      examples.length > 0
        ? [packVector(taught), ...theme.centres.slice(1), ...examples.map(packVector)]
        : theme.centres,
    not: [...theme.not, ...vectorsAt(quoted.not).map(packVector)],
  };
}

function clausesAt(place: Place, find: FindReviews): Vector[] {
  return find(place.reviewId).flatMap((review) => {
    const at = sentenceAt(review, place);
    if (at < 0) return [];
    const start = review.sentences[at].from;
    return clausesOf(review)
      .filter(
        ({ sentence, from, to }) => sentence === at && start + from < place.to && place.from < start + to,
      )
      .map(({ vector }) => vector);
  });
}

import { clausesOf } from '../language/themes/clause.ts';
import type { Opinions } from '../messages/opinions.ts';
import type { FoundTheme } from '../messages/themes.ts';
import { Directions, meanOf, nearestTo, packVector } from './directions.ts';

/**
 * One encoder's centres mean nothing to another. So each theme gets a new centre from what its members, as the new
 * encoder reads them, have in common. A theme with fewer than two members left is dropped.
 */
export function carryOver(found: readonly FoundTheme[], reviews: readonly Opinions[]): FoundTheme[] {
  const byId = new Map(reviews.map((review) => [review.id, review]));
  return found.flatMap((theme) => {
    const members = theme.members
      .flatMap((id) => byId.get(id) ?? [])
      .map((review) =>
        clausesOf(review).flatMap(({ kind, vector }) =>
          theme.praise === (kind === 'praise') ? [vector] : [],
        ),
      )
      .filter((vectors) => vectors.length > 0);
    if (members.length < 2) return [];
    const directions = members.map((vectors) => new Directions(vectors));
    const [{ vector }] = members
      .flat()
      .map((vector) => ({
        vector,
        echo: directions.reduce((sum, member) => sum + member.nearest(vector)[1], 0),
      }))
      .sort((a, b) => b.echo - a.echo);
    return { ...theme, centre: packVector(meanOf(nearestTo(vector, members))) };
  });
}

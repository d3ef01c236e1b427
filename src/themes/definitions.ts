/** A team's own themes: from the taxonomy's words to vectors, and from those to one product's catalogue. */
import { createHash } from 'node:crypto';
import type { Vector } from '../language/themes/vector.ts';
import type { ThemeDefinition } from '../messages/taxonomy.ts';
import { type DefinedTheme, type FoundTheme, isUnnamed } from '../messages/themes.ts';
import { Directions, meanOf, nearestTo, packVector, unpackVector } from './directions.ts';
import type { Definition } from './quoted.ts';
import { SAME } from './search.ts';

const idOf = (name: string) => `d${createHash('sha256').update(name).digest('hex').slice(0, 7)}`;

/** Its `includes` are only those that the taxonomy lists. */
export async function encodeDefinitions(
  definitions: readonly [string, ThemeDefinition][],
): Promise<Definition[]> {
  if (definitions.length === 0) return [];
  const { encode } = await import('../language/themes/encoder.ts');
  const themes: Definition[] = [];
  for (const [name, { kind, includes, hidden, ...taught }] of definitions) {
    const [examples, not] = [taught.examples, taught.not].map((all) =>
      all.filter((each) => typeof each === 'string'),
    );
    const places = [taught.examples, taught.not].map((all) => all.filter((each) => typeof each !== 'string'));
    const wording = (isUnnamed(name, { includes }) && examples[0]) || name;
    const [named, ...others] = (await encode([wording, ...examples, ...not])).map((clauses) =>
      clauses.map(({ vector }) => vector),
    );
    const written = others.slice(0, examples.length);
    const centre = centreOf(meanOf(named), written);
    const hasCentre = kind !== 'rival' && (includes.length === 0 || examples.length > 0);
    themes.push({
      id: includes[0] ?? idOf(name),
      name,
      kind,
      hidden,
      includes,
      centres: hasCentre ? [centre, ...nearestTo(centre, written)].map(packVector) : [],
      not: nearestTo(centre, others.slice(examples.length)).map(packVector),
      ...(places.flat().length > 0 && {
        quoted: {
          examples: places[0],
          not: places[1],
          centre: packVector(centre),
          weight: 2 + examples.length,
        },
      }),
    });
  }
  return themes;
}

/** An example may be a whole review, of which the clause that is nearest to the rest is the one meant. The name counts twice. */
function centreOf(name: Vector, examples: readonly Vector[][]): Vector {
  let centre = name;
  for (let round = 0; round < 2; round++) centre = meanOf([name, name, ...nearestTo(centre, examples)]);
  return centre;
}

/** A found theme counts as a defined one that lists it, or that is the same thing in other words. */
export function applyDefinitions(
  themes: readonly DefinedTheme[],
  found: readonly FoundTheme[],
): DefinedTheme[] {
  // Two definitions may claim one id, as when a renamed theme's old name is used again.
  const taken = new Set<string>();
  const applied = themes
    .toSorted((a, b) => b.includes.length - a.includes.length)
    .map((theme) => {
      const includes = theme.includes.filter((id) => !taken.has(id));
      let { id } = theme;
      while (taken.has(id)) id = idOf(id + theme.name);
      for (const each of [id, ...includes]) taken.add(each);
      return { ...theme, id, includes };
    });
  const centred = applied.filter(({ centres }) => centres.length > 0);
  const directions = new Directions(centred.map(({ centres }) => unpackVector(centres[0])));
  for (const { id, praise, centre, formerIds } of found) {
    const [nearest, cosine] = directions.nearest(unpackVector(centre));
    const alike = cosine >= SAME && praise === (centred[nearest].kind === 'praise');
    const owner =
      applied.find(({ includes }) => includes.includes(id)) ??
      applied.find(({ includes }) => formerIds.some((former) => includes.includes(former))) ??
      (alike ? centred[nearest] : undefined);
    if (owner && !owner.includes.includes(id)) owner.includes.push(id);
  }
  return applied;
}

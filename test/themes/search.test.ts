import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cosineOf } from '../../src/language/themes/vector.ts';
import { meanOf, unpackVector } from '../../src/themes/directions.ts';
import { searchThemes } from '../../src/themes/search.ts';
import { plantedVector } from './planted.ts';

const candidatesOf = (vectors) => vectors.map((vector, index) => ({ review: { id: `r${index}` }, vector }));

test('no two themes of a search are near enough to be one matter, however clauses blend matters', () => {
  const blend = fc.array(fc.constantFrom('lid', 'hinge', 'cord', 'plug', 'spout'), {
    minLength: 1,
    maxLength: 4,
  });
  const property = fc.property(fc.array(blend, { minLength: 100, maxLength: 200 }), (blends) => {
    const vectors = blends.map((matters, at) => meanOf(matters.map((matter) => plantedVector(matter, at))));
    const centres = searchThemes(candidatesOf(vectors), 'trouble', 3).map(({ centre }) =>
      unpackVector(centre),
    );
    expect(centres.length).toBeGreaterThan(2);
    for (const [at, centre] of centres.entries())
      for (const other of centres.slice(0, at)) expect(cosineOf(centre, other)).toBeLessThan(0.841);
  });
  fc.assert(property, { seed: 15, numRuns: 15 });
});

test('among many clauses, a tight group comes before a larger one that is loose', () => {
  const tight = Array.from({ length: 500 }, (_, at) => plantedVector('lid', at));
  // Each has a cosine of about 0.8 with its centre, and 0.64 with the others.
  const loose = Array.from({ length: 650 }, (_, at) =>
    meanOf([...Array(4).fill(plantedVector('vague')), ...Array(3).fill(plantedVector(`own ${at}`))]),
  );
  const [first] = searchThemes(candidatesOf([...loose, ...tight]), 'trouble', 3);
  expect(cosineOf(unpackVector(first.centre), plantedVector('lid'))).toBeGreaterThan(0.9);
});

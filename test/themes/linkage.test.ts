import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VECTOR_SIZE, vectorOf, writeUnit } from '../../src/language/themes/vector.ts';
import { link } from '../../src/themes/linkage.ts';

function cosine(a, b) {
  const [x, y] = [a, b].map((vector) => {
    const unit = new Float32Array(VECTOR_SIZE);
    writeUnit(vector, unit);
    return unit;
  });
  return x.reduce((sum, value, at) => sum + value * y[at], 0);
}

/** Merges the nearest two groups, working every mean out afresh. */
function plainLinkage(vectors, least) {
  const groups = vectors.map((_, index) => [index]);
  const cosines = vectors.map((a) => vectors.map((b) => cosine(a, b)));
  const meanOf = (a, b) =>
    a.flatMap((x) => b.map((y) => cosines[x][y])).reduce((x, y) => x + y) / a.length / b.length;
  for (;;) {
    const [best] = groups
      .flatMap((a, at) => groups.slice(at + 1).map((b) => ({ a, b, mean: meanOf(a, b) })))
      .sort((x, y) => y.mean - x.mean);
    if (!best || best.mean <= least) return groups;
    best.a.push(...best.b);
    groups.splice(groups.indexOf(best.b), 1);
  }
}

/** Vectors in a space of four dimensions, in which many lie near each other. */
const anyVector = fc
  .array(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { minLength: 4, maxLength: 4 })
  .map((weights) =>
    vectorOf(
      Array.from({ length: VECTOR_SIZE }, (_, at) =>
        weights.reduce((sum, weight, axis) => sum + weight * Math.sin((axis + 1) * at), 0),
      ),
    ),
  );

const inOrder = (groups) =>
  groups.map((group) => group.toSorted((a, b) => a - b)).sort((a, b) => a[0] - b[0]);

test('the chain of nearest neighbours gives the groups of plain average linkage', () => {
  const property = fc.property(
    fc.array(anyVector, { maxLength: 40, size: 'max' }),
    fc.nat(9),
    (vectors, tenths) => {
      expect(inOrder(link(vectors, tenths / 10))).toEqual(inOrder(plainLinkage(vectors, tenths / 10)));
    },
  );
  fc.assert(property, { seed: 15, numRuns: 40 });
});

test('rounding a vector to four bits keeps its direction', () => {
  const values = Array.from({ length: VECTOR_SIZE }, (_, at) => Math.sin(at * at) / (1 + at / 30));
  const unit = new Float32Array(VECTOR_SIZE);
  writeUnit(vectorOf(values), unit);
  expect(
    values.reduce((sum, value, at) => sum + value * unit[at], 0) / Math.hypot(...values),
  ).toBeGreaterThan(0.98);
});

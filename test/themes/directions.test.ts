import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Directions } from '../../src/themes/directions.ts';

const vector = fc.oneof(
  fc.uint8Array({ minLength: 48, maxLength: 48 }),
  fc.constantFrom(0, 255).map((byte) => new Uint8Array(48).fill(byte)),
);
const valuesOf = (bytes) => [...bytes].flatMap((byte) => [Math.floor(byte / 16) - 7.5, (byte % 16) - 7.5]);
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

test('cosines are those of the plain formula, for any number of vectors and the most extreme ones', () => {
  const property = fc.property(fc.array(vector, { maxLength: 30, size: 'max' }), vector, (vectors, asked) => {
    const directions = new Directions(vectors);
    const [cosines, b] = [directions.cosines(asked), valuesOf(asked)];
    for (const [row, a] of vectors.map(valuesOf).entries()) {
      expect(cosines[row]).toBeCloseTo(dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)), 6);
      expect(directions.product(row, Float32Array.from(b))).toBeCloseTo(dot(a, b) / Math.sqrt(dot(a, a)), 6);
    }
  });
  fc.assert(property);
});

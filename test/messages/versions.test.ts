import { expect, test } from 'vitest';
import { pairsOf } from '../../src/cli/compared-pairs.ts';
import { compareVersions, inVersions } from '../../src/messages/versions.ts';

const ORDERED = [
  'unknown',
  '2.9.1',
  '3.0',
  'v3.4',
  '3.4.2',
  '3.9',
  '3.10-beta',
  '3.10',
  '3.10 (9)',
  '3.10 (10)',
];

test('versions are ordered by their numbers, with a beta before its release', () => {
  expect(ORDERED.toReversed().sort(compareVersions)).toEqual(ORDERED);
});

test.each([
  ['3.0..3.4', ['3.0', 'v3.4', '3.4.2']],
  ['..3.0', ['2.9.1', '3.0']],
  ['3.10..', ['3.10-beta', '3.10', '3.10 (9)', '3.10 (10)']],
  ['2..2', ['2.9.1']],
  ['3.10', ['3.10']],
  ['old..new', []],
])('%s takes in %j', (wanted, expected) => {
  expect([...ORDERED, undefined].filter(inVersions(wanted))).toEqual(expected);
});

test.each([
  [{}, ['3.9', '3.10']],
  [{ a: '3.0..3.4' }, ['3.0..3.4', '3.10']],
  [{ a: '3.10' }, ['3.10', '3.9']],
  [{ b: '3.4..3.9' }, ['3.0', '3.4..3.9']],
  [{ b: '3.0' }, []],
])('given %j, compare takes the versions %j', async (given, expected) => {
  const lookups = {
    products: async () => [{ productId: 'app', reviews: 10 }],
    facets: async () => ({ versions: ['3.4', '3.0', '3.10', '3.9'].map((name) => ({ name })) }),
  };
  const versions = [];
  for await (const pair of pairsOf(lookups, { by: 'version', ...given })) {
    versions.push(...pair.map(({ version }) => version));
  }
  expect(versions).toEqual(expected);
});

import { expect, test } from 'vitest';
import { clausesOf, packClauses } from '../../src/language/themes/clause.ts';
import { packVector } from '../../src/themes/directions.ts';
import { ThemeTracker } from '../../src/themes/tracker.ts';
import { figuresOf, listOf, many, plantedVector, trackerOf } from './planted.ts';

/** As another encoder would read it: clauses are as alike as before, and unlike their earlier vectors. */
function encodedAgain(review) {
  const clauses = clausesOf(review).map((clause) => ({ ...clause, vector: clause.vector.toReversed() }));
  return { ...review, analyzer: 'new-', clauses: packClauses(clauses, 0) };
}

test("ids carry over to a new encoder by the themes' members, and no theme is found in between", () => {
  const fields = { analyzer: 'old-' };
  const reviews = [...many(20, ['lid fails', 'looks pleases'], fields), ...many(9, ['cord fails'], fields)];
  const tracker = trackerOf(reviews);
  const idsOf = ({ themes }) => themes.map(({ id, reviews }) => [id, reviews]);
  const before = idsOf(figuresOf(tracker));
  const { found } = tracker.catalogue;
  for (const [place, review] of reviews.entries()) {
    tracker.remove(review);
    tracker.add(encodedAgain(review));
    if (place !== 14) continue;
    figuresOf(tracker);
    expect(tracker.catalogue).toMatchObject({ encoder: 'old-', found });
  }
  expect(idsOf(figuresOf(tracker))).toEqual(before);
  expect(tracker.catalogue.encoder).toBe('new-');
});

test('a new reading of the same clauses, as after a merge of aspects, leaves the catalogue as it is', () => {
  const reviews = [...many(20, ['lid fails']), ...many(9, ['cord fails'])];
  const tracker = trackerOf(reviews.slice(0, 26));
  figuresOf(tracker);
  for (const review of reviews.slice(26)) tracker.add(review);
  figuresOf(tracker);
  const { catalogue } = tracker;
  for (const review of reviews) tracker.replace(review, { ...review });
  figuresOf(tracker);
  expect(tracker.catalogue).toEqual(catalogue);
});

test('a quotation teaches a theme until its review is deleted', () => {
  const held = new Map(many(2, ['spout fails']).map((review) => [review.id, review]));
  const tracker = new ThemeTracker((id) => (held.has(id) ? [held.get(id)] : []));
  for (const review of [...held.values(), ...many(60, ['lid fails'])]) tracker.add(review);
  const centre = packVector(plantedVector('drips'));
  const examples = [{ reviewId: 'spout-0', field: 'text', from: 0, to: 11 }];
  tracker.definitions = [
    {
      id: 'd',
      name: 'drips',
      kind: 'problem',
      hidden: false,
      includes: [],
      centres: [centre],
      not: [],
      quoted: { examples, not: [], centre, weight: 2 },
    },
  ];
  expect(listOf(figuresOf(tracker))).toContainEqual(['drips', 'problem', 2]);

  tracker.remove(held.get('spout-0'));
  held.delete('spout-0');
  expect(listOf(figuresOf(tracker))).toContainEqual(['drips', 'problem', 0]);
  expect(tracker.catalogue.defined[0].centres).toEqual([centre]);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { resolve } from '../../src/interpret/resolved.ts';
import { METHODS, Ranking } from '../../src/messages/ranking.ts';
import { rank } from '../../src/ranking/rank.ts';
import { plantAspects, plantReviews, randomOf, STANDARD } from './planted.ts';
import { rankingOf, tableOf } from './tables.ts';

const anyMention = fc.record(
  {
    aspect: fc.constantFrom('lid', 'price', 'spout', 'kettle', '__proto__'),
    polarity: fc.constantFrom('positive', 'negative', 'neutral'),
    kind: fc.constantFrom('aspect', 'implicit', 'general'),
    term: fc.constantFrom('lid', 'Lid', 'cover', 'cost'),
  },
  { requiredKeys: ['aspect', 'polarity'] },
);
const anyReview = fc.record(
  {
    id: fc.uuid(),
    mentions: fc.array(anyMention, { maxLength: 5 }),
    rating: fc.constantFrom(1, 2, 3, 3.7, 4, 5),
    ratingScale: fc.constantFrom({ min: 1, max: 5 }, { min: 0, max: 10 }),
    source: fc.constantFrom('shop', 'forum'),
    foreign: fc.constantFrom(false, false, false, true),
  },
  { requiredKeys: ['id', 'mentions'] },
);
const anyReviews = fc.array(anyReview.map(resolve), { maxLength: 60, size: 'max' });

/** Adds the reviews in a random order, among others that are removed again at random moments. */
function churnedTable(seed, kept, passing) {
  const { uniform } = randomOf(seed);
  const events = kept.map((review) => [uniform(), 'add', review]);
  for (const review of passing) {
    const [first, second] = [uniform(), uniform()].sort();
    events.push([first, 'add', review], [second, 'remove', review]);
  }
  const table = tableOf([]);
  for (const [, action, review] of events.sort((a, b) => a[0] - b[0])) table[action](review);
  return table;
}

/** Every number may be off by one in its last digit. Order, words and evidence are the same. */
function nearly(value) {
  if (typeof value === 'number') return expect.toSatisfy((actual) => Math.abs(actual - value) < 1.01e-4);
  if (Array.isArray(value)) return value.map(nearly);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, nearly(each)]));
}

describe('a ranking depends only on the current reviews', () => {
  it.each(METHODS)('by %s, whatever the order of additions and removals', (method) => {
    fc.assert(
      fc.property(fc.nat(), anyReviews, anyReviews, (seed, kept, passing) => {
        expect(rank(churnedTable(seed, kept, passing), { method }).figures).toEqual(
          nearly(rankingOf(kept, method)),
        );
      }),
      { numRuns: method === 'em' ? 300 : 60 },
    );
  });

  it('whatever it is warm-started from, even where ratings mean nothing', () => {
    fc.assert(
      fc.property(
        fc.nat(),
        fc.constantFrom(0, 0.02, 0.1),
        fc.constantFrom(0.01, 0.5, 1),
        (seed, weight, changed) => {
          const recipe = { ...STANDARD, weight, noise: 0.2 };
          const reviews = plantReviews(seed, 1200, plantAspects(seed, recipe), recipe);
          const others = plantReviews(seed + 1, 1200 * changed, plantAspects(seed + 1)).map((review) => ({
            ...review,
            source: 'forum',
          }));
          const { warmStart } = rank(tableOf([...reviews.slice(others.length), ...others]), { method: 'em' });
          expect(warmStart).toBeDefined();
          expect(rank(churnedTable(seed, reviews, others), { method: 'em', warmStart }).figures).toEqual(
            nearly(rankingOf(reviews)),
          );
        },
      ),
      { numRuns: 40 },
    );
  });

  it('even for long reviews with random ratings, whose fit has more than one peak', () => {
    const recipe = { ...STANDARD, aspects: 150, mentions: 12, weight: 0, taste: 0, noise: 0.4 };
    const longReviews = (seed, changes) =>
      plantReviews(seed, 900, plantAspects(seed, { ...recipe, ...changes }), { ...recipe, ...changes });
    for (let seed = 0; seed < 30; seed++) {
      const { warmStart } = rank(tableOf(longReviews(seed, { weight: 0.03, noise: 0.1 })), { method: 'em' });
      const reviews = longReviews(seed).map((review, index) => ({
        ...review,
        mentions: review.mentions.slice(index % 12),
      }));
      expect(rank(tableOf(reviews.toReversed()), { method: 'em', warmStart }).figures).toEqual(
        nearly(rankingOf(reviews)),
      );
    }
  });

  it('and is fitted cold from a warm start of another format', () => {
    const reviews = plantReviews(1, 1200, plantAspects(1));
    expect(rank(tableOf(reviews), { method: 'em', warmStart: '{"format":0}' }).figures).toEqual(
      rankingOf(reviews),
    );
  });

  it('and its table holds nothing once they are all removed', () => {
    fc.assert(
      fc.property(fc.nat(), anyReviews, (seed, passing) => {
        const { reviews, foreignReviews, tallies, sources } = churnedTable(seed, [], passing);
        expect([reviews, foreignReviews, tallies.size, sources.size]).toEqual([0, 0, 0, 0]);
      }),
    );
  });
});

it.each(METHODS)('any ranking by %s is a valid message whose shares make one whole', (method) => {
  fc.assert(
    fc.property(anyReviews, (reviews) => {
      const head = { type: 'ranking', productId: 'kettle', version: 1 };
      const { aspects, meanRating, ratingScale } = Ranking.parse({ ...head, ...rankingOf(reviews, method) });
      const shares = aspects.map(({ importance }) => importance);
      expect(shares).toEqual(shares.toSorted((a, b) => b - a));
      expect(shares.reduce((a, b) => a + b, 0)).toBeCloseTo(Math.min(aspects.length, 1), 3);
      for (const { importance, interval, impact, gain, reviews, positive, negative, neutral } of aspects) {
        const bounds = [0, interval[0], importance, interval[1], 1];
        expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
        expect(reviews).toBe(positive + negative + neutral);
        expect([0, Math.sign(positive - negative)]).toContain(Math.sign(impact));
        expect(gain).toBeGreaterThanOrEqual(0);
        expect((meanRating ?? 0) + gain).toBeLessThanOrEqual(ratingScale.max + 1e-3);
      }
    }),
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Queries } from '../../src/queries/queries.ts';
import { anyStances, dayTime, plainAnalyzer, reviewOf } from '../support/opinions.ts';
import { expectSameRanking } from '../support/rankings.ts';
import { Driver } from './driver.ts';

const anyVersion = fc.record({
  productId: fc.constantFrom('kettle', '__proto__'),
  id: fc.nat(25).map(String),
  stances: anyStances,
  rating: fc.option(fc.integer({ min: 1, max: 5 }), { nil: undefined }),
  day: fc.nat(60),
  deleted: fc.integer({ min: 0, max: 6 }).map((roll) => roll === 0),
});

/** Edits and deletions of a few reviews, each later in the list being later by its stamp. */
const anyHistory = fc.array(anyVersion, { minLength: 1, maxLength: 80, size: 'max' }).map((versions) =>
  versions.map(({ productId, id, stances, rating, day, deleted }, index) => {
    const updatedAt = dayTime(100 + index);
    if (deleted) return { productId, id, deleted, updatedAt };
    return reviewOf(id, stances, { productId, rating, createdAt: dayTime(day), updatedAt });
  }),
);

const finalSet = (history) =>
  [...new Map(history.map((version) => [`${version.productId}/${version.id}`, version])).values()].filter(
    ({ deleted }) => !deleted,
  );

const withoutVersion = ({ version: _version, ...figures }) => figures;

/** What a subscriber holds: the last of each period, unless that says it is empty. */
function trendsSeen({ published }) {
  const trends = published.filter(({ type }) => type === 'trend');
  const latest = new Map(
    trends.map((trend) => [trend.productId + trend.period + trend.start, withoutVersion(trend)]),
  );
  return new Map([...latest].filter(([, { reviews }]) => reviews > 0));
}

test('shuffled, repeated, edited and deleted reviews, with restarts, give what the final set gives in one batch', async () => {
  const anyRun = anyHistory.chain((history) =>
    fc.record({
      history: fc.constant(history),
      order: fc.shuffledSubarray([...history, ...history], { minLength: history.length * 2 }),
      breaks: fc.infiniteStream(fc.constantFrom('none', 'none', 'none', 'batch', 'refresh', 'restart')),
      window: fc.constantFrom(undefined, 20 * 86_400_000),
      cacheBytes: fc.constantFrom(0, 2 ** 28),
    }),
  );
  await fc.assert(
    fc.asyncProperty(anyRun, async ({ history, order, breaks, window, cacheBytes }) => {
      const live = new Driver({ settings: { window }, cacheBytes });
      let batch = [];
      for (const message of order) {
        batch.push(message);
        const kind = breaks.next().value;
        if (kind === 'none') continue;
        await live.apply(await live.analyze(batch));
        batch = [];
        if (kind === 'refresh') await live.refresh();
        if (kind === 'restart') live.restart();
      }
      await live.send(batch);
      const cold = await new Driver({ settings: { window } }).send(finalSet(history));

      for (const productId of ['kettle', '__proto__']) {
        const expected = cold.last('ranking', productId);
        if (!expected) {
          expect(live.last('ranking', productId)?.reviews ?? 0).toBe(0);
          continue;
        }
        expect(expected.reviews).toBe(
          finalSet(history).filter((review) => review.productId === productId).length,
        );
        expectSameRanking(live.last('ranking', productId), expected);
        expect(withoutVersion(live.last('summary', productId))).toEqual(
          withoutVersion(cold.last('summary', productId)),
        );
        const versions = live.published
          .filter((message) => message.type === 'ranking' && message.productId === productId)
          .map(({ version }) => version);
        expect(versions).toEqual(versions.map((_, index) => index + 1));
      }
      expect(trendsSeen(live)).toEqual(trendsSeen(cold));
    }),
    { numRuns: 60 },
  );
});

test("a reader that borrows the ranker's rows answers as one that loads them, through edits and restarts", async () => {
  const read = (queries) =>
    Promise.all([
      queries.trends('kettle'),
      queries.mentions('kettle', 'lid'),
      queries.answer('kettle', 'How is the lid?'),
    ]).catch(({ message }) => message);
  await fc.assert(
    fc.asyncProperty(anyHistory, fc.infiniteStream(fc.nat(5)), async (history, rolls) => {
      const driver = new Driver();
      const borrowing = new Queries(driver.store, undefined, (head) => driver.memory.rowsOf(head));
      for (let at = 0; at < history.length; at += 8) {
        if (rolls.next().value === 0) driver.restart();
        await driver.send(history.slice(at, at + 8));
        expect(await read(borrowing)).toEqual(await read(new Queries(driver.store)));
      }
    }),
    { numRuns: 15 },
  );
});

test('opinions redelivered in any order leave the last of several undated edits, and publish nothing', async () => {
  const edits = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 2, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(edits, fc.array(fc.nat()), async (ratings, repeats) => {
      const driver = new Driver();
      const log = await driver.analyze(ratings.map((rating) => reviewOf('r', {}, { rating })));
      await driver.apply(log);
      await driver.refresh();
      const before = driver.published.length;
      await driver.apply(repeats.map((index) => log[index % log.length]));
      await driver.refresh();
      expect(driver.last('ranking')).toMatchObject({ reviews: 1, meanRating: ratings.at(-1) });
      expect(driver.published).toHaveLength(before);
    }),
  );
});

test('bad messages in either log go to dead letters with their place and cause, and harm no other', async () => {
  const junk = fc.oneof(fc.string(), fc.json(), fc.constant('{"productId":"kettle","rating":9}'));
  const explosive = {
    analyze: async (reviews) => {
      if (reviews.some(({ id }) => id === 'explosive')) throw new Error('out of cheese');
      return plainAnalyzer.analyze(reviews);
    },
  };
  const good = fc
    .array(anyStances, { minLength: 1 })
    .map((all) => all.map((stances, id) => reviewOf(`${id}`, stances)));
  await fc.assert(
    fc.asyncProperty(good, fc.array(junk), fc.array(junk), async (reviews, badReviews, badOpinions) => {
      const driver = new Driver({ analyzer: explosive });
      const log = await driver.analyze([
        ...badReviews,
        ...reviews.toSpliced(1, 0, reviewOf('explosive', {})),
      ]);
      await driver.apply([...badOpinions, ...log]);
      await driver.refresh();

      expectSameRanking(driver.last('ranking'), (await new Driver().send(reviews)).last('ranking'));
      expect(driver.deadLetters.map(({ stage, origin }) => `${stage} ${origin}`)).toEqual([
        ...badReviews.map((_, index) => `analyzer reviews@${index + 1}`),
        `analyzer reviews@${badReviews.length + 2}`,
        ...badOpinions.map((_, index) => `ranker opinions@${index}`),
      ]);
      expect(driver.deadLetters[badReviews.length].cause).toMatch(/out of cheese/);
    }),
    { numRuns: 40 },
  );
});

test('an analyzer that is broken for every review stops the pipeline, and discards nothing', async () => {
  const driver = new Driver({ analyzer: { analyze: () => Promise.reject(new Error('no model')) } });
  await expect(driver.analyze([reviewOf('r', {})])).rejects.toThrow('no model');
  expect(driver.deadLetters).toEqual([]);
});

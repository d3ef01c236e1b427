import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { loadMethod } from '../../src/baselines/load.ts';
import { NotFoundError } from '../../src/messages/errors.ts';
import { reprocess } from '../../src/pipeline/reprocess.ts';
import { retag } from '../../src/pipeline/retag.ts';
import { Queries } from '../../src/queries/queries.ts';
import { eventually } from '../support/command.ts';
import { dayTime, reviewOf } from '../support/opinions.ts';
import { Driver } from './driver.ts';

const lid = reviewOf('a', { lid: 'negative' }, { rating: 1, createdAt: dayTime(1) });
const price = reviewOf('b', { price: 'positive' }, { rating: 5, createdAt: dayTime(2) });
const many = (count, fields = {}) =>
  Array.from({ length: count }, (_, id) => reviewOf(`r${id}`, { lid: 'positive' }, { rating: 4, ...fields }));

test('sending a review again publishes nothing, and retires the earlier copy', async () => {
  const driver = await new Driver().send([lid]);
  const before = driver.published.length;
  await driver.send([lid]);
  expect(driver.published).toHaveLength(before);
  expect(driver.retired.map(({ id, stamp }) => [id, stamp[2]])).toEqual([['a', 1]]);
});

test("a deleted review's words leave the store, and an old export does not revive it", async () => {
  const driver = await new Driver().send([lid, price]);
  await driver.send([{ productId: 'kettle', id: 'a', deleted: true }]);
  await driver.send([lid, price]);
  expect(driver.last('ranking')).toMatchObject({ reviews: 1, meanRating: 5 });
  expect((await driver.storedText()) + JSON.stringify(driver.last('summary'))).not.toMatch('lid');
  expect((await driver.queries.mentions('kettle', 'lid')).total).toBe(0);
});

test("a product's deletion takes its reviews, even future-dated ones, and whatever is sent later counts", async () => {
  const driver = await new Driver().send([
    lid,
    reviewOf('z', { lid: 'positive' }, { createdAt: dayTime(9000) }),
  ]);
  await driver.send([{ type: 'product-deletion', productId: 'kettle' }]);
  expect(driver.last('ranking').reviews).toBe(0);
  expect(await driver.storedText()).not.toMatch('lid');
  await expect(driver.queries.ranking('kettle')).rejects.toThrow(NotFoundError);
  expect((await driver.queries.products()).items).toEqual([]);

  await driver.send([lid, price]);
  expect(driver.last('ranking')).toMatchObject({ version: 3, reviews: 2, meanRating: 3 });
});

test("a product's deletion takes the same reviews in whatever order it meets them, and however often", async () => {
  const driver = new Driver();
  const [before, deletion, after] = await driver.analyze([
    lid,
    { type: 'product-deletion', productId: 'kettle' },
    price,
  ]);
  for (const value of [after, deletion, before, deletion, after]) await driver.apply([value]);
  await driver.refresh();
  expect(driver.last('ranking')).toMatchObject({ reviews: 1, meanRating: 5 });
});

test('a ranker with new settings refreshes every product', async () => {
  const driver = await new Driver().send([lid, price]);
  await loadMethod('frequency');
  driver.restart({ method: 'frequency' });
  await driver.refresh();
  expect(driver.last('ranking')).toMatchObject({ version: 2, method: 'frequency' });
  driver.restart();
  await driver.refresh();
  expect(driver.last('ranking').version).toBe(2);
});

test('a recovering ranker stays silent until it has caught up, then outdoes the versions already published', async () => {
  const driver = new Driver();
  driver.restart({}, { versions: new Map([['kettle', 41]]), alerts: new Map() });
  await driver.send([lid]);
  expect(driver.published).toEqual([]);
  await driver.apply(await driver.analyze([price]), { caughtUp: true });
  await driver.refresh();
  expect(driver.last('ranking')).toMatchObject({ version: 42, reviews: 2 });
});

test('a product that changes all the time does not keep another waiting', async () => {
  const driver = await new Driver().send([lid]);
  await driver.apply(await driver.analyze([price, { ...price, productId: 'toaster' }]));
  const refreshed = (await driver.ranker.refreshDue()).filter(({ type }) => type === 'ranking');
  expect(refreshed.map(({ productId }) => productId)).toEqual(['toaster']);
});

test("a reader follows a large product's edits without loading it again", async () => {
  const driver = await new Driver().send(many(600));
  expect((await driver.queries.mentions('kettle', 'lid')).total).toBe(600);
  await driver.send([reviewOf('r1', { lid: 'negative' })]);
  await driver.send([{ productId: 'kettle', id: 'r2', deleted: true }]);

  driver.store.scan = () => expect.unreachable('a scan');
  const { items, total } = await driver.queries.mentions('kettle', 'lid', { polarity: 'negative' });
  expect(total).toBe(1);
  expect(items[0]).toMatchObject({ reviewId: 'r1', text: 'The lid is terrible.', term: { from: 4, to: 7 } });
  expect((await driver.queries.mentions('kettle', 'lid', { polarity: 'positive' })).total).toBe(598);
});

test('a reader notices a change that an earlier ranker applied and never published', async () => {
  const driver = await new Driver().send(many(600));
  await driver.queries.facets('kettle');
  await driver.apply(await driver.analyze([{ productId: 'kettle', id: 'r2', deleted: true }]));
  driver.restart();
  await driver.refresh();
  expect((await driver.queries.mentions('kettle', 'lid')).total).toBe(599);
});

test('reprocessing resubmits each current review under its own stamp, published or not', async () => {
  const driver = await new Driver().send([lid, price, { productId: 'kettle', id: 'b', deleted: true }]);
  await driver.apply(await driver.analyze([{ ...price, productId: 'toaster' }]));
  const entries = [];
  await reprocess({ store: driver.store, submit: async (more) => void entries.push(...more) });
  const scale = { ratingScale: { min: 1, max: 5 } };
  expect(entries.map(({ submission, stamp }) => [submission, stamp[2]])).toEqual([
    [{ ...price, ...scale, productId: 'toaster' }, 4],
    [{ ...lid, ...scale }, 1],
  ]);
});

test('reprocessing keeps a given language, and has a detected one detected again', async () => {
  const analyze = async (reviews) =>
    reviews.map(({ language = 'fr' }) => ({ verdict: 'neutral', language, sentences: [], mentions: [] }));
  const driver = await new Driver({ analyzer: { analyze } }).send([{ ...lid, language: 'de-AT' }, price]);
  const entries = [];
  await reprocess({ store: driver.store, submit: async (more) => void entries.push(...more) });
  expect(entries.map(({ submission }) => submission.language)).toEqual(['de', undefined]);
});

test('only the reviews that another analyzer tagged are sent again, also those that come after a pass', async () => {
  const marks = { a: 'new', b: 'old', c: undefined };
  const analyze = async (reviews) =>
    reviews.map(({ id }) => ({ verdict: 'neutral', sentences: [], mentions: [], analyzer: marks[id] }));
  const driver = await new Driver({ analyzer: { analyze } }).send([lid]);
  const ids = [];
  const log = {
    submit: async (entries) => void ids.push(...entries.map(({ submission }) => submission.id)),
    backlog: async () => 0,
  };
  const retagging = retag(log, driver.store, 'new', {}).subscribe();
  onTestFinished(() => retagging.unsubscribe());
  await driver.send([price, { ...price, id: 'c' }]);
  await eventually(() => expect(ids).toEqual(['b', 'c']));
});

test('an alert waits for a backfill to pause, and nothing is published again meanwhile', async () => {
  const driver = new Driver();
  const calm = Array.from({ length: 1000 }, (_, id) =>
    reviewOf(`calm${id}`, { price: 'positive' }, { rating: 5, createdAt: dayTime(264 + (id % 100)) }),
  );
  const surge = Array.from({ length: 30 }, (_, id) =>
    reviewOf(`surge${id}`, { lid: 'negative' }, { rating: 1, createdAt: dayTime(361 + (id % 3)) }),
  );
  await driver.apply(await driver.analyze([...calm, ...surge]));
  const typesAfter = async (milliseconds) => {
    driver.time += milliseconds;
    await driver.ranker.wake(driver.time);
    return [...new Set((await driver.ranker.refreshDue()).map(({ type }) => type))];
  };
  while (driver.published.length === 0) await driver.ranker.refreshDue();
  expect(driver.last('alert')).toBeUndefined();
  expect(driver.ranker.hasPending).toBe(false);
  expect(await typesAfter(60_000)).toEqual([]);
  expect(await typesAfter(20_000)).toEqual(['alert']);
  expect(driver.ranker.hasPending).toBe(false);

  // It lapses though no review comes and the ranker has restarted.
  driver.restart();
  await driver.refresh();
  expect(await typesAfter(28 * 86_400_000)).toContain('alert');
  expect(driver.last('alert')).toMatchObject({ status: 'resolved', reason: 'lapsed' });
});

test('reviews that came daily and then stop are announced, though the ranker has restarted', async () => {
  const driver = new Driver();
  const dayOfReviews = (day) =>
    many(12, { createdAt: dayTime(day) }).map((review) => ({ ...review, id: `${day}-${review.id}` }));
  driver.time = Date.parse(dayTime(360));
  await driver.send(Array.from({ length: 40 }, (_, day) => dayOfReviews(321 + day)).flat());
  for (const day of [361, 362, 363]) {
    driver.time = Date.parse(dayTime(day));
    await driver.send(dayOfReviews(day));
  }
  driver.restart();
  await driver.refresh();
  expect(driver.last('alert')).toBeUndefined();
  driver.time = Date.parse(dayTime(367));
  await driver.ranker.wake(driver.time);
  await driver.ranker.refreshDue();
  expect(driver.last('alert')).toMatchObject({ kind: 'volume-change', status: 'open', observed: 0 });
});

test('other work goes on while a first question builds its index, and an edit meanwhile is not lost', async () => {
  const driver = await new Driver().send(many(2000));
  const ask = () => driver.queries.answer('kettle', 'lid', { words: 50, top: 0 });
  // The word vectors are read from disk once, which would let other work in too.
  await ask();
  driver.queries = new Queries(driver.store);
  const first = ask();
  const meanwhile = setImmediate('other work');
  expect(await Promise.race([first, meanwhile])).toBe('other work');
  await driver.send([reviewOf('r1', { lid: 'negative' })]);
  expect(await ask()).toMatchObject({ positive: 1999, negative: 1 });
  expect(await first).toMatchObject({ positive: 2000, negative: 0 });
});

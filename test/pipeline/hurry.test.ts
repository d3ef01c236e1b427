import { expect, test } from 'vitest';
import { gathered } from '../../src/pipeline/gather.ts';
import { dayTime, plainAnalyzer, reviewOf } from '../support/opinions.ts';
import { Driver } from './driver.ts';

const PRODUCTS = Array.from({ length: 200 }, (_, index) => `p${index}`);
const forEach = (id, stances, products = PRODUCTS) =>
  products.map((productId) => reviewOf(id, stances, { productId, rating: 3, createdAt: dayTime(364) }));
const first = forEach('a', { lid: 'negative' });
const second = forEach('b', { price: 'positive' });

/** Applies changes to products that are in memory, and takes late turns until every ranking is current. */
async function lateRankings(changes, batch = {}) {
  const driver = await new Driver().send(first);
  driver.time += 20_000;
  await driver.apply(await driver.analyze(changes), batch);
  driver.time += 1500;
  const isCurrent = ({ productId }) => driver.last('ranking', productId).version === 2;
  while (!changes.every(isCurrent)) await driver.ranker.refreshDue();
  return driver;
}

const trailing = (driver) =>
  PRODUCTS.filter((id) => driver.last('summary', id).version < driver.last('ranking', id).version);
const figures = (driver, type) => PRODUCTS.map((id) => ({ ...driver.last(type, id), version: 0 }));

test('many late rankings go out ahead of their details, which follow under the same version', async () => {
  const driver = await lateRankings(second);
  expect(trailing(driver).length).toBeGreaterThan(150);
  expect(trailing(driver)).not.toContain('p0');

  await driver.refresh();
  const calm = await new Driver().send([...first, ...second]);
  for (const type of ['ranking', 'summary', 'trend']) {
    expect(figures(driver, type)).toEqual(figures(calm, type));
    expect(new Set(PRODUCTS.map((id) => driver.last(type, id).version))).toEqual(new Set([2]));
  }
});

test('details that were trailing when a ranker died are published by the next', async () => {
  const driver = await lateRankings(second);
  driver.restart();
  await driver.refresh();
  expect(trailing(driver)).toEqual([]);
  expect(driver.last('trend', 'p199').reviews).toBe(2);
});

test("a deleted review's words leave the summary with the ranking that drops it, however late", async () => {
  const driver = await lateRankings([...second, { productId: 'p199', id: 'a', deleted: true }]);
  expect(trailing(driver)).toContain('p198');
  expect(JSON.stringify(await driver.queries.summary('p199'))).not.toMatch('lid');
});

test('a few products, and those of a backlog, are refreshed whole', async () => {
  expect(trailing(await lateRankings(second.slice(0, 50)))).toEqual([]);
  expect(trailing(await lateRankings(second, { lag: 100_000 }))).toEqual([]);
});

test('small batches of one moment are analysed together, and a bad review fails only its own', async () => {
  const sizes = [];
  const analyzer = gathered({
    analyze(reviews) {
      sizes.push(reviews.length);
      const explodes = reviews.some(({ id }) => id === 'explosive');
      return explodes ? Promise.reject(new Error('out of cheese')) : plainAnalyzer.analyze(reviews);
    },
  });
  const aspectsOf = async (reviews) =>
    (await analyzer.analyze(reviews)).map(({ mentions }) => mentions[0].aspect);
  expect(await Promise.all([aspectsOf([first[0], second[0]]), aspectsOf([second[1]])])).toEqual([
    ['lid', 'price'],
    ['price'],
  ]);
  expect(sizes).toEqual([3]);
  expect(
    await Promise.allSettled([aspectsOf([reviewOf('explosive', {})]), aspectsOf([first[0]])]),
  ).toMatchObject([{ status: 'rejected' }, { value: ['lid'] }]);
});

import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Lobby } from '../../src/pipeline/lobby.ts';
import { Pacer } from '../../src/pipeline/pacer.ts';
import { Ranker } from '../../src/pipeline/ranker.ts';
import { rankerSettings } from '../../src/pipeline/settings.ts';
import { ProductCache } from '../../src/store/product-cache.ts';
import { reviewOf } from '../support/opinions.ts';
import { Driver } from './driver.ts';

/** Starts to load a product of so many pages. */
function load(lobby, pages, pageLength = 500) {
  const visit = lobby.enter({
    async *scan() {
      for (let page = 0; page < pages; page++) yield new Array(pageLength);
    },
  });
  const product = { ...visit, pages: 0, loaded: false, loading: undefined };
  product.loading = (async () => {
    for await (const _ of visit.tables.scan('reviews')) product.pages++;
    product.loaded = true;
  })();
  return product;
}

test('large products load in turn, and a small one goes past them', async () => {
  const lobby = new Lobby();
  const large = Array.from({ length: 5 }, () => load(lobby, 100));
  await setImmediate();
  const small = load(lobby, 1, 10);
  await setImmediate();
  expect(small.loaded).toBe(true);
  expect(large.slice(1).reduce((sum, { pages }) => sum + pages, 0)).toBeLessThan(20);

  for (const [index, product] of large.entries()) {
    expect(large.findLastIndex(({ loaded }) => loaded)).toBe(index);
    product.leave();
    await setImmediate();
  }
});

test('a load that is given up fails, and does not pass for a whole product', async () => {
  const lobby = new Lobby();
  const [, waiting] = [load(lobby, 100), load(lobby, 100)];
  await setImmediate();
  waiting.leave();
  await expect(waiting.loading).rejects.toThrow('no longer wanted');
});

test('the next large product waits until the one before it is published', async () => {
  const driver = new Driver();
  await driver.apply(await driver.analyze([reviewOf('r', { lid: 'negative' })]));
  const pacer = new Pacer();
  let publish = null;
  const commit = () =>
    new Promise((resolve) => {
      publish = resolve;
    });
  const context = {
    settings: rankerSettings(),
    cache: new ProductCache(2 ** 20),
    monitor: {},
    now: Date.now,
  };
  const ranker = new Ranker({ tables: driver.store, commit }, { ...context, pacer });
  await ranker.settled();
  const refreshed = ranker.refreshDue();
  while (!publish) await setImmediate();

  const next = load(pacer.lobby, 100);
  await setImmediate();
  expect(next.loaded).toBe(false);
  publish();
  await refreshed;
  await next.loading;
  expect(next.pages).toBe(100);
});

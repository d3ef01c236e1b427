import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { LoadedProducts, ProductMemory } from '../../src/pipeline/loaded-products.ts';
import { RefreshBudget, Schedule } from '../../src/pipeline/schedule.ts';
import { dayTime, reviewOf } from '../support/opinions.ts';
import { Driver } from './driver.ts';

/**
 * Runs a schedule for a minute of virtual time. Each product changes `every` so many milliseconds, and its parts
 * cost what it says. Gives each one's longest waits and the share of the time that it took.
 */
function simulate(products, lag = 0) {
  const END = 60_000;
  const budget = new RefreshBudget();
  const schedule = new Schedule(budget);
  const states = products.map(({ every }, index) => ({
    next: (index * every) / products.length,
    since: {},
    waits: { ranking: 0, details: 0 },
    share: 0,
  }));
  for (let now = 0; now < END; now++) {
    budget.sawLag(lag, now);
    states.forEach((state, index) => {
      for (; state.next <= now; state.next += products[index].every) {
        schedule.changed(String(index), now);
        state.since = { ranking: state.next, details: state.next, ...state.since };
      }
    });
    if (!budget.beginTurn(now)) continue;
    const began = now;
    for (const [id, due] of schedule.due(64, now)) {
      const state = states[id];
      for (const part of due.details ? ['ranking', 'details'] : ['ranking']) {
        if (state.since[part] === undefined) continue;
        now += products[id][part];
        schedule.done(id, part, products[id][part], now);
        state.waits[part] = Math.max(state.waits[part], now - state.since[part]);
        state.share += products[id][part] / END;
        delete state.since[part];
      }
      if (now - began > 30) break;
    }
    budget.endTurn(began, now);
  }
  return states;
}

describe('in virtual time', () => {
  test('a hot, costly product takes a third of the time for rankings and a fifth for details, at most', () => {
    const [hot, quiet] = simulate([
      { every: 5, ranking: 100, details: 400 },
      { every: 700, ranking: 1, details: 2 },
    ]);
    expect(hot.share).toBeLessThan(1 / 3 + 1 / 5);
    expect(hot.waits.ranking).toBeLessThan(1000);
    expect(quiet.waits.details).toBeLessThan(600);
  });

  test('with no time for all details, rankings stay prompt and every product still gets its details', () => {
    const states = simulate(Array(1000).fill({ every: 3000, ranking: 1, details: 4 }));
    expect(Math.max(...states.map(({ waits }) => waits.ranking))).toBeLessThan(250);
    expect(Math.min(...states.map(({ waits }) => waits.details))).toBeGreaterThan(0);
    expect(Math.max(...states.map(({ waits }) => waits.details))).toBeLessThan(40_000);
  });

  test('during a backlog refreshing takes a twentieth of the time', () => {
    const states = simulate(Array(100).fill({ every: 10, ranking: 5, details: 10 }), 100_000);
    expect(states.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1 / 20, 2);
  });

  test('a pause ends with its backlog, and outlasts a refresh that took seconds if the backlog does', () => {
    const budget = new RefreshBudget();
    budget.sawLag(100_000, 0);
    budget.endTurn(0, 2000);
    expect(budget.beginTurn(2000)).toBe(false);
    expect(budget.beginTurn(3000)).toBe(true);
    budget.sawLag(100_000, 3100);
    expect(budget.beginTurn(3200)).toBe(false);
  });
});

describe('when many rankings wait', () => {
  const PRODUCTS = Array.from({ length: 200 }, (_, index) => `p${index}`);
  const forEach = (id, stances) =>
    PRODUCTS.map((productId) => reviewOf(id, stances, { productId, rating: 3, createdAt: dayTime(364) }));
  const first = forEach('a', { lid: 'negative' });
  const second = forEach('b', { price: 'positive' });

  /** Applies changes to products that are in memory, and takes turns until every ranking is current. */
  async function rankAfter(changes) {
    const driver = await new Driver().send(first);
    driver.time += 20_000;
    await driver.apply(await driver.analyze(changes));
    const isCurrent = ({ productId }) => driver.last('ranking', productId).version === 2;
    while (!changes.every(isCurrent)) await driver.ranker.refreshDue();
    return driver;
  }

  /** The products whose summaries were behind when the last ranking went out. */
  function trailing({ published }) {
    const last = published.findLast(({ type }) => type === 'ranking');
    const before = published.slice(0, published.indexOf(last));
    const versionOf = (wanted, id) =>
      before.findLast(({ type, productId }) => type === wanted && productId === id).version;
    return PRODUCTS.filter((id) => versionOf('summary', id) < versionOf('ranking', id));
  }
  const figures = (driver, type) => PRODUCTS.map((id) => ({ ...driver.last(type, id), version: 0 }));

  test('they go out ahead of their details, which follow under the same version', async () => {
    const driver = await rankAfter(second);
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
    const driver = await rankAfter(second);
    driver.restart();
    await driver.refresh();
    for (const id of PRODUCTS)
      expect(driver.last('summary', id).version).toBe(driver.last('ranking', id).version);
    expect(driver.last('trend', 'p199').reviews).toBe(2);
  });

  test("a deleted review's words leave the summary with the ranking that drops it", async () => {
    const driver = await rankAfter([...second, { productId: 'p100', id: 'a', deleted: true }]);
    expect(trailing(driver)).toContain('p99');
    expect(JSON.stringify(await driver.queries.summary('p100'))).not.toMatch('lid');
  });

  test('a few are refreshed whole', async () => {
    expect(trailing(await rankAfter(second.slice(0, 30)))).toEqual([]);
  });
});

describe('loading', () => {
  /** Each product's id is its number of reviews. */
  function partition(memory) {
    const tables = {
      async *scan(count) {
        for (let left = Number(count); left > 0; left -= 500) yield new Array(Math.min(left, 500));
      },
    };
    const made = new Map();
    const products = new LoadedProducts(tables, memory, (productId) => {
      const product = {
        reviews: { size: 0 },
        loaded: false,
        async load(from) {
          for await (const page of from.scan(productId)) this.reviews.size += page.length;
          this.loaded = true;
        },
      };
      made.set(productId, product);
      return product;
    });
    return { products, made, ready: () => Array.from(products.ready([]), ([productId]) => productId) };
  }

  test('large products load one at a time in all partitions, and a small one goes past them', async () => {
    const memory = new ProductMemory();
    const [a, b] = [partition(memory), partition(memory)];
    await a.products.request(['50000', '60000']);
    await b.products.request(['70000', '10']);
    await setImmediate();
    expect([a.ready(), b.ready()]).toEqual([['50000'], ['10']]);
    expect(b.made.get('70000').reviews.size).toBe(500);

    a.products.release('50000');
    await setImmediate();
    expect([a.ready(), b.ready()]).toEqual([['60000'], ['10']]);
    a.products.release('60000');
    await setImmediate();
    expect(b.ready()).toEqual(['70000', '10']);
  });

  test('a load that is given up fails, and holds up no other', async () => {
    const memory = new ProductMemory();
    const [a, b, c] = [partition(memory), partition(memory), partition(memory)];
    await a.products.request(['50000']);
    const givenUp = b.products.request(['60000']);
    const next = c.products.request(['70000']);
    await setImmediate();
    b.products.close();
    a.products.close();
    await expect(givenUp).rejects.toThrow('no longer wanted');
    await next;
    expect(c.ready()).toEqual(['70000']);
  });
});

test('an edit of the taxonomy does not wait for a rest', () => {
  const schedule = new Schedule(new RefreshBudget());
  schedule.changed('kettle', 0);
  for (const part of ['ranking', 'details']) schedule.done('kettle', part, 2000, 2000);
  schedule.changed('kettle', 2100);
  expect(schedule.due(64, 2100).size).toBe(0);
  schedule.endRest('kettle');
  expect(schedule.due(64, 2100).get('kettle')).toEqual({ ranking: true, details: true });
});

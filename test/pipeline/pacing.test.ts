import { setImmediate } from 'node:timers/promises';
import { lastValueFrom, of, tap, toArray } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { gathered } from '../../src/pipeline/gather.ts';
import { mapInOrder } from '../../src/pipeline/map-in-order.ts';
import { paced } from '../../src/pipeline/paced.ts';
import { refreshWhilePending } from '../../src/pipeline/refresh.ts';
import { plainAnalyzer, reviewOf } from '../support/opinions.ts';

test('a fast source is never further ahead than the items in flight, and order is kept', async () => {
  let [pulled, done, furthest] = [0, 0, 0];
  async function* source() {
    while (pulled < 200) {
      furthest = Math.max(furthest, ++pulled - done);
      yield pulled;
    }
  }
  const slow = mapInOrder(async (item) => {
    for (let turn = 0; turn < 1 + ((item * 7) % 5); turn++) await setImmediate();
    return item;
  });
  const stages = (items) =>
    items.pipe(
      slow,
      tap(() => done++),
    );
  const results = await lastValueFrom(paced(source(), stages, 3).pipe(toArray()));
  expect(results).toEqual(Array.from({ length: 200 }, (_, index) => index + 1));
  expect(furthest).toBe(3);
});

test('refreshing starts a tick after a change, goes on while any is pending, and then stops', () => {
  const scheduler = new TestScheduler((actual, expected) => expect(actual).toEqual(expected));
  scheduler.run(({ cold, expectObservable }) => {
    const turns = [[], ['first'], ['second']];
    const ranker = {
      get hasPending() {
        return turns.length > 0;
      },
      refreshDue: () => of(turns.shift()),
    };
    const refreshes = cold('x 9ms x 200ms x').pipe(refreshWhilePending(ranker, scheduler));
    expectObservable(refreshes).toBe('25ms a 24ms (bc)', { a: [], b: ['first'], c: ['second'] });
  });
});

test('small batches of one moment are analysed together, and a bad review fails only its own', async () => {
  const [lid, price] = [reviewOf('a', { lid: 'negative' }), reviewOf('b', { price: 'positive' })];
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
  expect(await Promise.all([aspectsOf([lid, price]), aspectsOf([price])])).toEqual([
    ['lid', 'price'],
    ['price'],
  ]);
  expect(sizes).toEqual([3]);
  expect(await Promise.allSettled([aspectsOf([reviewOf('explosive', {})]), aspectsOf([lid])])).toMatchObject([
    { status: 'rejected' },
    { value: ['lid'] },
  ]);
});

import { setImmediate } from 'node:timers/promises';
import { lastValueFrom, of, tap, toArray } from 'rxjs';
import { TestScheduler } from 'rxjs/testing';
import { expect, test } from 'vitest';
import { mapInOrder } from '../../src/pipeline/map-in-order.ts';
import { paced } from '../../src/pipeline/paced.ts';
import { Pacer } from '../../src/pipeline/pacer.ts';
import { refreshWhileOwed } from '../../src/pipeline/refresh.ts';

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

test('refreshing starts a tick after a change, goes on while anything is owed, and then stops', () => {
  const scheduler = new TestScheduler((actual, expected) => expect(actual).toEqual(expected));
  scheduler.run(({ cold, expectObservable }) => {
    const turns = [[], ['first'], ['second']];
    const ranker = {
      get owes() {
        return turns.length > 0;
      },
      refreshDue: () => of(turns.shift()),
    };
    const refreshes = cold('x 9ms x 200ms x').pipe(refreshWhileOwed(ranker, scheduler));
    expectObservable(refreshes).toBe('25ms a 24ms (bc)', { a: [], b: ['first'], c: ['second'] });
  });
});

test('refreshing takes a twentieth of the time during a backlog, and all that it needs after', () => {
  const pacer = new Pacer();
  pacer.sawLag(100_000, 0);
  pacer.spent(10, 10);
  expect([199, 200].map((time) => pacer.mayRefresh(time))).toEqual([false, true]);
  pacer.spent(500, 700);
  expect([999, 1000].map((time) => pacer.mayRefresh(time))).toEqual([false, true]);
});

test('a refresh that takes seconds is charged to a backlog that is still there after it', () => {
  const pacer = new Pacer();
  pacer.sawLag(100_000, 0);
  pacer.spent(2000, 2000);
  expect(pacer.mayRefresh(2000)).toBe(true);
  pacer.sawLag(100_000, 2100);
  expect(pacer.mayRefresh(2200)).toBe(false);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countsAspect } from '../../src/messages/describe-alert.ts';
import { PERIODS } from '../../src/messages/trend.ts';
import { finish } from '../../src/ranking/steps.ts';
import { trendsTouching } from '../../src/trends/series.ts';
import { dayOf, Timeline } from '../../src/trends/timeline.ts';
import { alertsOf, finder } from '../alerts/watched.ts';
import { daily, timelineOf, trendsOf } from './streams.ts';

/** A run of alike reviews. Several of them, overlapping at random, give incidents of every shape. */
const bursts = fc
  .record({
    first: fc.integer({ min: 0, max: 200 }),
    days: fc.integer({ min: 1, max: 30 }),
    perDay: fc.integer({ min: 1, max: 6 }),
    said: fc.subarray(['-lid', '+lid', '-cord', '-plug', '+whistle', '=box', '+general'], { maxLength: 3 }),
    rating: fc.option(fc.double({ min: 1, max: 5, noNaN: true }), { nil: undefined }),
    ratingScale: fc.constantFrom({ min: 1, max: 5 }, { min: 0, max: 10 }),
  })
  .map(({ first, days, perDay, said, ...fields }) =>
    daily(first, first + days - 1, perDay, said.join(' '), fields),
  );
const steps = fc.array(fc.record({ burst: bursts, deleteOneIn: fc.integer({ min: 1, max: 20 }) }), {
  minLength: 3,
  maxLength: 10,
});
const background = daily(0, 230, 2, '+speed', { rating: 4 });

test('trends and alerts, kept up through additions and deletions, equal those of the final set', () => {
  let alertsSeen = 0;
  fc.assert(
    fc.property(steps, (steps) => {
      const timeline = new Timeline();
      const find = finder();
      const published = new Map();
      const change = (added, removed) => {
        for (const each of added) timeline.add(each);
        for (const each of removed) timeline.remove(each);
        for (const trend of finish(trendsTouching(timeline, [...added, ...removed].map(dayOf)))) {
          published.set(trend.period + trend.start, trend);
        }
        return find(added, removed);
      };
      change(background, []);
      let current = [];
      for (const { burst, deleteOneIn } of steps) {
        const removed = current.filter((_, index) => index % deleteOneIn === 0);
        current = [...burst, ...current.filter((_, index) => index % deleteOneIn !== 0)];
        change([], removed);
        const alerts = change(burst, []);
        expect(alerts).toEqual(alertsOf(current, background));
        alertsSeen += alerts.length;
      }
      const afresh = timelineOf([...current, ...background]);
      for (const trend of PERIODS.flatMap((period) => trendsOf(afresh, period))) {
        expect(published.get(trend.period + trend.start)).toEqual(trend);
      }
    }),
    { numRuns: 30 },
  );
  expect(alertsSeen).toBeGreaterThan(30);
});

test("an alert's figures and quotations can be traced to the reviews between its times", () => {
  fc.assert(
    fc.property(fc.array(bursts, { minLength: 3, maxLength: 12 }), (bursts) => {
      const reviews = [...background, ...bursts.flat()];
      const alerts = alertsOf(reviews);
      expect(new Set(alerts.map(({ id }) => id)).size).toBe(alerts.length);
      for (const alert of alerts.filter(countsAspect)) {
        const within = reviews.filter(({ createdAt }) => createdAt >= alert.from && createdAt <= alert.to);
        const counted = within.filter(({ mentions }) => {
          const has = (wanted) =>
            mentions.some(({ aspect, polarity }) => aspect === alert.aspect && polarity === wanted);
          return alert.kind === 'ranking-change'
            ? has('negative') !== has('positive')
            : has('negative') && !has('positive');
        });
        expect(alert).toMatchObject({ observed: counted.length, reviews: within.length });
        expect(alert.observed).toBeGreaterThan(alert.expected);
        expect(alert.quotes).not.toHaveLength(0);
        for (const { reviewId, text } of alert.quotes)
          expect(counted.find(({ id }) => id === reviewId).text).toBe(text);
      }
    }),
    { numRuns: 60 },
  );
});

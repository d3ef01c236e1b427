import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findAlerts } from '../../src/trends/alerts.ts';
import { holdAfter, reconcileAlerts } from '../../src/trends/reconcile.ts';
import { dayOf, Timeline } from '../../src/trends/timeline.ts';
import { alertsOf, calm, daily, noon, timeOn } from './streams.ts';

/** A product as a ranker holds it. Each step gives what it announced. */
function watched() {
  const timeline = new Timeline();
  const product = {
    alerts: [],
    step(today, added, removed = []) {
      for (const each of added) timeline.add(each);
      for (const each of removed) timeline.remove(each);
      const { alerts, announce } = reconcileAlerts(
        findAlerts(timeline, 'kettle'),
        product.alerts,
        noon(today),
      );
      product.alerts = JSON.parse(JSON.stringify(alerts));
      return announce;
    },
  };
  return product;
}

describe('a live incident', () => {
  test('is announced when it opens and when it resolves, not as it grows', () => {
    const product = watched();
    product.step(99, calm(0, 99));
    const announced = [];
    for (let day = 100; day <= 140; day++) {
      const complaints = day <= 119 ? daily(day, day, 6, '-cord') : [];
      for (const each of [...calm(day, day), ...complaints]) announced.push(...product.step(day, [each]));
    }
    expect(announced).toMatchObject([
      { status: 'open', observed: 5, announcedAt: timeOn(100) },
      { status: 'resolved', observed: 120, announcedAt: timeOn(128), id: announced[0].id },
    ]);
  });

  test('that was only just strong enough is not retracted because the rest of the day is calm', () => {
    const product = watched();
    product.step(99, calm(0, 99));
    const evening = daily(100.25, 100.25, 5, '+speed');
    const announced = [...daily(100, 100, 3, '+speed'), ...daily(100, 100, 7, '-lid'), ...evening].flatMap(
      (each) => product.step(100, [each]),
    );
    expect(announced).toMatchObject([{ status: 'open', aspect: 'lid' }]);
    // The same reviews with no order among them are too weak.
    expect(alertsOf(calm(0, 99), daily(100, 100, 8, '+speed'), daily(100, 100, 7, '-lid'))).toEqual([]);
  });

  test('keeps its id when late reviews move its start into another month', () => {
    const product = watched();
    const [opened] = product.step(89, [...calm(0, 89), ...daily(87, 89, 6, '-cord')]);
    expect(product.step(89, daily(82, 86, 6, '-cord'))).toEqual([]);
    expect(product.alerts).toMatchObject([{ id: opened.id, from: '2026-03-28T12:00:00Z', observed: 48 }]);
    expect(opened.from).toBe('2026-04-02T12:00:00Z');
  });

  test('keeps its id when another of its aspects takes the lead', () => {
    const product = watched();
    const [opened] = product.step(100, [...calm(0, 100), ...daily(100, 100, 8, '-cord -plug')]);
    expect(product.step(100, daily(100, 100, 3, '-plug'))).toEqual([]);
    expect(product.alerts).toMatchObject([{ id: opened.id, aspect: 'plug', relatedAspects: ['cord'] }]);
  });

  test('is not announced again after a replay, which knows only what was announced', () => {
    const reviews = [...calm(0, 102), ...daily(100, 102, 6, '-cord')];
    const announced = watched().step(102, reviews);
    const replayed = reconcileAlerts(alertsOf(reviews, daily(103, 103, 6, '-cord')), announced, noon(103));
    expect(replayed).toMatchObject({ alerts: [{ id: announced[0].id, observed: 24 }], announce: [] });
  });

  test('is retracted once when its reviews go, and reopens under the same id', () => {
    const product = watched();
    const complaints = daily(100, 102, 6, '-cord');
    const [{ id }] = product.step(102, [...calm(0, 102), ...complaints]);
    expect(product.step(102, [], complaints)).toMatchObject([{ id, status: 'retracted', quotes: [] }]);
    expect(product.step(103, calm(103, 103))).toEqual([]);
    expect(product.step(103, complaints)).toMatchObject([{ id, status: 'open' }]);
  });

  test("drops a deleted review's words without a new announcement", () => {
    const product = watched();
    const complaints = daily(100, 102, 6, '-cord');
    const [{ quotes }] = product.step(102, [...calm(0, 102), ...complaints]);
    const deleted = complaints.find(({ id }) => id === quotes[0].reviewId);
    expect(product.step(102, [], [deleted])).toEqual([]);
    expect(product.alerts[0].quotes).toHaveLength(3);
    expect(JSON.stringify(product.alerts)).not.toContain(deleted.text);
  });
});

describe('a backfill', () => {
  const history = [...calm(0, 150), ...daily(60, 66, 5, '-cord'), ...daily(120, 140, 5, '-plug')];

  test('lists old incidents and announces none, in any order and batch size', () => {
    const orders = fc.shuffledSubarray(history, { minLength: history.length });
    fc.assert(
      fc.property(orders, fc.integer({ min: 40, max: 400 }), (reviews, size) => {
        const product = watched();
        for (let at = 0; at < reviews.length; at += size) {
          expect(product.step(150, reviews.slice(at, at + size))).toEqual([]);
        }
        const withoutIds = (alerts) => alerts.map(({ id: _id, ...rest }) => rest);
        expect(withoutIds(product.alerts)).toEqual(withoutIds(alertsOf(history)));
        expect(product.alerts).toHaveLength(2);
      }),
      { numRuns: 15 },
    );
  });

  const byTime = (a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt);
  const complains = ({ mentions }) => Number(mentions[0].polarity === 'negative');

  /** Sends ten reviews a second on day 150, and looks once more after a pause. Gives what was announced. */
  function backfill(reviews) {
    const timeline = new Timeline();
    let [alerts, holdUntil, now] = [[], 0, noon(150)];
    const refresh = (batch, elapsed) => {
      now += elapsed;
      for (const each of batch) timeline.add(each);
      holdUntil = Math.max(holdUntil, holdAfter(batch.map(dayOf), now));
      const reconciled = reconcileAlerts(findAlerts(timeline, 'kettle'), alerts, now, holdUntil);
      alerts = reconciled.alerts;
      return reconciled;
    };
    const announced = [];
    let last = { held: false, announce: [] };
    for (let at = 0; at < reviews.length; at += 5) {
      last = refresh(reviews.slice(at, at + 5), 500);
      announced.push(...last.announce);
    }
    return last.held ? [...announced, ...refresh([], 3000).announce] : announced;
  }

  test.each([
    ['oldest first', byTime],
    ['newest first', (a, b) => byTime(b, a)],
    ['complaints first', (a, b) => complains(b) - complains(a) || byTime(a, b)],
    ['complaints last and newest first', (a, b) => complains(a) - complains(b) || byTime(b, a)],
  ])('sent %s announces only the incident that is real and recent', (_, order) => {
    const past = [...calm(0, 150), ...daily(60, 66, 5, '-cord')];
    expect(backfill(past.toSorted(order))).toEqual([]);
    expect(backfill([...past, ...daily(148, 150, 3, '-plug')].sort(order))).toMatchObject([
      { aspect: 'plug' },
    ]);
  });

  test('announces an incident that ended within the last week', () => {
    expect(watched().step(147, history)).toMatchObject([{ aspect: 'plug' }]);
    expect(watched().step(147.1, history)).toEqual([]);
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markOf } from '../../src/alerts/marks.ts';
import { resolve } from '../../src/interpret/resolved.ts';
import { headlineOf } from '../../src/messages/describe-alert.ts';
import { DAY_MS } from '../../src/trends/calendar.ts';
import { calm, daily, noon, timeOn } from '../trends/streams.ts';
import { alertsOf, saying, usual, watched } from './watched.ts';

const PAUSE_MS = 70_000;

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
    const replayed = watched();
    replayed.watch.alerts = announced;
    expect(replayed.step(103, [...reviews, ...daily(103, 103, 6, '-cord')])).toEqual([]);
    expect(replayed.alerts).toMatchObject([{ id: announced[0].id, observed: 24 }]);
  });

  test('is retracted once when its reviews go, and reopens under the same id', () => {
    const product = watched();
    const complaints = daily(100, 102, 6, '-cord');
    const [{ id }] = product.step(102, [...calm(0, 102), ...complaints]);
    expect(product.step(102, [], complaints)).toMatchObject([
      { id, status: 'retracted', reason: 'reviews-removed', quotes: [] },
    ]);
    expect(product.step(103, calm(103, 103))).toEqual([]);
    expect(product.step(103, complaints)).toMatchObject([{ id, status: 'open' }]);
  });

  test('is announced once though its reviews trip one test after another', () => {
    const product = watched();
    product.step(99, usual(0, 99));
    const burst = [
      ...saying(100, 100, 12, '', { rating: 1 }),
      ...saying(100, 100, 40, 'payment fails', { rating: 1 }),
    ];
    expect(burst.flatMap((each) => product.step(100, [each]))).toMatchObject([{ kind: 'rating-drop' }]);
    expect(product.alerts).toMatchObject([{ kind: 'new-complaint', signs: { length: 3 } }]);
  });

  test('stays open while any of its complaints goes on', () => {
    const product = watched();
    product.step(100, [
      ...calm(0, 100),
      ...daily(100, 100, 30, '-cord'),
      ...daily(100, 100, 20, '-cord -plug'),
    ]);
    expect(product.step(115, [...calm(101, 115), ...daily(101, 115, 1, '-plug')])).toEqual([]);
    expect(product.alerts).toMatchObject([{ status: 'open', aspect: 'plug', relatedAspects: ['cord'] }]);
  });

  test('is withdrawn when late reviews show that it is usual', () => {
    const product = watched();
    product.step(102, [...calm(0, 102), ...daily(100, 102, 3, '-cord')]);
    expect(product.step(102, daily(0, 99, 3, '-cord'))).toMatchObject([{ reason: 'outweighed' }]);
  });

  test('lapses four weeks after its reviews stop, and a stray complaint does not revive it', () => {
    const product = watched();
    const [{ id }] = product.step(102, [...calm(0, 102), ...daily(100, 102, 6, '-cord')]);
    expect(product.wakeAt).toBe(noon(130));
    expect(product.step(130)).toMatchObject([{ id, status: 'resolved', reason: 'lapsed' }]);
    expect(product.wakeAt).toBeUndefined();
    expect(product.step(200, daily(200, 200, 1, '-cord'))).toEqual([]);
    expect(product.alerts).toMatchObject([{ id, status: 'resolved', to: timeOn(102) }]);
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

  /** Sends pieces a minute apart on day 150, and wakes the product when it asks. Gives what was announced. */
  function inPieces(pieces) {
    const product = watched({ pauseMs: PAUSE_MS });
    const announced = pieces.flatMap((piece, place) => product.at(noon(150) + place * 60_000, piece));
    return product.wakeAt < noon(151) ? [...announced, ...product.at(product.wakeAt)] : announced;
  }
  const backfill = (reviews) =>
    inPieces(
      Array.from({ length: Math.ceil(reviews.length / 40) }, (_, at) => reviews.slice(40 * at, 40 * at + 40)),
    );

  test('of good reviews, the last complaints and the rest announces nothing, in any order', () => {
    const lid = (first, last) => daily(first, last, 3, '-lid', { rating: 1 });
    const pieces = [daily(91, 150, 8, '+speed', { rating: 5 }), lid(144, 149), lid(150, 150), lid(91, 143)];
    fc.assert(
      fc.property(fc.shuffledSubarray(pieces, { minLength: 4 }), (order) => {
        expect(inPieces(order)).toEqual([]);
      }),
      { numRuns: 40 },
    );
  });

  test('does not hold back a live incident, nor its withdrawal', () => {
    const product = watched({ pauseMs: PAUSE_MS });
    const burst = daily(150, 150, 8, '-cord');
    product.at(noon(150), calm(0, 150));
    expect(product.at(noon(150) + 1000, burst)).toMatchObject([{ status: 'open' }]);
    expect(product.at(noon(150) + 2000, [], burst)).toMatchObject([{ status: 'retracted' }]);
  });

  test('does not withdraw an announced alert halfway', () => {
    const product = watched({ pauseMs: PAUSE_MS });
    product.at(noon(150), [...calm(0, 150), ...daily(150, 150, 8, '-cord')]);
    expect(product.at(noon(150) + 1000, daily(120, 149, 8, '-cord'))).toEqual([]);
    expect(product.at(noon(150) + 2000, daily(0, 119, 8, '-cord'))).toEqual([]);
    expect(product.at(product.wakeAt)).toMatchObject([{ status: 'retracted' }]);
  });

  test('goes on holding after a restart', () => {
    const [first, second] = [watched({ pauseMs: PAUSE_MS }), watched({ pauseMs: PAUSE_MS })];
    const reviews = [...calm(0, 150), ...daily(146, 150, 4, '-cord')];
    expect(first.at(noon(150), reviews)).toEqual([]);
    second.watch.alerts = first.alerts;
    expect(second.at(noon(150) + 5000, reviews, [], { days: [] })).toEqual([]);
    expect(second.at(noon(150) + PAUSE_MS)).toMatchObject([{ aspect: 'cord' }]);
  });

  test('that never ends holds alerts for an hour', () => {
    const trickle = Array.from({ length: 61 }, (_, day) => daily(day, day, 1, ''));
    const product = watched({ pauseMs: PAUSE_MS });
    product.at(noon(150), [...calm(0, 150), ...daily(146, 150, 4, '-cord')]);
    const announced = trickle.flatMap((piece, minute) => product.at(noon(150) + minute * 60_000, piece));
    expect(announced).toMatchObject([{ announcedAt: '2026-06-04T13:00:00Z' }]);
  });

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

describe('a change of taxonomy', () => {
  const renamed = (reviews, aspect) =>
    reviews.map((each) =>
      resolve({ ...each, mentions: each.mentions.map((mention) => ({ ...mention, aspect })) }),
    );
  const regrouped = { regrouped: true, days: [] };

  test('lists what it brings to light, and announces that only when a review adds to it', () => {
    const product = watched();
    const scattered = ['a', 'b', 'c', 'd'].flatMap((aspect) => daily(100, 100, 3, `-${aspect}`));
    expect(product.step(100, [...calm(0, 100), ...scattered])).toEqual([]);
    expect(product.step(100, renamed(scattered, 'cord'), scattered, regrouped)).toEqual([]);
    expect(product.alerts).toMatchObject([{ aspect: 'cord', observed: 12 }]);
    expect(product.step(101, calm(101, 101))).toEqual([]);
    expect(product.step(101, daily(101, 101, 2, '-cord'))).toMatchObject([{ observed: 14 }]);
  });

  test("keeps a renamed aspect's alert", () => {
    const product = watched();
    const complaints = daily(100, 100, 8, '-cord');
    const [{ id }] = product.step(100, [...calm(0, 100), ...complaints]);
    expect(product.step(100, renamed(complaints, 'cable'), complaints, regrouped)).toEqual([]);
    expect(product.alerts).toMatchObject([{ id, aspect: 'cable', status: 'open' }]);
  });
});

describe('an alert that a person has marked', () => {
  function marked(action, until?) {
    const marks = [];
    const product = watched({ marks });
    const [alert] = product.step(100, [...calm(0, 100), ...daily(100, 100, 8, '-cord')]);
    marks.push(markOf(alert, action, noon(100), until));
    const comesBack = () => product.step(140, [...calm(121, 140), ...daily(140, 140, 8, '-cord')]);
    return { product, marks, comesBack };
  }

  test('as acknowledged stays open, is announced when it resolves, and is new if it comes back', () => {
    const { product, comesBack } = marked('acknowledge');
    expect(product.step(100)).toEqual([]);
    expect(product.alerts).toMatchObject([{ status: 'open', acknowledgedAt: timeOn(100) }]);
    expect(product.step(120, calm(101, 120))).toMatchObject([{ status: 'resolved' }]);
    expect(comesBack()).toMatchObject([{ status: 'open', acknowledgedAt: undefined }]);
  });

  test('as muted is silent when it resolves and comes back, while other troubles are announced', () => {
    const { product, marks, comesBack } = marked('mute');
    expect([...product.step(120, calm(101, 120)), ...comesBack()]).toEqual([]);
    expect(product.step(140, daily(140, 140, 8, '-plug'))).toMatchObject([{ aspect: 'plug' }]);
    marks.push(markOf(product.alerts[0], 'unmute', noon(140)));
    expect(product.step(140, daily(140, 140, 1, '-cord'))).toMatchObject([{ aspect: 'cord', observed: 9 }]);
  });

  test('as muted for a time is so no longer after it', () => {
    const { product, comesBack } = marked('mute', timeOn(107));
    product.step(100);
    expect(product.wakeAt).toBe(noon(107));
    product.step(120, calm(101, 120));
    expect(comesBack()).toMatchObject([{ status: 'open' }]);
  });
});

describe('old reviews that come to a large product', () => {
  function large() {
    const product = watched({ pauseMs: PAUSE_MS });
    product.step(599, calm(0, 599));
    return { product, start: noon(599) + 600_000 };
  }

  test('are searched when they pause, and their incident is announced after the usual wait', () => {
    const { product, start } = large();
    expect(product.at(start, daily(590, 594, 8, '-cord'))).toEqual([]);
    expect([product.alerts, product.wakeAt]).toEqual([[], start + 3000]);
    for (let steps = 0; !product.watch.prepare(-1, start + 3000); steps++) expect(steps).toBeLessThan(1000);
    expect(product.at(start + 3000)).toEqual([]);
    expect(product.alerts).toMatchObject([{ aspect: 'cord', observed: 40 }]);
    expect(product.at(product.wakeAt)).toMatchObject([{ status: 'open', aspect: 'cord' }]);
  });

  test('are counted in full though another review interrupts the last steps of their search', () => {
    const searched = (steps) => {
      const { product, start } = large();
      product.at(start, daily(590, 594, 8, '-cord'));
      let taken = 0;
      while (taken < steps && !product.watch.prepare(-1, start + 3000)) taken++;
      product.at(start + 1000, daily(592, 592, 6, '-cord'));
      while (!product.watch.prepare(-1, start + 4000));
      product.at(start + 4000);
      return { taken, alerts: product.alerts };
    };
    const { taken } = searched(Infinity);
    for (const left of [1, 2, 3, 5, 10, 30, 100])
      expect(searched(taken - left).alerts).toMatchObject([{ aspect: 'cord', observed: 46 }]);
  });

  test('are searched once a minute if they never pause, and hold up no live incident or deletion', () => {
    const { product, start } = large();
    const cord = daily(590, 594, 8, '-cord');
    product.at(start, cord);
    for (let second = 1; second <= 60; second++) {
      expect(product.alerts).toEqual([]);
      product.at(start + second * 1000, daily(second, second, 1, '+speed'));
    }
    expect(product.alerts).toHaveLength(1);
    product.at(start + 61_000, [], cord);
    expect(product.alerts).toEqual([]);
    const live = [...daily(1, 1, 1, '+speed'), ...daily(599, 599, 12, '-hinge')];
    expect(product.at(start + 62_000, live)).toMatchObject([{ aspect: 'hinge' }]);
  });
});

describe('reviews that stop altogether', () => {
  /** Twelve reviews a day, of which the last week's arrived day by day. */
  function fed() {
    const product = watched();
    product.step(93, daily(0, 93, 12, ''));
    for (let day = 94; day <= 100; day++) product.step(day, daily(day, day, 12, ''));
    return product;
  }

  test('are announced once thirty are missing, and again when they come back', () => {
    const product = fed();
    expect(product.wakeAt).toBe(noon(104) - DAY_MS / 2);
    expect(product.step(103)).toEqual([]);
    const [alert] = product.at(product.wakeAt);
    expect(alert).toMatchObject({ kind: 'volume-change', status: 'open', observed: 0, expected: 36 });
    expect(headlineOf(alert)).toBe('Reviews have stopped coming');
    expect(product.step(106)).toEqual([]);
    expect(product.step(107, daily(107, 107, 12, ''))).toMatchObject([{ id: alert.id, status: 'resolved' }]);
    for (let day = 108; day <= 116; day++) expect(product.step(day, daily(day, day, 12, ''))).toEqual([]);
  });

  test('are withdrawn if the missing ones come late, and lapse if none ever does', () => {
    const [late, never] = [fed(), fed()];
    for (const product of [late, never]) product.step(104);
    expect(late.step(105, daily(101, 105, 12, ''))).toMatchObject([{ status: 'retracted' }]);
    expect(never.at(never.wakeAt)).toMatchObject([{ status: 'resolved', reason: 'lapsed' }]);
    expect(never.wakeAt).toBeUndefined();
    expect(never.step(200)).toEqual([]);
  });

  test('are no incident where an export is loaded once a week', () => {
    const product = watched();
    product.step(93, daily(0, 93, 12, ''));
    for (let day = 100; day < 140; day += 7) {
      expect([...product.step(day - 1), ...product.step(day, daily(day - 6, day, 12, ''))]).toEqual([]);
    }
  });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countedBy } from '../../src/alerts/signs.ts';
import { Alert } from '../../src/messages/alert.ts';
import { factsOf, headlineOf } from '../../src/messages/describe-alert.ts';
import { figuresOf, trackerOf } from '../themes/planted.ts';
import { daily, timeOn } from '../trends/streams.ts';
import { alertsOf, finder, saying, usual, watched } from './watched.ts';

const testsOf = ({ signs }) => signs.map(({ test }) => test);

describe('a trouble that names no aspect', () => {
  const burst = saying(98, 99, 8, 'payment fails', { rating: 1 });

  test('is one alert with its days, cost and quotations, though it lowers the rating too', () => {
    const alerts = alertsOf(usual(0, 99), burst);
    expect(alerts).toMatchObject([
      { kind: 'new-complaint', aspect: 'general', from: timeOn(98), observed: 16, reviews: 32 },
    ]);
    const alert = Alert.parse(alerts[0]);
    expect(testsOf(alert)).toEqual(['theme', 'rating']);
    // Half of the reviews are rated 1 where 4.25 is usual.
    expect(alert.rating).toMatchObject({ before: 4.25, during: 2.625 });
    expect(alert.cost).toBeCloseTo(1.625, 1);
    expect(alert.quotes.map(({ text }) => text.split(' ')[0])).toEqual(['payment', 'payment', 'payment']);
    expect(headlineOf(alert)).toMatch(/^New complaint: “payment fails/);
  });

  test('is found when an everyday trouble rises, and among a hundred reviews a day', () => {
    expect(alertsOf(usual(0, 99), saying(98, 99, 8, 'noise fails'))).toMatchObject([
      { kind: 'complaints-rising', observed: 18 },
    ]);
    const busy = Array.from({ length: 12 }, () => usual(70, 99));
    expect(alertsOf(...busy, burst)).toMatchObject([{ kind: 'new-complaint', observed: 16 }]);
  });

  test('is found over weeks in a product with a review a day', () => {
    const slow = [180, 184, 188, 192, 196, 199].flatMap((day) => saying(day, day, 1, 'payment fails'));
    expect(alertsOf(saying(0, 199, 1, 'speed pleases'), slow)).toMatchObject([{ observed: 6 }]);
  });

  test('is one alert however long it lasts, and two if it comes back', () => {
    expect(alertsOf(usual(0, 299), saying(100, 299, 3, 'payment fails'))).toMatchObject([
      { status: 'open', from: timeOn(100), to: timeOn(299) },
    ]);
    expect(alertsOf(usual(0, 140), burst, saying(139, 140, 8, 'payment fails'))).toMatchObject([
      { status: 'resolved' },
      { status: 'open', from: timeOn(139) },
    ]);
  });

  test('and another at the same time are two alerts', () => {
    const alerts = alertsOf(usual(0, 99), burst, saying(98, 99, 8, 'login fails', { rating: 1 }));
    expect(alerts.map(({ quotes }) => quotes[0].text.split(' ')[0]).sort()).toEqual(['login', 'payment']);
  });

  test('is announced before it is a theme, and takes its name when it is one', () => {
    const [product, reviews] = [watched(), [...usual(40, 99), ...burst]];
    const [{ id, theme }] = product.step(99, reviews);
    expect(theme).toBeUndefined();

    const tracker = trackerOf(reviews);
    const themes = { ...figuresOf(tracker), catalogue: tracker.catalogue };
    const { id: themeId, name } = themes.themes.find((each) => each.name.startsWith('payment'));
    expect(product.step(99, [], [], { themes })).toEqual([]);
    expect(product.alerts).toMatchObject([{ id, theme: { id: themeId, name } }]);

    product.step(99, [], burst, { themes });
    expect(JSON.stringify(product.alerts)).not.toContain('payment');
  });
});

describe('a falling rating', () => {
  test('is an alert though no review says why', () => {
    const [alert, ...others] = alertsOf(usual(0, 99), saying(97, 99, 8, '', { rating: 1 }));
    expect(others).toEqual([]);
    expect(alert).toMatchObject({
      kind: 'rating-drop',
      from: timeOn(97),
      observed: 30,
      expected: 12,
      cost: 1.625,
    });
    expect(headlineOf(alert)).toBe('Rating fell from 4.25 to 2.63');
  });

  test('is an alert when the happy reviews stop coming', () => {
    const reviews = usual(0, 120).filter(({ rating, createdAt }) => rating < 5 || createdAt < timeOn(100));
    expect(alertsOf(reviews)).toMatchObject([{ kind: 'rating-drop', rating: { before: 4.25, during: 2 } }]);
  });

  test('is one alert when complaints of every kind rise with it', () => {
    const complaints = ['a', 'b', 'c', 'd', 'e'].flatMap((aspect) =>
      daily(97, 99, 3, `-${aspect}`, { rating: 1 }),
    );
    expect(alertsOf(usual(0, 99), complaints)).toMatchObject([
      { kind: 'rating-drop', aspect: 'a', relatedAspects: ['b', 'c', 'd', 'e'] },
    ]);
  });

  test('is not a change of scale, a rise, or a slight fall that many reviews make certain', () => {
    const outOf = (max) => ({ rating: 0.8 * max, ratingScale: { min: 0, max } });
    expect(alertsOf(daily(0, 59, 8, '', outOf(10)), daily(60, 99, 8, '', outOf(5)))).toEqual([]);
    expect(alertsOf(daily(0, 59, 8, '', { rating: 2 }), daily(60, 99, 8, '', { rating: 5 }))).toEqual([]);
    expect(alertsOf(daily(0, 9, 400, '', { rating: 5 }), daily(10, 14, 400, '', { rating: 4.8 }))).toEqual(
      [],
    );
  });
});

describe('a change of volume', () => {
  test('is an alert when reviews flood in, or nearly stop', () => {
    expect(alertsOf(daily(0, 99, 8, ''), daily(97, 99, 40, ''))).toMatchObject([
      { kind: 'volume-change', status: 'open', from: timeOn(97), observed: 144, expected: 24 },
    ]);
    const [fall, ...others] = alertsOf(daily(0, 89, 20, ''), daily(90, 99, 1, ''));
    expect(others).toEqual([]);
    expect(fall).toMatchObject({ from: timeOn(90), to: timeOn(98), observed: 9, expected: 180 });
    expect(headlineOf(fall)).toBe('Far fewer reviews than usual');
  });

  test('is not a weekly batch, a few more reviews, or the first ones', () => {
    const batches = Array.from({ length: 20 }, (_, week) => daily(7 * week, 7 * week, 60, ''));
    expect(alertsOf(...batches)).toEqual([]);
    expect(alertsOf(daily(0, 99, 1, ''), daily(99, 99, 12, ''))).toEqual([]);
    expect(alertsOf(daily(0, 3, 1, ''), daily(4, 20, 50, ''))).toEqual([]);
  });

  test('that lasts becomes the usual', () => {
    expect(alertsOf(daily(0, 199, 4, ''), daily(60, 199, 30, ''))).toMatchObject([
      { status: 'resolved', from: timeOn(60), to: timeOn(87) },
    ]);
  });

  test('is part of the trouble that brings the reviews', () => {
    const alerts = alertsOf(usual(0, 99), saying(98, 99, 40, 'payment fails', { rating: 1 }));
    expect(alerts.map(testsOf)).toEqual([['theme', 'rating', 'volume']]);
  });
});

describe('where an incident is concentrated', () => {
  const placesOf = (...parts) =>
    alertsOf(...parts)[0].concentratedIn?.map(({ label, value }) => [label, value]);
  const burst = (fields) => saying(98, 99, 8, 'payment fails', fields);

  test('is a release that came with it, but not one that all reviews have had for weeks', () => {
    const [old, current] = [{ version: '3.1' }, { version: '3.2' }];
    expect(placesOf(usual(0, 97, old), usual(98, 99, current), burst(current))).toEqual([['version', '3.2']]);
    expect(placesOf(usual(0, 79, old), usual(80, 99, current), burst(current))).toBeUndefined();
  });

  test('is a source or an attribute that few other reviews have', () => {
    const from = (source, country) => ({ source, attributes: { country, plan: 'free' } });
    const history = [...usual(0, 99, from('web', 'US')), ...saying(0, 99, 1, '', from('play', 'DE'))];
    expect(placesOf(history, burst(from('play', 'US')))).toEqual([['source', 'play']]);
    const [alert] = alertsOf(history, burst(from('web', 'DE')));
    expect(factsOf(alert)).toContain(
      'Concentrated in country DE: 100% of them, against 11% of other reviews.',
    );
  });

  test('is the source that has fallen silent', () => {
    expect(
      placesOf(daily(0, 89, 20, '', { source: 'play' }), daily(0, 99, 1, '', { source: 'web' })),
    ).toEqual([['source', 'play']]);
  });
});

test('alerts of every kind, kept up through additions and deletions, equal those of the final set and count their reviews', () => {
  const bursts = fc
    .record({
      first: fc.integer({ min: 20, max: 110 }),
      days: fc.integer({ min: 1, max: 20 }),
      perDay: fc.integer({ min: 1, max: 16 }),
      said: fc.constantFrom('payment fails', 'noise fails', 'export please', 'speed pleases', ''),
      rating: fc.double({ min: 1, max: 5, noNaN: true }),
    })
    .map(({ first, days, perDay, said, rating }) =>
      saying(first, first + days - 1, perDay, said, { rating }),
    );
  const steps = fc.array(fc.tuple(bursts, fc.integer({ min: 2, max: 20 })), { minLength: 2, maxLength: 5 });
  const background = [
    ...saying(0, 120, 2, 'speed pleases', { rating: 5 }),
    ...saying(0, 120, 1, 'noise fails'),
  ];
  const kinds = new Set();
  fc.assert(
    fc.property(steps, (steps) => {
      const change = finder();
      let current = [];
      change(background);
      for (const [burst, deleteOneIn] of steps) {
        change(
          [],
          current.filter((_, index) => index % deleteOneIn === 0),
        );
        current = [...burst, ...current.filter((_, index) => index % deleteOneIn !== 0)];
        const alerts = change(burst);
        expect(alerts).toEqual(alertsOf(current.toReversed(), background));
        for (const alert of alerts) {
          kinds.add(alert.kind);
          expect([...current, ...background].filter(countedBy(Alert.parse(alert)))).toHaveLength(
            alert.observed,
          );
        }
      }
    }),
    {
      numRuns: 12,
      examples: [
        [
          [
            [saying(60, 64, 16, 'speed pleases'), 9],
            [saying(90, 92, 4, 'noise fails'), 9],
          ],
        ],
      ],
    },
  );
  expect([...kinds].sort()).toEqual(['complaints-rising', 'new-complaint', 'rating-drop', 'volume-change']);
});

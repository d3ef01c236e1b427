import { describe, expect, test } from 'vitest';
import { Alert } from '../../src/messages/alert.ts';
import { calm, daily, review, timeOn } from '../trends/streams.ts';
import { alertsOf } from './watched.ts';

describe('complaints', () => {
  test('a rise gives one alert with its days, observed and expected counts, and quotations', () => {
    const alerts = alertsOf(calm(0, 129), daily(100, 106, 6, '-lid'));
    // Seven days of 16 reviews, 7 of them complaints where a tenth is usual.
    expect(alerts).toMatchObject([
      {
        kind: 'complaints-rising',
        status: 'resolved',
        aspect: 'lid',
        from: timeOn(100),
        to: timeOn(106),
        observed: 49,
        reviews: 112,
      },
    ]);
    expect(Alert.parse(alerts[0]).expected).toBeCloseTo(11.2, 0);
    expect(new Set(alerts[0].quotes.map(({ reviewId }) => reviewId)).size).toBe(3);
  });

  test('a week of 14 complaints about something new is a new complaint', () => {
    expect(alertsOf(calm(0, 36), daily(30, 36, 2, '-cord'))).toMatchObject([
      { kind: 'new-complaint', status: 'open', aspect: 'cord', observed: 14 },
    ]);
  });

  test('a sudden failure is caught on its first day', () => {
    expect(alertsOf(calm(0, 99), daily(100, 100, 5, '-cord'))).toMatchObject([
      { aspect: 'cord', to: timeOn(100) },
    ]);
  });

  test('a product with two reviews a week is watched too', () => {
    const weeks = Array.from({ length: 100 }, (_, week) => daily(7 * week, 7 * week, 2, '+speed'));
    const trouble = [672, 676, 680, 684, 688, 692].map((day) => review(day, '-cord'));
    expect(alertsOf(...weeks, trouble)).toMatchObject([{ aspect: 'cord', observed: 6 }]);
  });

  test('a busy week is a change of volume, and no rise of complaints', () => {
    expect(alertsOf(calm(0, 120), ...Array.from({ length: 20 }, () => calm(100, 106)))).toMatchObject([
      { signs: [{ test: 'volume' }] },
    ]);
  });

  test('a quiet week with the usual number of complaints is a change of volume alone', () => {
    expect(alertsOf(calm(0, 99), daily(100, 106, 1, '-lid'))).toMatchObject([
      { signs: [{ test: 'volume' }] },
    ]);
  });

  test('a slight rise is no incident, however many reviews make it certain', () => {
    expect(alertsOf(daily(0, 34, 900, ''), daily(0, 34, 100, '-lid'), daily(28, 34, 50, '-lid'))).toEqual([]);
  });

  test('first reviews have no past to be measured against', () => {
    expect(alertsOf(daily(0, 6, 30, '-lid'))).toEqual([]);
  });

  test('a review dated far in the future does not resolve an incident', () => {
    expect(alertsOf(calm(0, 110), daily(100, 104, 4, '-cord'), [review(20_000, '')])).toMatchObject([
      { status: 'open' },
    ]);
  });

  test('quotations say what the complaints have in common', () => {
    const texts = [
      'The cord is an ugly grey.',
      'Bad cord.',
      'The cord melted near the plug.',
      'My cord melted and the plug smoked.',
      'Too short a cord for my kitchen.',
      'Plug and cord melted overnight.',
    ];
    const [{ quotes }] = alertsOf(
      calm(0, 99),
      texts.map((text) => review(100, '-cord', { text })),
    );
    expect(quotes.map(({ text }) => text).sort()).toEqual(
      texts.filter((text) => text.includes('melted')).sort(),
    );
  });
});

describe('one incident is one alert', () => {
  test('however long it lasts', () => {
    expect(alertsOf(calm(0, 500), daily(100, 500, 5, '-lid'))).toMatchObject([
      { status: 'open', from: timeOn(100), to: timeOn(500) },
    ]);
  });

  test('through a lull of a few days', () => {
    expect(alertsOf(calm(0, 140), daily(100, 103, 8, '-cord'), daily(110, 112, 8, '-cord'))).toMatchObject([
      { from: timeOn(100), to: timeOn(112), observed: 56 },
    ]);
  });

  test('when a spike falls back to a level that is still high', () => {
    expect(alertsOf(calm(0, 160), daily(100, 101, 60, '-cord'), daily(102, 160, 1, '-cord'))).toMatchObject([
      { status: 'open', from: timeOn(100), to: timeOn(160) },
    ]);
  });

  test('when it builds up over months', () => {
    const ramp = Array.from({ length: 12 }, (_, step) => daily(100 + 10 * step, 219, 1, '-lid'));
    expect(alertsOf(calm(0, 219), ...ramp)).toMatchObject([{ status: 'open', to: timeOn(219) }]);
  });

  test('when its reviews name two aspects', () => {
    expect(
      alertsOf(calm(0, 106), daily(100, 106, 3, '-cord -plug'), daily(100, 106, 1, '-cord')),
    ).toMatchObject([{ aspect: 'cord', relatedAspects: ['plug'] }]);
  });

  test('when some reviews name it more closely', () => {
    expect(
      alertsOf(calm(0, 106), daily(100, 106, 3, '-cords'), daily(100, 106, 2, '-cord-winder')),
    ).toMatchObject([{ aspect: 'cords', relatedAspects: ['cord-winder'] }]);
  });

  test('when its complaints also make it a leading aspect', () => {
    expect(alertsOf(calm(0, 130), daily(100, 130, 8, '-cord'))).toMatchObject([{ kind: 'new-complaint' }]);
  });
});

describe('two incidents are two alerts', () => {
  test('when different people complain of different things at once', () => {
    const alerts = alertsOf(calm(0, 106), daily(100, 106, 3, '-cord'), daily(100, 106, 3, '-plug'));
    expect(alerts.map(({ aspect }) => aspect)).toEqual(['cord', 'plug']);
  });

  test('when the trouble comes back weeks later, even far weaker', () => {
    const alerts = alertsOf(calm(0, 125), daily(90, 96, 30, '-cord'), daily(112, 118, 2, '-cord'));
    expect(alerts).toMatchObject([
      { status: 'resolved', observed: 210 },
      { from: timeOn(112), observed: 14 },
    ]);
    expect(alerts[0].id).not.toBe(alerts[1].id);
  });

  test('when a long-standing trouble suddenly gets far worse', () => {
    expect(alertsOf(calm(0, 303), daily(100, 303, 1, '-cord'), daily(300, 303, 12, '-cord'))).toMatchObject([
      { from: timeOn(100), to: timeOn(299) },
      { from: timeOn(300), status: 'open' },
    ]);
  });
});

describe('the leading aspects', () => {
  test('one that rises to the top and stays is a ranking change', () => {
    expect(alertsOf(calm(0, 120), daily(0, 99, 1, '+whistle'), daily(100, 120, 6, '+whistle'))).toMatchObject(
      [
        {
          kind: 'ranking-change',
          aspect: 'whistle',
          position: { before: 5, after: 1 },
          from: timeOn(100),
          observed: 126,
        },
      ],
    );
  });

  test('more praise is no change if the order stays, or if it lasts only days', () => {
    // Three times the reviews are a change of volume.
    const onlyVolume = [{ signs: [{ test: 'volume' }] }];
    expect(alertsOf(calm(0, 120), daily(100, 120, 20, '+speed'))).toMatchObject(onlyVolume);
    expect(alertsOf(calm(0, 120), daily(100, 120, 1, '+whistle'))).toEqual([]);
    expect(alertsOf(calm(0, 120), daily(100, 102, 20, '+whistle'))).toMatchObject(onlyVolume);
  });

  test('much talk that moves no stars is no change', () => {
    const rated = (first, last, extra) =>
      ['speed', 'look', 'price'].flatMap((aspect) => [
        ...daily(first, last, 2, `+${aspect} ${extra}`, { rating: 5 }),
        ...daily(first, last, 1, `-${aspect} ${extra}`, { rating: 1 }),
      ]);
    expect(alertsOf(rated(0, 120, ''), rated(100, 120, '+box'))).toEqual([]);
  });
});

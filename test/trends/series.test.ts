import { describe, expect, test } from 'vitest';
import { Trend } from '../../src/messages/trend.ts';
import { finish } from '../../src/ranking/steps.ts';
import { trendsTouching } from '../../src/trends/series.ts';
import { dayOf } from '../../src/trends/timeline.ts';
import { rankingOf } from '../summaries/reviews.ts';
import { daily, review, timelineOf, trendsOf } from './streams.ts';

const startsOf = (times, period) =>
  trendsOf(timelineOf(times.map((createdAt) => review(0, '', { createdAt }))), period).map(
    ({ start }) => start,
  );
const impactOf = (reviews, id) =>
  trendsOf(timelineOf(reviews), 'week')[0].aspects.find((aspect) => aspect.id === id).impact;

describe('periods', () => {
  test('a week runs from Monday to Sunday in UTC, before 1970 too', () => {
    const times = [
      '1969-12-28T10:00:00Z',
      '2026-01-04T23:59:59Z',
      '2026-01-05T00:00:00Z',
      '2026-01-11T23:59:59Z',
    ];
    expect(startsOf(times, 'week')).toEqual([
      '1969-12-22T00:00:00Z',
      '2025-12-29T00:00:00Z',
      '2026-01-05T00:00:00Z',
    ]);
  });

  test('a month follows the calendar', () => {
    const times = [
      '2024-01-31T12:00:00Z',
      '2024-02-01T00:00:00Z',
      '2024-02-29T12:00:00Z',
      '2024-12-31T12:00:00Z',
    ];
    expect(startsOf(times, 'month')).toEqual([
      '2024-01-01T00:00:00Z',
      '2024-02-01T00:00:00Z',
      '2024-12-01T00:00:00Z',
    ]);
  });

  test('an edited review stays where it was written, and an undated one is nowhere', () => {
    const edited = review(0, '', { updatedAt: '2026-06-01T00:00:00Z' });
    const undated = review(0, '', { createdAt: undefined });
    expect(trendsOf(timelineOf([edited, undated]), 'day')).toMatchObject([
      { start: '2026-01-05T00:00:00Z', reviews: 1 },
    ]);
  });

  test('one review touches its day, week and month, and its deletion empties them', () => {
    const late = review(40, '-lid', { rating: 1 });
    const timeline = timelineOf([...daily(0, 6, 3, '+speed'), late]);
    timeline.remove(late);
    expect(finish(trendsTouching(timeline, [dayOf(late)]))).toMatchObject([
      { period: 'day', start: '2026-02-14T00:00:00Z', reviews: 0, meanRating: null, aspects: [] },
      { period: 'week', start: '2026-02-09T00:00:00Z', reviews: 0 },
      { period: 'month', start: '2026-02-01T00:00:00Z', reviews: 0 },
    ]);
  });
});

describe('figures', () => {
  test('counts are of reviews, by net opinion, without general mentions', () => {
    const [trend] = trendsOf(
      timelineOf([
        review(0, '-lid -lid +general', { rating: 1 }),
        review(1, '-lid +lid +speed', { rating: 4 }),
        review(2, '+lid'),
        review(3, ''),
      ]),
      'week',
    );
    expect(Trend.parse({ type: 'trend', productId: 'kettle', version: 1, ...trend })).toMatchObject({
      reviews: 4,
      meanRating: 2.5,
      aspects: [
        { id: 'lid', positive: 1, negative: 1, neutral: 1, complaintShare: 0.25 },
        { id: 'speed', positive: 1, negative: 0, neutral: 0, complaintShare: 0 },
      ],
    });
  });

  test('ratings on another scale are converted to the most used one', () => {
    const outOfTen = { rating: 10, ratingScale: { min: 0, max: 10 } };
    const [trend] = trendsOf(
      timelineOf([...daily(0, 0, 2, '', outOfTen), review(0, '', { rating: 2 })]),
      'day',
    );
    expect(trend).toMatchObject({ meanRating: 7.5, ratingScale: { min: 0, max: 10 } });
  });

  test('impact finds the planted stars, and none for an aspect that is only often named', () => {
    // A quarter complain of the lid and give 2 stars fewer: half a star off the mean.
    const reviews = ['-box', ''].flatMap((box) => [
      ...daily(0, 4, 50, `-lid ${box}`, { rating: 3 }),
      ...daily(0, 4, 150, box, { rating: 5 }),
    ]);
    expect(impactOf(reviews, 'lid')).toBeCloseTo(-0.5, 1);
    expect(impactOf(reviews, 'box')).toBeCloseTo(0, 1);
    for (const { id, impact } of rankingOf(reviews).aspects) expect(impactOf(reviews, id)).toBe(impact);
  });

  test('impact is shrunk where a period is thin, and is nothing without ratings', () => {
    // Taken at face value, these two reviews would give −2.
    const thin = impactOf([review(0, '-lid', { rating: 1 }), review(0, '', { rating: 5 })], 'lid');
    expect(thin).toBeLessThan(0);
    expect(thin).toBeGreaterThan(-0.5);
    expect(impactOf([review(0, '-lid')], 'lid')).toBe(0);
  });

  test('a trend keeps the 100 most mentioned aspects', () => {
    const rare = Array.from({ length: 300 }, (_, index) => review(0, `-part${index}`));
    const [{ aspects }] = trendsOf(timelineOf([...rare, ...daily(0, 0, 2, '+speed')]), 'day');
    expect(aspects).toHaveLength(100);
    expect(aspects[0].id).toBe('speed');
  });
});

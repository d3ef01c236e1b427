import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inOrder, parseDate } from '../../src/intake/values/date.ts';
import { parseRating } from '../../src/intake/values/rating.ts';

describe('a rating', () => {
  it.each([
    ['4', 4],
    [' 4,5 ', 4.5],
    ['４', 4],
    ['4.5e0', 4.5],
    ['1 star', 1],
    ['5 - Excellent', 5],
    ['Extremely likely - 10', 10],
    ['Not at all likely0', 0],
    ['Very good (4)', 4],
    ['Would never buy again - 1', 1],
    ['10 Extremely likely', 10],
    ['ui_bubble_rating bubble_40', 40],
    ['⭐️⭐️⭐️', 3],
    ['4.0 out of 5 stars', 4, 5],
    ['Rated 2 out of 5', 2, 5],
    ['4.5 of 5 bubbles', 4.5, 5],
    ['3,0 sur 5 étoiles', 3, 5],
    ['5つ星のうち4.0', 4, 5],
    ['8/10', 8, 10],
    ['4.0 out of 5.0', 4, 5],
    ['Scored 8.0\n8.0', 8],
    ['★★★½☆', 3.5, 5],
    ['80%', 80, 100],
    ['★★★★☆', 4, 5],
    ['FOUR', 4, 5],
    ['Very dissatisfied', 1, 5],
  ])('is read from %s', (cell, value, outOf = undefined) => {
    expect(parseRating(cell)).toEqual({ value, outOf });
  });

  it.each([
    'Verified',
    '3 people found this helpful',
    '2024-03-04',
    '3/4/2024',
    '$5',
    'about 4',
    'Size 8',
    'Good for 2 people',
    '#DIV/0!',
    'Infinity',
    '0x10',
    '4-May',
    true,
    {},
  ])('is not read from %s', (cell) => expect(parseRating(cell)).toBeUndefined());
});

describe('a date', () => {
  it.each([
    ['2021-03-03', '03-03T00:00:00'],
    ['2021-03-31T10:00:00.250+05:30', '03-31T04:30:00.250'],
    ['2021-03-03 10:58:03 UTC', '03-03T10:58:03'],
    ['2021-03-03 22:00:00 -0500', '03-04T03:00:00'],
    ['2021/03/03 9:05:00 PM GMT+1', '03-03T20:05:00'],
    ['Reviewed in India on 3 March 2021', '03-03T00:00:00'],
    ['Reviewed in the United States 🇺🇸 on February 5, 2021', '02-05T00:00:00'],
    ['Wed, 03 Mar 2021 12:30:00 GMT', '03-03T12:30:00'],
    ['Wed Mar 03 12:30:00 +0000 2021', '03-03T12:30:00'],
    ['on 03/25/21 12:05 AM (PST)', '03-25T08:05:00'],
    ['Sept. 3rd, 2021 at 12:15 a.m.', '09-03T00:15:00'],
    ['Mar 14, 2021 at 5pm', '03-14T17:00:00'],
    ['14 March 2021 17h05', '03-14T17:05:00'],
    ['14 Mar 21 5.30 pm', '03-14T17:30:00'],
    ['03/14/21 17:05 PM (UTC)', '03-14T17:05:00'],
    ['2021年3月14日 17時05分', '03-14T17:05:00'],
    ['20210314T170500Z', '03-14T17:05:00'],
    ['/Date(1615741500000)/', '03-14T17:05:00'],
    ['2021-03-03 25:00', '03-03T00:00:00'],
    ['2021-03-14 17.05.33', '03-14T00:00:00'],
    ['2021-03-14T17', '03-14T00:00:00'],
    ['14. März 2021, 17 Uhr', '03-14T00:00:00'],
    ['March 14th, 2021 1705 hrs', '03-14T00:00:00'],
    ['17.05 03/14/2021', '03-14T00:00:00'],
    ['Sun 14 Mar 2021 17:05:33:120', '03-14T17:05:33'],
    ['2021. 3. 14. 오후 5시 5분', '03-14T00:00:00'],
    ['3-Mar-21', '03-03T00:00:00'],
    ['mar. 3 août 2021', '08-03T00:00:00'],
    ['3 de marzo de 2021', '03-03T00:00:00'],
    ['2021年3月4日', '03-04T00:00:00'],
    ['March 2021', '03-01T00:00:00'],
    ['2021-4', '04-01T00:00:00'],
    ['20210304', '03-04T00:00:00'],
    [1614729600, '03-03T00:00:00'],
    ['1614729600123', '03-03T00:00:00.123'],
    [44258.5, '03-03T12:00:00'],
  ])('is read from %s', (cell, time) => {
    const date = parseDate(cell);
    expect(typeof date === 'object' ? inOrder(date, 'mdy') : date).toBe(Date.parse(`2021-${time}Z`));
  });

  it.each([
    '2 weeks ago',
    '0001-01-01T00:00:00Z',
    '2024-W10',
    'Q2 2024',
    '2021',
    '2021-02-30',
    '2021-13-01',
    '45/45/2021',
    'March 3',
    '10.11.12.13',
    '1.2.3.4',
    '01-02-03-04-05',
    '12:30',
    'A320',
    'v1.2',
    0,
    17,
  ])('is not read from %s', (cell) => expect(parseDate(cell)).toBeUndefined());

  it('comes back from every usual spelling', () => {
    const days = fc.integer({ min: 7400, max: 30_000 }).map((day) => new Date(day * 86_400_000));
    const locale = fc.constantFrom('en-US', 'en-GB', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'ja', 'ru');
    fc.assert(
      fc.property(days, locale, fc.constantFrom('medium', 'long', 'full'), (day, language, dateStyle) => {
        const date = parseDate(day.toLocaleDateString(language, { dateStyle, timeZone: 'UTC' }));
        expect(typeof date === 'object' ? inOrder(date, 'dmy') : date).toBe(day.getTime());
      }),
      { numRuns: 500 },
    );
  });
});

it('any cell gives a finite rating, a time that can be written, or nothing', () => {
  const unit = fc.constantFrom(...'0123456789/.,-:+ %eTZ★', '2021', '99', 'may', 'pm', 'out of', '\ud800');
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit, maxLength: 25 }), fc.string({ unit: 'binary' }), fc.jsonValue()),
      (cell) => {
        expect(Number.isFinite(parseRating(cell)?.value ?? 0)).toBe(true);
        const date = parseDate(cell);
        const time = typeof date === 'object' ? inOrder(date, 'dmy') : date;
        expect(new Date(time ?? 0).toISOString()).toMatch(/^\d{4}-/);
      },
    ),
    { numRuns: 10_000 },
  );
});

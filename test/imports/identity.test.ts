import { describe, expect, it } from 'vitest';
import { productOfFile } from '../../src/intake/file-name.ts';
import { read } from '../intake/read.ts';
import { countsOf, DOORS, exportOf, range, review } from './doors.ts';

const byNumber = (n) => n;
const byRow = (_n, index) => index + 1;
const titled = (code, title, numbers) =>
  numbers.map((n) => `${code},${title},R${n}x,${review(n).text},${review(n).stars}`).join('\n');
const catalogue = (...parts) => ['asin,product_title,review_id,review,stars', ...parts].join('\n');
const scored = (ratings, from) =>
  ['review,score', ...ratings.map((rating, index) => `${review(from + index).text},${rating}`)].join('\n');

/** Each has the files, in order, and the reviews of each product that then count. */
const CASES = {
  'two shops that number different reviews alike': [
    [exportOf(range(1, 40), (n) => 1000 + n), exportOf(range(41, 80), (n) => 960 + n)],
    { k: 80 },
  ],
  'exports that overlap, under true ids': [
    [exportOf(range(1, 60), byNumber), exportOf(range(31, 90), byNumber)],
    { k: 90 },
  ],
  'exports that overlap, each numbered from 1': [
    [exportOf(range(1, 60), byRow, 'text,rating,date'), exportOf(range(31, 90), byRow, 'text,rating,date')],
    { k: 90 },
  ],
  'numbered rows, less one near the end': [
    [exportOf(range(1, 20), byRow), exportOf([...range(1, 17), 19, 20, 21], byRow)],
    { k: 21 },
  ],
  'an export with one text edited': [
    [
      exportOf(range(1, 20), byNumber),
      exportOf(range(1, 20), byNumber).replace(review(7).text, 'All is well now.'),
    ],
    { k: 20 },
  ],
  'an export of one edited review, whose date tells it': [
    [
      exportOf(range(1, 20), (n) => `R${n}`),
      `review_id,review,stars,date\nR7,All is well now.,5,${review(7).date}`,
    ],
    { k: 20 },
  ],
  'the same reviews with ids and without': [
    [exportOf(range(1, 20)), exportOf(range(11, 30), (n) => `R${n}`), exportOf(range(21, 40))],
    { k: 40 },
  ],
  'short reviews that are alike, under true ids': [
    ['review_id,review,stars\nA1,Good,5\nA2,Good,5', 'review_id,review,stars\nA3,Good,5\nA4,Good,5'],
    { k: 4 },
  ],
  'a file after an editor changed its quotes, spaces and Unicode form': [
    [
      'review,stars\n"It\'s a ""fine"" café kettle.",4\nPours  well,5',
      'review,stars\nIt’s a “fine” cafe\u0301 kettle.,4\nPours\u00a0well ,5',
    ],
    { k: 2 },
  ],
  'twins, sent again with one more': [
    [`review,stars${'\nGood,5'.repeat(9)}`, `review,stars${'\nGood,5'.repeat(10)}`],
    { k: 10 },
  ],
  "a scraper's repeats, by date or by author": [
    [
      exportOf([1, 2, 1, 2, 3]),
      `author,review,stars\nAnn,${review(8).text},4\nBen,${review(8).text},4\nAnn,${review(8).text},4`,
    ],
    { k: 5 },
  ],
  'a product whose title changes': [
    [catalogue(titled('B01', 'Kettle', [1, 2])), catalogue(titled('B01', 'Kettle 1.7 L', [1, 2, 3]))],
    { Kettle: 3 },
  ],
  'two codes under one generic name, then one of them alone': [
    [
      catalogue(titled('B02', 'Kettle', [1]), titled('B01', 'Kettle', [2, 3])),
      catalogue(titled('B02', 'Kettle', [4])),
    ],
    { 'Kettle (B01)': 2, 'Kettle (B02)': 2 },
  ],
  'a second code under a held generic name': [
    [catalogue(titled('B01', 'Kettle', [1])), catalogue(titled('B02', 'Kettle', [2]))],
    { Kettle: 1, 'Kettle (B02)': 1 },
  ],
  'sizes of one product, under a specific title': [
    [
      catalogue(
        titled('S', 'Brio Glass Kettle with Filter', [1]),
        titled('L', 'Brio Glass Kettle with Filter', [2]),
      ),
    ],
    { 'Brio Glass Kettle with Filter': 2 },
  ],
  "a code that is the shop's": [
    [catalogue(titled('7', 'Kettle', [1]), titled('7', 'Toaster', [2]))],
    { Kettle: 1, Toaster: 1 },
  ],
  'a name in two letter cases': [
    ['product,review\nkettle,Fine\nKettle,Good', 'product,review\nKETTLE,Loud'],
    { Kettle: 3 },
  ],
};

describe.each(Object.keys(DOORS))('through %s', (name) => {
  it.each(Object.entries(CASES))('%s', async (_case, [files, expected]) => {
    const door = await DOORS[name]();
    // Sending any of them again adds nothing.
    for (const content of [...files, ...files]) await door.send('k.csv', content);
    await door.holds((products) => expect(countsOf(products)).toEqual(expected));
  });

  it('an edit in an export replaces the words', async () => {
    const door = await DOORS[name]();
    for (const content of CASES['an export with one text edited'][0]) await door.send('k.csv', content);
    await door.holds(({ k }) => expect(k.find(({ id }) => id === '7').text).toBe('All is well now.'));
  });

  it("a month's files are of one product, and two models' files of two", async () => {
    const door = await DOORS[name]();
    const names = ['reviews-2026-01.csv', 'reviews-2026-02.csv', 'iphone-14.csv', 'iphone-15.csv'];
    for (const [index, file] of names.entries()) await door.send(file, exportOf([index + 1]));
    await door.holds((all) => expect(countsOf(all)).toEqual({ reviews: 2, 'iphone-14': 1, 'iphone-15': 1 }));
  });

  it('a few low ratings are on the scale that their product is held on', async () => {
    const door = await DOORS[name]();
    await door.send('k.csv', scored([9, 8, 10, 0, 7], 1));
    await door.send('k.csv', scored([2, 0, 4], 10));
    await expect(door.send('k.csv', scored([5, 4, 5], 20))).rejects.toThrow(
      /scale is unclear.*held on 0 to 10/,
    );
    await door.holds(({ k }) => {
      expect(k.map(({ rating }) => rating).sort((a, b) => a - b)).toEqual([0, 0, 2, 4, 7, 8, 9, 10]);
      expect(k.map(({ ratingScale }) => ratingScale)).toEqual(k.map(() => ({ min: 0, max: 10 })));
    });
  });

  it('many ratings that stop at 5 are stars, whatever their product is held on', async () => {
    const door = await DOORS[name]();
    await door.send('k.csv', scored([9, 8, 10], 100));
    await door.send('k.csv', exportOf(range(1, 30)));
    await door.holds(({ k }) =>
      expect(k.filter(({ ratingScale }) => ratingScale.max === 5)).toHaveLength(30),
    );
  });

  it("a review that came with its store's name counts once with that store's export", async () => {
    const door = await DOORS[name]();
    const pulled = range(1, 5).map((n) => ({
      productId: 'k',
      id: `R${n}`,
      source: 'app-store',
      text: review(n).text,
    }));
    await door.send('pulled.jsonl', pulled.map((each) => JSON.stringify(each)).join('\n'));
    await door.send(
      'k.csv',
      exportOf(range(3, 8), (n) => `R${n}`),
    );
    await door.holds(({ k }) => expect([k.length, k.filter(({ source }) => source).length]).toEqual([8, 5]));
  });

  it('a deleted review stays deleted, however a later file numbers it', async () => {
    const door = await DOORS[name]();
    await door.send('k.csv', exportOf(range(1, 10), byRow));
    await door.send('gone.jsonl', '{"productId":"k","id":"6","deleted":true}');
    await door.send('k.csv', exportOf(range(4, 12), byRow));
    await door.send('k.csv', exportOf(range(1, 12)));
    await door.holds(({ k }) => {
      expect(k).toHaveLength(11);
      expect(k.map(({ text }) => text)).not.toContain(review(6).text);
    });
  });
});

it.each([
  ['exports/kettle-2026-01.csv', 'kettle'],
  ['kettle_2026-01-15T10-30-00.csv.gz', 'kettle'],
  ['kettle 15.01.2026.xlsx', 'kettle'],
  ['kettle_20260115.csv', 'kettle'],
  ['kettle_202601.csv', 'kettle'],
  ['Kettle January 2026.csv', 'Kettle'],
  ['kettle-2026-mar (2).csv', 'kettle'],
  ['kettle - Copy.csv', 'kettle'],
  ['2026-01.csv', 'reviews'],
  ['iphone-15.csv', 'iphone-15'],
  ['iphone-12-2026-01.csv', 'iphone-12'],
  ['fifa-2024.csv', 'fifa-2024'],
  ['golf-gti-2024.csv', 'golf-gti-2024'],
  ['hotel-218492.csv', 'hotel-218492'],
  ['photocopy.csv', 'photocopy'],
])('%s is a file of %s', (name, product) => {
  expect(productOfFile(name)).toBe(product);
});

it("a derived id owes nothing to the product's title, the file's name or the votes", async () => {
  const idsOf = async (title, votes, name) =>
    (await read(`product,review,stars,helpful\n${title},Pours well,5,${votes}`, {}, { name })).reviews[0].id;
  expect(await idsOf('Kettle', 1, 'a.csv')).toBe(await idsOf('Kettle 1.7 L', 9, 'b.csv'));
});

import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readReviews } from '../../src/intake/read-reviews.ts';
import { accept } from '../../src/messages/incoming.ts';
import { csv, jsonLines, read, times } from './read.ts';

const rated = (ratings, name = 'score') =>
  csv([['review', name], ...ratings.map((rating, index) => [`Note ${index}`, rating])]);
const dated = (dates) => csv([['review', 'date'], ...dates.map((date, index) => [`Note ${index}`, date])]);
const stars = (count) => times(count, (index) => 1 + (index % 5));
const ids = ({ reviews }) => reviews.map(({ id }) => id);

describe('the scale', () => {
  it.each([
    [[3, 4.5, 5], 1, 5],
    [[2, 9], 1, 10],
    [[0, 7, 10, 3], 0, 10],
    [[0.5, 3, 5], 0, 5],
    [[0, 1, 1], 0, 1],
    [[0.2, 0.95], 0, 1],
    [[-0.4, 0, 0.8], -1, 1],
    [[10, 50, 40], 10, 50],
    [[87, 92, 60], 0, 100],
    [['3/10', '4/10'], 1, 10],
  ])('of %j is %i to %i', async (ratings, min, max) => {
    expect((await read(rated(ratings))).reviews.map(({ ratingScale }) => ratingScale)).toEqual(
      ratings.map(() => ({ min, max })),
    );
  });

  it('may come from the name of the column, or from --scale', async () => {
    expect((await read(rated([3, 4], 'Score (0-10)'))).reviews[0].ratingScale).toEqual({ min: 0, max: 10 });
    expect((await read(rated([3, 4]), { scale: '1-7' })).reviews[0].ratingScale).toEqual({ min: 1, max: 7 });
  });

  it('is not widened by a stray rating', async () => {
    const { reviews, rejected } = await read(rated([...stars(10), 7]));
    expect(reviews[0].ratingScale).toEqual({ min: 1, max: 5 });
    expect(rejected).toEqual([{ line: 12, cause: expect.stringMatching(/7 is outside.*--scale/) }]);
  });

  it('takes 0 among stars for no rating, and says so', async () => {
    const { reviews, notes } = await read(rated([0, 4, 5]));
    expect(reviews.map(({ rating }) => rating)).toEqual([undefined, 4, 5]);
    expect(notes).toContain('0 as not rated');
  });

  it.each([
    [times(140, (index) => 1 + (index % 7))],
    [times(50, (index) => index % 5)],
    [[...stars(200), ...times(20, () => 10)]],
  ])('is asked for where it is unclear', async (ratings) => {
    await expect(read(rated(ratings))).rejects.toThrow(/scale is unclear.*--scale/);
  });
});

describe('the order of dates', () => {
  it('is asked for where no date shows it, or dates show both', async () => {
    await expect(read(dated(['03/04/2021']))).rejects.toThrow(/"03\/04\/2021" on line 2.*--date-order/);
    await expect(read(dated(['13/04/2021', '04/13/2021']))).rejects.toThrow(/both orders.*--date-order/);
    expect((await read(dated(['03/04/2021']), { dateOrder: 'mdy' })).reviews[0].createdAt).toBe(
      '2021-03-04T00:00:00Z',
    );
  });

  it('is day first with dots', async () => {
    expect((await read(dated(['03.04.2021']))).reviews[0].createdAt).toBe('2021-04-03T00:00:00Z');
  });
});

it('evidence at the end of a file too large to hold decides its first row', async () => {
  const early = stars(45_000).map((rating, index) => [
    `Note ${index} ${'.'.repeat(200)}`,
    rating,
    '03/04/2021',
  ]);
  const late = times(10, (index) => ['Late', 6 + (index % 5), '04/25/2021']);
  const { reviews } = await read(csv([['review', 'score', 'date'], ...early, ...late]));
  expect(reviews.map(({ text }) => text)).toEqual([...early, ...late].map(([text]) => text));
  expect(reviews[0]).toMatchObject({ ratingScale: { min: 1, max: 10 }, createdAt: '2021-03-04T00:00:00Z' });
});

it('an export keeps a review whose rating or date cannot be read, and says so', async () => {
  const { reviews, notes } = await read(
    'review,stars,date\nFine,4,2021-03-04\nOdd,Verified,2021-03-05\nLate,2,soon',
  );
  expect(reviews.map(({ rating, createdAt }) => [rating, createdAt?.slice(8, 10)])).toEqual([
    [4, '04'],
    [undefined, '05'],
    [2, undefined],
  ]);
  expect(notes).toMatch(/line 3: stars: "Verified" is not a rating.*\n.*line 4: date: "soon"/);
});

describe('ids', () => {
  it('keep identical rows apart, and are the same on a second reading', async () => {
    const file = 'text,rating\nLove it!,5\nLove it!,5\nLove it!,5';
    const first = ids(await read(file));
    expect(new Set(first).size).toBe(3);
    expect(ids(await read(file))).toEqual(first);
  });

  it('do not let different reviews share one, however late it happens', async () => {
    const rows = [
      ...times(3000, (index) => [`r${index}`, `Note ${index}`]),
      ['r1', 'Another'],
      ['r2', 'Note 2'],
    ];
    const result = await read(csv([['review_id', 'body'], ...rows]));
    expect(ids(result).slice(-2)).toEqual(['r2999', expect.stringMatching(/^r1~/)]);
    expect(result.notes).toMatch(/count once: 1.*\n.*get their own: 1/);
  });

  it('may be any word', async () => {
    expect(await read('productId,id,text\n__proto__,constructor,Fine')).toMatchObject({
      reviews: [{ productId: '__proto__', id: 'constructor' }],
    });
  });
});

describe('rows in aspectrank’s own shape', () => {
  it('mean what they would over HTTP', async () => {
    const message = fc.record(
      {
        type: fc.constantFrom('review', 'review', 'opinions'),
        productId: fc.constantFrom('kettle', ' toaster', 7, ''),
        id: fc.constantFrom('a', 'b', 3),
        productName: fc.constant('Brio Kettle'),
        text: fc.constantFrom(' Fine. ', 'NA', '', null, 5),
        title: fc.constant('Title'),
        rating: fc.constantFrom(0, 1, 4.5, 'high', null),
        ratingScale: fc.constantFrom({ min: 0, max: 10 }, { min: 1 }, null),
        createdAt: fc.constantFrom('2026-05-04', '2026-05-31T10:00:00+02:00', 'soon'),
        updatedAt: fc.constant('2026-06-01T00:00:00.120Z'),
        deleted: fc.boolean(),
        subRatings: fc.constant({ overall: 2 }),
      },
      { requiredKeys: ['productId', 'id'] },
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.oneof(message, message, fc.constant({ type: 'product-deletion', productId: 'kettle' })), {
          minLength: 1,
        }),
        async (messages) => {
          const { reviews } = await read(jsonLines(messages));
          expect(reviews).toEqual(messages.flatMap((each) => accept(each).submission ?? []));
        },
      ),
      { numRuns: 500 },
    );
  });

  it('edit, delete and carry their scale in CSV too', async () => {
    const { reviews, rejected, notes } = await read(
      'productId,id,text,rating,ratingScale.min,ratingScale.max,deleted\np,a,Old,8,0,10,\np,a,New,3,,,false\np,a,,,,,TRUE\np,b,Stray,7,,,\n,c,Whose?,3,,,',
    );
    expect(reviews).toMatchObject([
      { id: 'a', ratingScale: { min: 0, max: 10 } },
      { id: 'a', text: 'New', ratingScale: { min: 1, max: 5 } },
      { id: 'a', deleted: true },
    ]);
    expect(rejected.map(({ line }) => line)).toEqual([5, 6]);
    expect(notes).toContain('repeats an id edits that review');
  });

  it('flow from a live stream without waiting for its end', async () => {
    const bytes = new PassThrough();
    const batches = readReviews({ name: 'stdin', bytes, live: true })[Symbol.asyncIterator]();
    for (const text of ['First', 'Second']) {
      bytes.write(jsonLines([{ productId: 'p', rating: 4, text }]));
      expect((await batches.next()).value.submissions).toMatchObject([
        { text, ratingScale: { min: 1, max: 5 } },
      ]);
    }
    await batches.return();
  });
});

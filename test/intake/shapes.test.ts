import { describe, expect, it } from 'vitest';
import { expectReadAs, REVIEWS } from './invented.ts';
import { csv, jsonLines, read, times } from './read.ts';
import { sheetOf, workbook } from './workbook.ts';

const WRAPPED = [
  [
    'Elasticsearch',
    {
      hits: {
        max_score: 1,
        hits: REVIEWS.map((r) => ({
          _id: r.id,
          _score: 1,
          _source: { product: r.product, stars: r.stars, body: r.text },
        })),
      },
    },
    'id text rating:stars productId:product',
  ],
  [
    'Firestore',
    {
      documents: REVIEWS.map((r) => ({
        fields: { rating: { integerValue: `${r.stars}` }, text: { stringValue: r.text } },
        createTime: r.iso,
      })),
    },
    'text rating:stars date',
  ],
  [
    'a service whose names are all unknown',
    {
      result: { items: REVIEWS.map((r) => ({ top: { inner: { textShown: r.text, publishedAt: r.iso } } })) },
    },
    'text date',
  ],
  [
    'a list with a programmer’s name',
    { satisfaction_ratings: REVIEWS.map((r) => ({ score: r.stars, comment: r.text })) },
    'text rating:stars',
  ],
  [
    'products keyed by their codes',
    Object.fromEntries(
      ['B01', 'B02'].map((code) => [
        code,
        { reviews: REVIEWS.filter((r) => r.code === code).map((r) => ({ text: r.text, rating: r.stars })) },
      ]),
    ),
    'text rating:stars productId:code',
  ],
  ['pages keyed by their numbers', { page1: { reviews: REVIEWS.map((r) => ({ text: r.text })) } }, 'text'],
  [
    'Google Sheets',
    { range: 'A1:B13', values: [['rating', 'text'], ...REVIEWS.map((r) => [`${r.stars}`, r.text])] },
    'text rating:stars',
  ],
];

describe.each([0, 2])('a wrapped list, indented by %i', (indent) => {
  it.each(WRAPPED)('is read whole: %s', (_, document, wanted) =>
    expectReadAs(JSON.stringify(document, null, indent), wanted),
  );

  it.each([
    ['a field', (reviews) => ({ reviews, sku: 'B01' }), ['B01']],
    ['an object', (reviews) => ({ data: { reviews }, product: { name: 'Brio Kettle' } }), ['Brio Kettle']],
    [
      'each of two wrappers',
      (reviews) => ({ a: { reviews, sku: 'B01' }, b: { reviews, sku: 'B02' } }),
      ['B01', 'B02'],
    ],
  ])('has the product that follows it in %s', async (_, wrap, products) => {
    const listed = times(1500, (at) => ({ text: `The lid broke on day ${at}.`, rating: 1 + (at % 5) }));
    const { reviews } = await read(JSON.stringify(wrap(listed), null, indent));
    expect(reviews.map(({ productId }) => productId)).toEqual(products.flatMap((id) => listed.map(() => id)));
  });

  it('that is not recognised is never read as one review', async () => {
    const document = { pages: REVIEWS.map((r) => ({ part: { body_shown: r.text } })) };
    await expect(read(JSON.stringify(document, null, indent))).rejects.toThrow(/"pages" holds several texts/);
  });
});

it('says so where each record has more texts than the one that is read', async () => {
  const records = REVIEWS.map((r) => ({
    stars: r.stars,
    parts: [{ body_shown: r.text }, { body_shown: r.pros }],
  }));
  expect((await read(jsonLines(records))).notes).toMatch(/only the first text in each record's list "parts"/);
});

it('a survey with a column for each choice has one rating', () => {
  const choices = ['Very dissatisfied', 'Dissatisfied', 'Neutral', 'Satisfied', 'Very satisfied'];
  const rows = REVIEWS.map((r) => [
    r.id,
    ...choices.map((label, at) => (at + 1 === r.stars ? label : '')),
    r.text,
  ]);
  const header = ['Respondent ID', 'How satisfied are you?', '', '', '', '', 'Any comments?'];
  return expectReadAs(
    csv([header, ['', ...choices, 'Open-Ended Response'], ...rows]),
    'id text rating:stars',
  );
});

it('answers that were picked from a list are read, though they repeat', async () => {
  const rows = REVIEWS.map((r) => [r.pros, REVIEWS[r.index % 2].cons]);
  const { reviews } = await read(
    csv([['What do you like best about it?', 'What do you dislike about it?'], ...rows]),
  );
  expect(reviews.map(({ pros, cons }) => [pros, cons])).toEqual(rows);
});

it('a row of averages is no review, but the verdict "Average" is', async () => {
  const { reviews, rejected } = await read(
    csv([
      ['review', 'stars'],
      ['Average', 3],
      ['Fine', 4],
      ['Average', 3.5],
    ]),
  );
  expect(reviews.map(({ text }) => text)).toEqual(['Average', 'Fine']);
  expect(rejected).toEqual([{ line: 4, cause: 'a row of totals is not a review' }]);
});

describe('a product that is named once for its rows', () => {
  const rows = [
    ['product', 'stars', 'review'],
    ...REVIEWS.map((r) => [r.index % 6 ? '' : r.product, r.stars, r.text]),
  ];
  const merged = (cells, ...ranges) => {
    const merges = ranges.map((ref) => `<mergeCell ref="${ref}"/>`).join('');
    const sheet = `<worksheet><sheetData>${sheetOf(cells)}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`;
    return workbook({ Reviews: '' }, { 'xl/worksheets/s0.xml': sheet });
  };

  it('holds for all the rows that its cell is merged over', () =>
    expectReadAs(merged(rows, 'A2:A7', 'A8:A13'), 'text rating:stars productId:product'));

  it('does not repeat a review whose own cells are merged', async () => {
    const cells = [
      ['product', 'stars', 'review', 'tag'],
      ['Brio', 4, 'A fine lid', 'a'],
      ['', '', '', 'b'],
    ];
    expect((await read(merged(cells, 'A2:A3', 'B2:B3', 'C2:C3'))).reviews).toHaveLength(1);
  });

  it('is not guessed at without a merge, and the note says why', async () => {
    expect((await read(csv(rows))).notes).toMatch(/"product" is empty in most rows/);
  });
});

describe('a review that holds a list of its own', () => {
  const records = REVIEWS.map((r) => ({
    stars: r.stars,
    comment: r.text,
    answers: [{ text: r.pros, rating: 2 }],
  }));

  it('is one review, in each form of JSON', async () => {
    await expectReadAs(jsonLines(records), 'text rating:stars');
    await expectReadAs(JSON.stringify(records, null, 2), 'text rating:stars');
    expect((await read(JSON.stringify(records[0], null, 2))).reviews).toMatchObject([
      { text: REVIEWS[0].text },
    ]);
  });

  it('is not confused with a product that has a description and a rating', async () => {
    const comments = REVIEWS.map((r) => ({ text: r.text, rating: r.stars }));
    await expectReadAs(
      JSON.stringify({ description: 'A kettle of steel', rating: 4, comments }),
      'text rating:stars',
    );
  });
});

describe('the header', () => {
  const header = ['Product', 'Rating', 'Title', 'Review'];
  const rows = REVIEWS.map((r) => [r.product, r.stars, r.title, r.text]);

  it.each([[[['Field1', 'Field2']]], [[]]])('is never a review that says "Good", below %j', async (top) => {
    const data = REVIEWS.map((r) => [`${r.stars}.0 out of 5 stars`, r.index === 3 ? 'Good' : r.text]);
    expect((await read(csv([...top, ...data]))).reviews.map(({ text }) => text)).toEqual(
      data.map(([, text]) => text),
    );
  });

  it('is never a one-word review far down a list of texts', async () => {
    const texts = times(12, (index) =>
      index === 8 ? 'Experience' : `The lid broke after ${index + 2} days`,
    );
    expect((await read(texts.join('\n'))).reviews.map(({ text }) => text)).toEqual(texts);
  });

  it('may take two rows, of which the lower names the overall rating', () => {
    const top = [
      ['Rating', '', '', 'Review'],
      ['Value', 'Quality', 'Overall', ''],
    ];
    return expectReadAs(csv([...top, ...REVIEWS.map((r) => [3, 2, r.stars, r.text])]), 'text rating:stars');
  });

  it('may come again in other words, but not in another order', async () => {
    const pasted = (second) => csv([header, ...rows.slice(0, 6), second, ...rows.slice(6)]);
    await expectReadAs(
      pasted(['item', 'stars', 'headline', 'text']),
      'text title rating:stars productId:product',
    );
    await expect(read(pasted(['Product', 'Rating', 'Review', 'Title']))).rejects.toThrow(
      'line 8 is a header',
    );
  });

  it('that was sorted among the reviews loses none of them silently', async () => {
    const { reviews, rejected } = await read(csv([...rows.slice(0, 2), header, ...rows.slice(2)]));
    expect(reviews).toHaveLength(10);
    expect(rejected).toEqual([1, 2].map((line) => ({ line, cause: 'it stands above the header' })));
  });

  it('that runs down the first column is refused', async () => {
    const turned = header.map((name, place) => [name, ...rows.map((cells) => cells[place])]);
    await expect(read(csv(turned))).rejects.toThrow('down the first column');
  });
});

it("a product's average, repeated on its rows, is not the rating, but sorted fractions are", async () => {
  const file = (ratingAt) =>
    csv([['star_rating', 'review'], ...times(60, (index) => [ratingAt(index), `Note ${index}`])]);
  const averages = await read(file((index) => [4.3, 3.9, 4.6][Math.floor(index / 20)]));
  expect(averages.reviews.filter(({ rating }) => rating)).toEqual([]);
  expect(averages.notes).toContain("holds a product's average");
  expect((await read(file((index) => [3.9, 4.3, 4.6][Math.floor(index / 20)]))).reviews[0].rating).toBe(3.9);
});

it('a doubled quote after a comma stays one quote where separators are followed by spaces', async () => {
  const { reviews } = await read('stars, review\n2,"Slow, ""smart"" lid"\n4, Fine\n');
  expect(reviews.map(({ text }) => text)).toEqual(['Slow, "smart" lid', 'Fine']);
});

it('tens of thousands of products keyed by their codes are read within the time of a test', async () => {
  const product = { reviews: [{ text: 'The lid broke in a week', rating: 2 }] };
  const document = Object.fromEntries(times(30_000, (index) => [`B${index}`, product]));
  expect((await read(JSON.stringify(document, null, 1))).reviews).toHaveLength(30_000);
});

it("a product's average is not the rating where products' rows are mixed", async () => {
  const rows = times(40, (index) => [
    `Kettle ${index % 2}`,
    [4.3, 3.9][index % 2],
    1 + (index % 5),
    `Note ${index}`,
  ]);
  const { reviews } = await read(csv([['product', 'star_rating', 'student_star', 'comments'], ...rows]));
  expect(reviews.map(({ rating }) => rating)).toEqual(rows.map(([, , stars]) => stars));
});

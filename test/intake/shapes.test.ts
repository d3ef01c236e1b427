import { describe, expect, it } from 'vitest';
import { expectReadAs, REVIEWS } from './invented.ts';
import { csv, jsonLines, read } from './read.ts';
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
    'Google Sheets',
    { range: 'A1:B13', values: [['rating', 'text'], ...REVIEWS.map((r) => [`${r.stars}`, r.text])] },
    'text rating:stars',
  ],
];

describe.each([0, 2])('a wrapped list, indented by %i', (indent) => {
  it.each(WRAPPED)('is read whole: %s', (_, document, wanted) =>
    expectReadAs(JSON.stringify(document, null, indent), wanted),
  );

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

/** Invented exports that release 0.1.0 read otherwise. It imported each, and was then told to delete some reviews. */
import { jsonLines } from '../intake/read.ts';
import { workbook } from '../intake/workbook.ts';

/** Every review that 0.1.0 stored with these words, or this rating and no words, was deleted. */
export const DELETED = { text: 'The strap smells of pangolin.', rating: 2 };
const REVIEWS = [
  DELETED,
  { text: 'The buckle is firm and neat.', rating: 5 },
  { text: 'The zip caught on the first day.', rating: 1 },
  { text: 'The lining feels very soft.', rating: 4 },
];

const table = (header, cellsOf) => [header, ...REVIEWS.map(cellsOf)].join('\n');
const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
const places = (query, withIds) =>
  JSON.stringify(
    [0, 1].map((n) => ({
      query,
      name: `${query} ${['Larch', 'Rowan'][n]}`,
      rating: 4.2 + n / 2,
      reviews: 40,
      ...(withIds && { reviews_id: `70070070${n}` }),
      reviews_data: REVIEWS.slice(2 * n, 2 * n + 2).map(({ text, rating }) => ({
        review_text: text,
        review_rating: rating,
      })),
    })),
  );

/** `lost` counts the rows that 0.1.0 did not store. */
export const EXPORTS: { name: string; content: string | Buffer; lost?: number }[] = [
  {
    name: 'sent.csv',
    content: table(
      'sent_date,response_date,rating,comment',
      ({ text, rating }, n) => `2025-02-0${n + 1},2025-02-1${n},${rating},${text}`,
    ),
  },
  {
    name: 'clock.csv',
    content: table(
      'date,stars,review',
      ({ text, rating }, n) => `2025-02-0${n + 1} at 17h05,${rating},${text}`,
    ),
  },
  {
    name: 'order.csv',
    content: table(
      'date,stars,review',
      ({ text, rating }, n) => `${n < 3 ? `03.0${n + 4}.2025` : '03.25.2025 17h05'},${rating},${text}`,
    ),
  },
  {
    name: 'hour.csv',
    content: table(
      'date,stars,review',
      ({ text, rating }, n) => `5pm March 1${n + 3} 2025,${rating},${text}`,
    ),
  },
  {
    name: 'labelled.csv',
    content: table('rating,review', ({ text, rating }) => `Very likely - ${rating},${text}`),
  },
  {
    name: 'mac.xlsx',
    content: workbook(
      {
        Sheet1: [
          ['review', 'stars', 'date'].map(cell).join(''),
          ...REVIEWS.map(
            ({ text, rating }, n) => `${cell(text)}${cell(rating)}<c s="1"><v>${44000 + n}</v></c>`,
          ),
        ]
          .map((cells) => `<row>${cells}</row>`)
          .join(''),
      },
      {
        'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
      },
      '<workbookPr date1904="1"/><extLst><x15:workbookPr chartTrackingRefBase="1"/></extLst>',
    ),
  },
  {
    name: 'answered.jsonl',
    content: jsonLines(
      REVIEWS.map(({ text, rating }, n) => ({
        rating,
        review: text,
        comments: [{ text: 'Thank you for telling us.', date: `2025-03-0${n + 1}` }],
      })),
    ),
  },
  {
    name: 'paragraphs.jsonl',
    content: jsonLines(
      REVIEWS.map(({ text, rating }, n) => ({ body: n % 2 ? text : [text], stars: rating })).toReversed(),
    ),
  },
  { name: 'shops.json', content: places('shops', true), lost: 2 },
  { name: 'stalls.json', content: places('stalls', false), lost: 2 },
];

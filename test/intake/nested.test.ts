import { describe, expect, it } from 'vitest';
import { expectReadAs, lines, REVIEWS, table } from './invented.ts';
import { csv, read } from './read.ts';

const wrapped = (key, make) => JSON.stringify({ total: 12, [key]: REVIEWS.map(make) }, null, 1);
const inPython = (value) =>
  JSON.stringify(value, (_, each) => (typeof each === 'string' ? each.replaceAll('"', '§') : each))
    .replaceAll('"', "'")
    .replaceAll('§', '"')
    .replace(/:true/g, ': True')
    .replace(/:null/g, ': None');

/** Name, content, and what must come out. The shapes are from memory. */
const SHAPES = [
  [
    'Typeform, whose questions have only codes, and whose skipped answers are absent',
    wrapped('items', (r) => ({
      submitted_at: r.iso,
      answers: [
        ...(r.index % 2
          ? [{ field: { type: 'email', ref: '01HA' }, type: 'email', email: 'a@example.com' }]
          : []),
        { field: { type: 'opinion_scale', ref: '01HB' }, type: 'number', number: r.ten },
        { field: { type: 'long_text', ref: '01HC' }, type: 'text', text: r.text },
      ],
    })),
    'text rating:ten date',
  ],
  [
    'Jotform, whose answers are keyed by number',
    wrapped('content', (r) => ({
      id: r.id,
      created_at: r.day,
      answers: {
        1: { name: 'heading', text: 'Tell us about your visit', type: 'control_head' },
        3: { name: 'q3', text: 'How would you rate us?', type: 'control_rating', answer: `${r.stars}` },
        4: { name: 'q4', text: 'Comments', type: 'control_textarea', answer: r.text },
      },
    })),
    'id text rating:stars date',
  ],
  [
    'Tally’s webhooks',
    lines((r) => ({
      eventType: 'FORM_RESPONSE',
      data: {
        responseId: r.id,
        createdAt: r.iso,
        fields: [
          { key: 'question_1', label: 'Rating', type: 'RATING', value: r.stars },
          { key: 'question_2', label: 'What did you like?', type: 'TEXTAREA', value: r.pros },
        ],
      },
    })),
    'id pros rating:stars date',
  ],
  [
    'Google Forms’ API, which gives no question’s words',
    wrapped('responses', (r) => ({
      responseId: r.id,
      createTime: r.iso,
      answers: {
        '1a2b3c4d': { questionId: '1a2b3c4d', textAnswers: { answers: [{ value: `${r.stars}` }] } },
        '5e6f7a8b': { questionId: '5e6f7a8b', textAnswers: { answers: [{ value: r.text }] } },
      },
    })),
    'id text rating:stars date',
  ],
  [
    'pairs of a question and an answer',
    lines((r) => ({
      score: r.ten,
      responses: [
        { question: 'What do you like most?', answer: r.pros },
        { question: 'What should we improve?', answer: r.cons },
      ][r.index % 2 ? 'toReversed' : 'slice'](),
    })),
    'pros cons rating:ten',
  ],
  [
    'Scrapy, which puts every value in a list',
    lines((r) => ({ review: r.index % 2 ? [r.text] : [r.text, ' '], stars: [`${r.stars}`], date: [r.day] })),
    'text rating:stars date',
  ],
  [
    'a text that is sometimes a list',
    lines((r) => ({ body: r.index % 2 ? [r.text] : r.text, stars: r.stars })),
    'text rating:stars',
  ],
  [
    'GeoJSON, which names the place inside each entry',
    wrapped('features', (r) => ({
      properties: { Venue: { 'Hotel Name': r.product }, Published: r.iso, Comment: r.text, Stars: r.stars },
    })),
    'text rating:stars date productId:product',
  ],
  [
    'a database’s column of JSON',
    table((r) => ({ id: r.id, payload: JSON.stringify({ rating: r.stars, body: r.text, sku: r.code }) })),
    'id text rating:stars productId:code',
  ],
  [
    'pandas’ column of Python dictionaries',
    table((r) => ({
      id: r.id,
      attributes: inPython({ public: true, reply: null, stars: r.stars, body: r.text }),
    })),
    'id text rating:stars',
  ],
  [
    'a product a row, with its reviews in one cell',
    csv([
      ['name', 'rating', 'reviews'],
      ...[REVIEWS.slice(0, 6), REVIEWS.slice(6)].map((some) => [
        some[0].product,
        4.3,
        inPython(some.map((r) => ({ rating: r.stars, comment: r.text }))),
      ]),
    ]),
    'text rating:stars productId:product',
  ],
  [
    'a table whose texts are Python lists',
    table((r) => ({ stars: r.stars, review: inPython([r.text]) })),
    'text rating:stars',
  ],
];

describe('nested reviews are read with no options', () => {
  it.each(SHAPES)('%s', (_, content, wanted) => expectReadAs(content, wanted));
});

it('reads Python’s escapes', async () => {
  const cell = String.raw`{'text': 'It\'s "hot"\xa0and\nloud \U0001f620 None', 'title': "Don't"}`;
  expect(
    (
      await read(
        csv([
          ['id', 'data'],
          ['a', cell],
        ]),
      )
    ).reviews,
  ).toMatchObject([{ text: 'It\'s "hot"\u00a0and\nloud 😠 None', title: "Don't" }]);
});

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
    'a row for each answer, sorted by question',
    csv([
      ['Response ID', 'Submitted', 'Question', 'Answer'],
      ...REVIEWS.map((r) => [r.id, r.day, 'How satisfied are you?', r.stars]),
      ...REVIEWS.map((r) => [r.id, r.day, 'Tell us why', r.text]),
    ]),
    'id text rating:stars date',
  ],
  [
    'SurveyMonkey’s API, with pages of questions',
    wrapped('data', (r) => ({
      id: r.id,
      date_created: r.iso,
      pages: [
        {
          id: '1',
          questions: [{ heading: 'How would you rate us?', answers: [{ simple_text: `${r.stars}` }] }],
        },
        { id: '2', questions: [{ heading: 'Any comments?', answers: [{ text: r.text }] }] },
      ],
    })),
    'id text rating:stars date',
  ],
  [
    'Typeform’s webhooks',
    lines((r) => ({
      event_type: 'form_response',
      form_response: {
        submitted_at: r.iso,
        answers: [
          { type: 'number', number: r.stars, field: { id: 'a', type: 'rating' } },
          { type: 'text', text: r.text, field: { id: 'b', type: 'long_text' } },
        ],
      },
    })),
    'text rating:stars date',
  ],
  [
    'Qualtrics’ JSON',
    wrapped('responses', (r) => ({
      responseId: r.id,
      values: { recordedDate: r.iso, QID1: r.stars, QID2_TEXT: r.text },
    })),
    'id text rating:stars date',
  ],
  [
    'Outscraper’s API, with a list of places for each search',
    JSON.stringify(
      {
        status: 'Success',
        data: [REVIEWS.slice(0, 6), REVIEWS.slice(6)].map((some) => [
          {
            name: some[0].product,
            rating: 4.2,
            reviews_data: some.map((r) => ({ review_text: r.text, review_rating: r.stars })),
          },
        ]),
      },
      null,
      1,
    ),
    'text rating:stars productId:product',
  ],
  [
    'businesses with a text and a rating of their own',
    JSON.stringify(
      [REVIEWS.slice(0, 6), REVIEWS.slice(6)].map((some) => ({
        name: some[0].product,
        content: 'A kettle for every kitchen',
        rating: 4.2,
        customer_reviews: some.map((r) => ({ comment: r.text, stars: r.stars })),
      })),
    ),
    'text rating:stars productId:product',
  ],
  [
    'reviews that list the shop’s replies',
    lines((r) => ({ rating: r.stars, review: r.text, comments: [{ text: r.reply, date: r.iso }] })),
    'text rating:stars',
  ],
  [
    'products that each hold their details and a page of reviews',
    JSON.stringify(
      [REVIEWS.slice(0, 6), REVIEWS.slice(6)].map((some) => ({
        product: { title: some[0].product, rating: 4.2 },
        reviews: { total: 6, items: some.map((r) => ({ body: r.text, rating: r.stars })) },
      })),
    ),
    'text rating:stars productId:product',
  ],
  [
    'Google Takeout since 2023',
    wrapped('features', (r) => ({
      properties: {
        date: r.iso,
        five_star_rating_published: r.stars,
        location: { name: r.product },
        review_text_published: r.text,
        questions: [{ question: 'Meal type', selected_option: 'Lunch' }],
      },
    })),
    'text rating:stars date productId:product',
  ],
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

import { describe, expect, test } from 'vitest';
import { readPeriod } from '../../src/answers/period.ts';
import { subjectOf } from '../../src/answers/subject.ts';
import { turningPoint } from '../../src/answers/turning-point.ts';
import { renderAnswer } from '../../src/cli/render/answer.ts';
import { analyze } from '../../src/index.ts';
import { Answer } from '../../src/messages/summary.ts';
import { loadVectors } from '../../src/summaries/vectors.ts';
import { SAID } from '../themes/reviews.ts';

const vectors = await loadVectors();
const BLENDER = { productId: 'blender', aspects: [{ id: 'jug' }, { id: 'support' }] };

test.each([
  ['What should we fix first?', 'problems'],
  ['What are the top three things to fix before the next release?', 'problems'],
  ['How can we improve our rating?', 'problems'],
  ['What do people dislike about this blender?', 'problems'],
  ['What is dragging our score down?', 'problems'],
  ['What do people ask for?', 'requests'],
  ['Which features are missing?', 'requests'],
  ['What do customers love?', 'praise'],
  ['Which competitors come up?', 'rivals'],
  ['Who are people switching to?', 'rivals'],
  ['Why do they leave?', 'leaving'],
  ['What makes people return it?', 'leaving'],
  ['Why did the rating drop?', 'change'],
  ['What is getting worse?', 'change'],
  ['What do people think?', 'overview'],
  ['What should we fix about the jug?', 'topic'],
  ['What do people want from support?', 'topic'],
  ['Is it easy to return?', 'topic'],
  ['Does the jug crack if you drop it?', 'topic'],
  ['Do people want a timer?', 'topic'],
  ['Does it crash?', 'topic'],
  ['Can I change my address?', 'topic'],
  ['Is it easy to change?', 'topic'],
  ['How can I improve my rating?', 'problems'],
  ['What should we address first?', 'problems'],
])('"%s" is about %s', (query, about) => {
  expect(subjectOf(query, BLENDER, vectors).about).toBe(about);
});

const FACETS = { to: '2026-04-20T10:00:00Z', versions: ['3.9', '3.10', '3.8'].map((name) => ({ name })) };
const days = (from, to) => ({ from, to });

test.each([
  ['in March', days('2026-03-01', '2026-03-31'), days('2026-02-01', '2026-02-28')],
  ['in May', days('2025-05-01', '2025-05-31'), days('2025-04-01', '2025-04-30')],
  ['in Jan 2024', days('2024-01-01', '2024-01-31'), days('2023-12-01', '2023-12-31')],
  ['in Q1', days('2026-01-01', '2026-03-31'), days('2025-10-01', '2025-12-31')],
  ['between 2023 and 2025', days('2025-01-01', '2025-12-31'), days('2023-01-01', '2023-12-31')],
  ['since April', { from: '2026-04-01' }, days('2026-03-12', '2026-03-31')],
  ['over the last 2 weeks', days('2026-04-07', '2026-04-20'), days('2026-03-24', '2026-04-06')],
  ['in the latest release', { version: '3.10' }, { version: '3.9' }],
  ['since 3.9', { version: '3.9..' }, { version: '..3.8' }],
  ['in version 4.0', { version: '4.0..4.0' }, { version: '3.10' }],
])('"%s" names a period, and the one before it', (phrase, slice, before) => {
  const { rest, period } = readPeriod(`What changed ${phrase}?`, FACETS);
  expect(period).toEqual({ slice, before });
  expect(rest).toMatch(/^What changed +\?$/);
});

test.each(['May it break?', 'Does it last 3 days?', 'How is the 2015 model?', 'Has it Bluetooth 5.0?'])(
  '"%s" names no period',
  (query) => expect(readPeriod(query, FACETS)).toEqual({ rest: query, period: undefined }),
);

test('"the latest release" is "recently" where no review names its version', () => {
  const facets = { ...FACETS, versions: [] };
  expect(readPeriod('What broke in the latest release?', facets).period).toEqual(
    readPeriod('What broke recently?', FACETS).period,
  );
});

test('an undated fall is not put after the first few reviews, and gives way to a clear rise', () => {
  const day = (number, count, rating) =>
    Array.from({ length: count }, () => ({ opinions: { rating, time: Date.UTC(2026, 0, number) } }));
  const reviews = [...day(1, 5, 5), ...day(2, 200, 2), ...day(3, 200, 2), ...day(4, 200, 3)];
  expect(turningPoint(reviews, -1).slice).toEqual({ from: '2026-01-04' });
});

describe('on reviews of a blender that began to leak in March', async () => {
  const month = (number, texts, rating, copies) =>
    Array.from({ length: copies }, () => texts)
      .flat()
      .map((text) => ({ text, rating, createdAt: `2026-0${number}-10T00:00:00Z` }));
  const reviews = [
    ...[2, 3].flatMap((number) => [...month(number, SAID.clean, 5, 8), ...month(number, SAID.loud, 3, 1)]),
    ...month(3, SAID.leak, 1, 3),
    ...month(
      3,
      ['The jug leaks from the bottom, so I returned it.', 'It leaks everywhere. Never again.'],
      1,
      1,
    ),
  ].map((review, at) => ({ ...review, productId: 'blender', id: `r${at}` }));
  const { queries, products } = await analyze(reviews, { threads: 1 });
  const ask = async (query, options) => Answer.parse(await queries.answer('blender', query, options));

  test('what to fix first is the costliest theme, with its quotations', async () => {
    const answer = await ask('What should we fix first?');
    expect(answer.themes.map(({ name }) => name).join('|')).toMatch(/^[^|]*leak.*\|.*(loud|nois)/i);
    expect(answer.sentences[0]).toEqual(answer.themes[0].quotes[0]);
    expect(renderAnswer(answer)).toMatch(/reviews with these problems\n.*Theme.*\n.*leak/i);
  });

  test.each(['Why did the rating drop in March?', 'Why did the rating drop?'])(
    '"%s" names the leak',
    async (query) => {
      const { about, change, themes, sentences, reviews } = await ask(query);
      // February has 40 reviews of five stars and 6 of three. March has those and 26 of one.
      expect({ about, reviews }).toEqual({ about: 'change', reviews: 72 });
      expect(change.explanation.change).toBeCloseTo(244 / 72 - 218 / 46, 3);
      expect(themes[0].name).toMatch(/leak/i);
      expect(sentences[0].text).toMatch(/leak/i);
    },
  );

  test('those who leave are counted, with their reasons', async () => {
    expect(await ask('Why do they leave?')).toMatchObject({
      reviews: 2,
      themes: [{ name: expect.stringMatching(/leak/i), reviews: 2 }],
    });
  });

  test('a question on an aspect has the counts of the ranking', async () => {
    const { id, reviews, positive, negative } = products[0].ranking.aspects[0];
    expect(await ask(`What do people say about the ${id}?`)).toMatchObject({
      aspect: id,
      reviews,
      positive,
      negative,
    });
  });

  test('a time in the question, or a slice beside it, narrows the answer', async () => {
    expect((await ask('Does it leak?')).reviews).toBeGreaterThan(10);
    expect(await ask('Did it leak in February?')).toMatchObject({ reviews: 0, sentences: [] });
    expect(await ask('Does it leak?', { to: '2026-02' })).toMatchObject({ reviews: 0, sentences: [] });
  });

  test.each([
    'Does it leak?',
    'Is it easy to clean?',
    'What should we fix first?',
    'What changed in March?',
    'Why do they leave?',
  ])('each count of "%s" leads to as many reviews', async (question) => {
    const { reviews, positive, negative } = await ask(question);
    const totals = [undefined, 'positive', 'negative'].map(
      async (polarity) => (await queries.reviews('blender', { question, polarity })).total,
    );
    expect(reviews).toBeGreaterThan(0);
    expect(await Promise.all(totals)).toEqual([reviews, positive, negative]);
  });
});

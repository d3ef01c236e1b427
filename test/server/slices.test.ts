import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Client } from '../../src/server/client.ts';
import { anyStances, dayTime, reviewOf } from '../support/opinions.ts';
import { startService } from './service.ts';

const DAY_MS = 86_400_000;

async function serving(reviews, options = {}) {
  const service = await startService(options);
  await service.post(reviews);
  await service.ranked(reviews.length);
  const read = async (path) => (await service.request(`/v1/products/kettle/${path}`)).body;
  return { ...service, read };
}

const LABELLED = [
  reviewOf(
    'a',
    { lid: 'negative' },
    { rating: 1, createdAt: dayTime(0), attributes: { country: 'DE', plan: 'pro' } },
  ),
  reviewOf(
    'b',
    { lid: 'negative' },
    { rating: 2, createdAt: dayTime(1), attributes: { country: 'DE', plan: 'a=b' } },
  ),
  reviewOf(
    'c',
    { lid: 'positive' },
    { rating: 5, createdAt: dayTime(2), attributes: { country: 'US', plan: 'pro' } },
  ),
  reviewOf('d', { lid: 'positive', price: 'negative' }, { rating: 4, attributes: { country: 'FR' } }),
  reviewOf('e', { lid: 'positive' }, { rating: 5, createdAt: dayTime(3) }),
];

const idsOf = ({ items }) => items.map(({ id, reviewId = id }) => reviewId).join('');

test('a review needs one of the values given for each key', async () => {
  const { read } = await serving(LABELLED);
  for (const [query, ids] of [
    ['', 'ecbad'],
    ['where=country=DE', 'ba'],
    ['where=country=DE&where=country=FR', 'bad'],
    ['where=country=DE&where=country=US&where=plan=pro', 'ca'],
    ['where=plan=a=b', 'b'],
    ['where=constructor=x', ''],
    ['aspect=lid&polarity=positive', 'ecd'],
    ['aspect=price', 'd'],
    ['search=TERRIBLE%20pri', 'd'],
    ['search=%22lid%20is%20terrible%22', 'ba'],
    ['search=rice', ''],
    ['offset=1&limit=2', 'cb'],
  ]) {
    expect(idsOf(await read(`reviews?${query}`)), query).toBe(ids);
  }
  for (const wrong of ['country', 'country=', '=DE']) {
    expect((await read(`ranking?where=${wrong}`)).error.message).toContain('KEY=VALUE');
  }
});

test('an attribute narrows every read', async () => {
  const { read, request } = await serving(LABELLED);
  expect((await read('facets')).attributes).toEqual([
    {
      name: 'country',
      values: [
        { name: 'DE', reviews: 2 },
        { name: 'FR', reviews: 1 },
        { name: 'US', reviews: 1 },
      ],
    },
    {
      name: 'plan',
      values: [
        { name: 'pro', reviews: 2 },
        { name: 'a=b', reviews: 1 },
      ],
    },
  ]);
  const where = 'where=country=DE';
  expect(await read(`ranking?${where}`)).toMatchObject({ reviews: 2, meanRating: 1.5 });
  expect(await read(`themes?${where}`)).toMatchObject({ reviews: 2 });
  expect((await read(`trends?period=month&${where}`)).items).toMatchObject([{ reviews: 2, meanRating: 1.5 }]);
  expect((await read(`trends?period=month&reviewsFrom=2026-01-02&${where}`)).items).toMatchObject([
    { reviews: 1 },
  ]);
  expect(idsOf(await read(`aspects/lid/mentions?${where}`))).toBe('ba');
  expect((await read(`summary?${where}`)).sentences).toMatchObject([{ text: 'The lid is terrible.' }]);
  const sides =
    'a.productId=kettle&a.where=country=DE&a.where=country=FR&b.productId=kettle&b.where=plan=pro';
  expect((await request(`/v1/compare?${sides}`)).body).toMatchObject({
    a: { ranking: { reviews: 3 } },
    b: { ranking: { reviews: 2 } },
    overlap: 1,
  });
});

test('under a window, every count of a slice leads to as many reviews', async () => {
  const stances = fc.sample(anyStances, { numRuns: 240, seed: 7 });
  const reviews = stances.map((each, day) =>
    reviewOf(`r${day}`, each, {
      rating: 1 + (day % 5),
      source: day % 2 ? 'shop' : 'app',
      ...(day < 180 && { createdAt: dayTime(day) }),
    }),
  );
  const { read, request } = await serving(reviews, { window: 90 * DAY_MS });
  // Days 89 to 179, and the 60 with no date.
  for (const [slice, size] of [
    ['', 151],
    ['source=shop', 76],
    ['to=2026-01', 31],
  ]) {
    const ranking = await read(`ranking?${slice}`);
    expect((ranking.window ?? ranking).reviews, slice).toBe(size);
    expect((await read(`reviews?${slice}`)).total).toBe(size);
    expect((await read(`themes?${slice}`)).reviews).toBe(size);
    expect(ranking.aspects.length).toBeGreaterThan(2);
    for (const aspect of ranking.aspects) {
      for (const polarity of ['positive', 'negative', 'neutral']) {
        const query = `polarity=${polarity}&${slice}`;
        expect((await read(`aspects/${aspect.id}/mentions?${query}`)).total).toBe(aspect[polarity]);
        expect((await read(`reviews?aspect=${aspect.id}&${query}`)).total).toBe(aspect[polarity]);
      }
    }
  }
  const { body } = await request(
    '/v1/compare?a.productId=kettle&a.source=shop&b.productId=kettle&b.source=app',
  );
  expect([body.a.ranking.reviews, body.b.ranking.reviews]).toEqual([76, 75]);
  expect(await read('reviews/r0')).toMatchObject({ id: 'r0', text: reviews[0].text });
});

test('a review that both praises and complains is quoted on both sides', async () => {
  const { read } = await serving([
    { productId: 'kettle', text: 'The lid is excellent. The lid is terrible.' },
  ]);
  expect((await read('aspects/lid/mentions')).items).toMatchObject([
    {
      text: 'The lid is excellent.',
      polarity: 'neutral',
      opposite: { text: 'The lid is terrible.', polarity: 'negative' },
    },
  ]);
});

test('the CSV holds a slice with its aspects and attributes, and no cell is a formula', async () => {
  const risky = {
    productId: 'kettle',
    id: 'f',
    text: '=1+1 "so",\nit goes',
    attributes: { country: 'FR', '+x': '@y' },
  };
  const { read, request } = await serving([...LABELLED, risky]);
  const { data, errors } = Papa.parse(await read('reviews.csv?where=country=FR'), {
    header: true,
    skipEmptyLines: true,
  });
  expect(errors).toEqual([]);
  expect(data).toMatchObject([
    {
      id: 'd',
      rating: '4',
      aspects: 'lid: positive | price: negative',
      'attributes.country': 'FR',
      'attributes.plan': '',
    },
    { id: 'f', rating: '', text: `'=1+1 "so", it goes`, 'attributes.+x': "'@y" },
  ]);
  expect((await request('/v1/products/nothing/reviews.csv')).status).toBe(404);
  expect((await request('/v1/products/kettle/reviews.csv?from=soon')).status).toBe(400);
});

test('the client pages through the same reviews that it streams', async () => {
  const reviews = Array.from({ length: 450 }, (_, index) =>
    reviewOf(`r${index}`, { lid: 'negative' }, { title: 'é\u2028', createdAt: dayTime(index % 7) }),
  );
  const client = new Client(await serving(reviews));
  const streamed = [];
  for await (const batch of await client.allReviews('kettle', { aspect: 'lid' })) streamed.push(...batch);
  const pages = [0, 300].map((offset) => client.reviews('kettle', { aspect: 'lid', offset, limit: 300 }));
  expect(new Set(streamed.map(({ id }) => id)).size).toBe(450);
  expect((await Promise.all(pages)).flatMap(({ items }) => items)).toEqual(streamed);
});

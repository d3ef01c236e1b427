import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Alert } from '../../src/messages/alert.ts';
import { ApiError, Facets, MentionQuotation, Page, ProductCard } from '../../src/messages/api.ts';
import { Comparison } from '../../src/messages/comparison.ts';
import { Ranking } from '../../src/messages/ranking.ts';
import { Answer, Summary } from '../../src/messages/summary.ts';
import { Trend } from '../../src/messages/trend.ts';
import { Client } from '../../src/server/client.ts';
import { eventually } from '../support/command.ts';
import { dayTime, plainAnalyzer, reviewOf } from '../support/opinions.ts';
import { startService } from './service.ts';

/** Ten complaints about the lid in January, on version 1; twenty compliments in March, on version 2. */
const REVIEWS = Array.from({ length: 30 }, (_, id) =>
  id < 10
    ? reviewOf(
        `r${id}`,
        { lid: 'negative' },
        { rating: 1, createdAt: dayTime(id), version: '1', source: 'shop' },
      )
    : reviewOf(`r${id}`, { lid: 'positive' }, { rating: 5, createdAt: dayTime(50 + id), version: '2' }),
);

test('one review, an array and JSON Lines are all accepted, whatever their content type', async () => {
  const { post, ranked } = await startService();
  const form = { headers: { 'content-type': 'application/x-www-form-urlencoded' } };
  const lines = `\ufeff${JSON.stringify(REVIEWS[3])}\r\n\r\n${JSON.stringify(REVIEWS[4])}`;
  const replies = [
    await post(JSON.stringify(REVIEWS[0], null, 2), form),
    await post(REVIEWS.slice(1, 3)),
    await post(lines),
  ];
  expect(replies.map(({ status, body }) => [status, body])).toEqual(
    [1, 2, 2].map((accepted) => [202, { accepted, rejected: [] }]),
  );
  await ranked(5);
});

test('a bad entry is reported with its place and cause, and the rest go on', async () => {
  const { post, ranked } = await startService();
  const long = { productId: 'kettle', text: 'x'.repeat(65_537) };
  const { status, body } = await post(
    [JSON.stringify(REVIEWS[0]), '', '{oops', JSON.stringify(long)].join('\n'),
  );
  expect(status).toBe(202);
  expect(body).toEqual({
    accepted: 1,
    rejected: [
      { index: 1, line: 3, cause: expect.stringMatching('not valid JSON') },
      { index: 2, line: 4, cause: expect.stringMatching('64 KiB') },
    ],
  });
  await ranked(1);
});

test.each([
  ['', 400, /empty/],
  ['[{"productId":"a","rating":1},\n{"productId":"a","rating":2}\n', 400, /not valid JSON/],
  ['{"productId":"a"}', 400, /at least one of/],
  ['['.repeat(1_000_000), 400, /nested/],
  [`[${'1,'.repeat(100_000)}1]`, 413, /100000 entries/],
  [' '.repeat(16 * 2 ** 20 + 1), 413, /16 MiB/],
])('an unusable body is refused with its cause (%#)', async (body, status, cause) => {
  const reply = await (await startService()).post(body);
  expect(reply.status).toBe(status);
  expect(ApiError.parse(reply.body).error.message).toMatch(cause);
});

test('every read route gives its message, with figures counted by hand', async () => {
  const { post, ranked, request } = await startService();
  await post([...REVIEWS, { productId: 'toaster', productName: 'Crisp 2', rating: 3 }]);
  await Promise.all([ranked(30), ranked(1, 'toaster')]);
  const get = async (path, schema) => schema.parse((await request(`/v1/${path}`)).body);

  expect(await get('products?limit=1', Page(ProductCard))).toMatchObject({
    items: [{ productId: 'kettle' }],
    total: 2,
    next: 1,
  });
  expect((await get('products?q=CRISP', Page(ProductCard))).items).toMatchObject([{ productId: 'toaster' }]);
  expect((await get('products/kettle/ranking', Ranking)).aspects).toMatchObject([
    { id: 'lid', positive: 20, negative: 10 },
  ]);
  expect(await get('products/kettle/ranking?version=1', Ranking)).toMatchObject({
    reviews: 10,
    meanRating: 1,
  });
  expect((await get('products/kettle/summary', Summary)).sentences).not.toEqual([]);
  expect(
    (await get('products/kettle/answer?q=What+do+people+dislike+about+the+lid', Answer)).sentences[0].text,
  ).toBe('The lid is terrible.');
  const months = await get('products/kettle/trends?period=month', Page(Trend));
  expect(months.items.map(({ reviews }) => reviews)).toEqual([10, 20]);
  expect(await get('products/kettle/alerts', Page(Alert))).toMatchObject({ total: 0 });
  expect(await get('products/kettle/facets', Facets)).toEqual({
    from: dayTime(0),
    to: dayTime(79),
    undated: 0,
    languages: [],
    attributes: [],
    sources: [{ name: 'shop', reviews: 10 }],
    versions: [
      { name: '2', reviews: 20 },
      { name: '1', reviews: 10 },
    ],
  });
  expect(
    await get('products/kettle/aspects/lid/mentions?polarity=negative&offset=8', Page(MentionQuotation)),
  ).toMatchObject({
    items: [{ reviewId: 'r1' }, { reviewId: 'r0' }],
    total: 10,
    next: null,
  });
  const sides = 'a.productId=kettle&a.to=2026-01-31&b.productId=kettle&b.version=2';
  expect((await get(`compare?${sides}`, Comparison)).meanRating).toMatchObject({
    a: 1,
    b: 5,
    beyondNoise: true,
  });
});

test.each([
  ['/v1/products/none/ranking', 404, 'not-found'],
  ['/v1/products/none/summary', 404, 'not-found'],
  ['/v1/products/none/trends', 404, 'not-found'],
  ['/v1/nothing', 404, 'not-found'],
  ['/v1/products?limit=0', 400, 'bad-request'],
  ['/v1/products/%zz/ranking', 400, 'bad-request'],
  ['/v1/compare', 400, 'bad-request'],
  ['/v1/events?types=gossip', 400, 'bad-request'],
])('%s fails in the one shape of error', async (path, status, code) => {
  const reply = await (await startService()).request(path);
  expect([reply.status, reply.body]).toEqual([status, { error: { code, message: expect.any(String) } }]);
});

test('reviews and products with awkward ids can be read and deleted', async () => {
  const { post, ranked, request } = await startService();
  const productId = `a/b?\0 ${'語'.repeat(250)}`;
  const path = `/v1/products/${encodeURIComponent(productId)}`;
  const ids = ['__proto__', '語'.repeat(256), 'future'];
  await post(
    ids.map((id) => ({ productId, id, rating: 3, createdAt: id === 'future' ? '2999-01-01' : undefined })),
  );
  await ranked(3, productId);
  expect((await request(`${path}/reviews/future`, { method: 'DELETE' })).status).toBe(202);
  await ranked(2, productId);
  expect((await request(path, { method: 'DELETE' })).status).toBe(202);
  await eventually(async () => expect((await request(`${path}/ranking`)).status).toBe(404));
});

test('a file is imported as the commands would read it', async () => {
  const { request, ranked } = await startService();
  const body = gzipSync('rating,text\n5,The lid is excellent.\n1,The lid is terrible.\n');
  const reply = await request('/v1/imports?name=kettle.csv.gz', { method: 'POST', body });
  expect(reply).toMatchObject({ status: 202, body: { accepted: 2, products: ['kettle'] } });
  await ranked(2);
});

test('an import names its options in words, keeps only the product asked for, and needs rows', async () => {
  const { request } = await startService();
  const send = (query, body) => request(`/v1/imports?name=shop.csv${query}`, { method: 'POST', body });
  const { body } = await send('&product=kettle', 'product,stars,body\nkettle,5,Fine\ntoaster,1,Burns');
  expect(body).toMatchObject({ accepted: 1, products: ['kettle'] });
  expect(body.notes).toEqual([
    expect.stringContaining('(the Columns option changes this)'),
    'ratings are taken as 1 to 5 (the Rating scale option changes this)',
  ]);
  expect((await send('', 'body\nFine')).body.notes).toContain(
    'no column holds a rating ("Rating" in the Columns option names one)',
  );
  expect((await send('', 'body,date\nFine,03/04/2026')).body.error.message).toContain(
    'Give dmy in the Date order option for day first',
  );
  expect((await send('', 'body,stars\n')).status).toBe(422);
});

test('posting answers 429 while the pipeline is behind, and the client waits that out', async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const analyzer = {
    batchesInFlight: 3,
    analyze: (reviews) => held.then(() => plainAnalyzer.analyze(reviews)),
  };
  const { url, post, ranked } = await startService({ analyzer, maxBacklog: 10 });
  expect((await post(REVIEWS.slice(0, 20))).status).toBe(202);
  const waiting = new Client({ url }).post(REVIEWS.slice(20));
  const refused = await post(REVIEWS.slice(20));
  release();
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
  expect((await waiting).accepted).toBe(10);
  await ranked(30);
});

test('probes answer, metrics count, and the description lists every route of the contract', async () => {
  const { post, ranked, request } = await startService();
  await post(REVIEWS);
  await ranked(30);
  expect([(await request('/healthz')).status, (await request('/readyz')).status]).toEqual([200, 200]);
  expect((await request('/metrics')).body).toMatch('aspectrank_opinions_applied_total 30');
  const ofProduct = [
    '',
    '/reviews/{reviewId}',
    '/ranking',
    '/summary',
    '/answer',
    '/trends',
    '/alerts',
    '/aspects/{aspect}/mentions',
  ];
  expect(Object.keys((await request('/openapi.json')).body.paths)).toEqual(
    expect.arrayContaining([
      ...['/v1/reviews', '/v1/products', '/v1/compare', '/v1/events', '/healthz', '/readyz', '/metrics'],
      ...ofProduct.map((rest) => `/v1/products/{id}${rest}`),
    ]),
  );
});

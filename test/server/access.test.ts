import { get } from 'node:http';
import { expect, test } from 'vitest';
import { checkAccess } from '../../src/server/access.ts';
import { reviewOf } from '../support/opinions.ts';
import { startService } from './service.ts';

/** `fetch` will not set Host or Sec-Fetch-Site. */
const statusWith = (url, headers) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.destroy().statusCode)));

test('without a token, a page from another origin can neither read nor write', async () => {
  const { url, post } = await startService();
  const foreign = [
    { origin: 'https://shop.example' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { host: 'rebound.example' },
    { host: '127.0.0.1.rebound.example' },
    { 'sec-fetch-site': 'cross-site' },
  ];
  for (const path of ['/v1/products', '/%761/products', '/v1/events', '/metrics']) {
    for (const headers of foreign) expect(await statusWith(url + path, headers)).toBe(403);
  }
  expect((await post(reviewOf('r', {}), { headers: foreign[0] })).status).toBe(403);
  expect((await post(reviewOf('r', {}), { headers: { origin: url } })).status).toBe(202);
  expect(await statusWith(`${url}/v1/products`, { host: 'localhost:7420' })).toBe(200);
});

test('a read token reads, a write token also writes, and probes need neither', async () => {
  const { request, post } = await startService({ readToken: 'reader', writeToken: 'writer' });
  const statuses = async (token) => {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const replies = [
      request('/healthz', { headers }),
      request('/v1/products', { headers }),
      post(reviewOf('r', {}), { headers }),
      request('/v1/products/kettle', { method: 'DELETE', headers }),
    ];
    return (await Promise.all(replies)).map(({ status }) => status);
  };
  expect(await statuses()).toEqual([200, 401, 401, 401]);
  expect(await statuses('wrong')).toEqual([200, 401, 401, 401]);
  expect(await statuses('reader')).toEqual([200, 200, 403, 403]);
  expect(await statuses('writer')).toEqual([200, 200, 202, 202]);
});

test('only loopback may go without a token', () => {
  for (const host of ['0.0.0.0', '::', '', 'reviews.example']) {
    expect(() => checkAccess({ host, readToken: '' })).toThrow('needs a token');
    expect(() => checkAccess({ host, readToken: 'reader' })).not.toThrow();
  }
  for (const host of ['127.0.0.1', 'localhost', '::1']) expect(() => checkAccess({ host })).not.toThrow();
  expect(() => checkAccess({ host: '::1', readToken: 'same', writeToken: 'same' })).toThrow('the same');
});

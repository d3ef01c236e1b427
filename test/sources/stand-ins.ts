/** Local servers that answer as the review services are documented to, faults included. */
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { jwtVerify } from 'jose';
import { onTestFinished } from 'vitest';

const HOUR = 3600;
export const FIRST_SECOND = Date.UTC(2026, 2, 1) / 1000;

/** Reviews an hour apart, oldest first. */
export const written = (count, from = 0) =>
  Array.from({ length: count }, (_, index) => {
    const number = from + index;
    const time = FIRST_SECOND + number * HOUR;
    return {
      id: `r${number}`,
      stars: 1 + (number % 5),
      text: `The lid cracked on day ${number}.`,
      created: time,
      updated: time,
    };
  });

const iso = (seconds) => new Date(seconds * 1000).toISOString();
const newestBy = (reviews, time) => reviews.toSorted((a, b) => b[time] - a[time]);

/** `service.fault(call)` may answer in its place, with `{ status, headers, body }`. */
async function listen(reviews, answer) {
  const service = { reviews, calls: [], fault: (_call) => undefined, url: '' };
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, 'http://stand-in');
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    const call = {
      path,
      query: Object.fromEntries(searchParams),
      headers: request.headers,
      form,
      at: Date.now(),
    };
    service.calls.push(call);
    const { status = 200, headers, body = {} } = service.fault(call) ?? (await answer(call, service));
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  service.url = `http://127.0.0.1:${server.address().port}`;
  return service;
}

export const bystander = () => listen([], () => ({}));

/** App 1 is on sale in us and de, and `reviews` are those of us. */
export const appStore = (reviews) =>
  listen(reviews, ({ path }, service) => {
    const [, country, page, app] =
      /^\/(\w+)\/rss\/customerreviews\/page=(\d+)\/id=(\d+)\/sortby=mostrecent\/json$/.exec(path);
    if (page > 10) return { status: 400 };
    if (app !== '1' || !['us', 'de'].includes(country)) return { body: { feed: { link: [] } } };
    const entries = newestBy(country === 'us' ? service.reviews : [], 'updated')
      .slice(50 * (page - 1), 50 * page)
      .map(({ id, stars, text, updated }) => ({
        id: { label: id },
        author: { name: { label: 'a nickname' } },
        title: { label: 'My view' },
        content: { label: text, attributes: { type: 'text' } },
        'im:rating': { label: String(stars) },
        'im:version': { label: '3.10' },
        updated: { label: iso(updated - 7 * HOUR).replace('.000Z', '-07:00') },
      }));
    const link = [{ attributes: { rel: 'self' } }];
    return { body: { feed: { entry: entries.length > 1 ? entries : entries[0], link } } };
  });

function keyPair(type, options) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  return { publicKey, pem: privateKey.export({ type: 'pkcs8', format: 'pem' }) };
}
export const appleKey = () => keyPair('ec', { namedCurve: 'P-256' });

/** Its links lead to `service.linksTo`, as Apple's own do behind a proxy. */
export async function appStoreConnect(reviews) {
  const { publicKey, pem } = appleKey();
  const service = await listen(reviews, async ({ path, query, headers }) => {
    const token = await jwtVerify(headers.authorization.slice(7), publicKey, {
      issuer: 'team',
      audience: 'appstoreconnect-v1',
    }).catch(() => undefined);
    if (token?.protectedHeader.kid !== 'KEY1' || token.payload.exp > Date.now() / 1000 + 1200)
      return { status: 401 };
    if (path !== '/v1/apps/1/customerReviews') return { status: 404 };
    const sorted = query.sort === '-createdDate' ? newestBy(service.reviews, 'created') : service.reviews;
    const [start, limit] = [Number(query.cursor ?? 0), Math.min(query.limit ?? 50, 200)];
    const data = sorted.slice(start, start + limit).map(({ id, stars, text, created }) => ({
      type: 'customerReviews',
      id,
      attributes: {
        rating: stars,
        title: null,
        body: text,
        reviewerNickname: 'a nickname',
        createdDate: iso(created),
        territory: 'DEU',
      },
    }));
    const next = `${service.linksTo ?? service.url}${path}?${new URLSearchParams({ ...query, cursor: start + limit })}`;
    return { body: { data, links: start + limit < sorted.length ? { next } : {} } };
  });
  return Object.assign(service, { pem });
}

const GOOGLE_KEY = keyPair('rsa', { modulusLength: 2048 });

/** Only the last token that it gave is good, and only while it is `service.token`. */
export async function googlePlay(reviews) {
  const service = await listen(reviews, async ({ path, query, headers, form }) => {
    if (path === '/token') {
      const { payload } = await jwtVerify(form.assertion, GOOGLE_KEY.publicKey, {
        audience: 'https://oauth2.googleapis.com/token',
      });
      const isGood =
        form.grant_type === 'urn:ietf:params:oauth:grant-type:jwt-bearer' &&
        payload.scope === 'https://www.googleapis.com/auth/androidpublisher' &&
        payload.exp - payload.iat <= HOUR;
      if (!isGood) return { status: 400, body: { error: 'invalid_grant' } };
      service.token = `token-${service.calls.length}`;
      return { body: { access_token: service.token, expires_in: HOUR } };
    }
    if (headers.authorization !== `Bearer ${service.token}`) return { status: 401 };
    if (path !== '/androidpublisher/v3/applications/com.example.app/reviews') return { status: 404 };
    const start = Number(query.token ?? 0);
    const end = start + Math.min(query.maxResults ?? 10, 100);
    const page = newestBy(service.reviews, 'updated')
      .slice(start, end)
      .map(({ id, stars, text, updated }) => ({
        reviewId: id,
        authorName: 'a nickname',
        comments: [
          {
            userComment: {
              text: `${stars === 1 ? 'Broken' : ''}\t${text}`,
              starRating: stars,
              lastModified: { seconds: String(updated), nanos: 5 },
              appVersionName: '3.10',
              reviewerLanguage: 'de',
              device: 'tulip',
            },
          },
          { developerComment: { text: 'We are sorry to hear that.' } },
        ],
      }));
    const tokenPagination = end < service.reviews.length ? { nextPageToken: String(end) } : undefined;
    return { body: page.length > 0 ? { reviews: page, tokenPagination } : {} };
  });
  const account = { client_email: 'reader@example.test', private_key: GOOGLE_KEY.pem };
  return Object.assign(service, { account });
}

export const TRUSTPILOT_KEY = 'tp-key-7f3a9c';

export async function trustpilot(reviews) {
  const service = await listen(reviews, ({ path, query, headers }) => {
    if (headers.apikey !== TRUSTPILOT_KEY)
      return { status: 401, body: { fault: `Invalid key ${headers.apikey}` } };
    if (path === '/v1/business-units/find' && query.name === 'shop.example') return { body: { id: 'unit1' } };
    if (path === '/v1/reviews/deletions') {
      const start = Number(query.nextToken ?? 0);
      const listed = service.deleted
        .slice(start, start + 2)
        .map((reviewId) => ({ reviewId, deletedAt: iso(FIRST_SECOND) }));
      return {
        body: { reviews: listed, nextToken: start + 2 < service.deleted.length ? String(start + 2) : null },
      };
    }
    if (path !== '/v1/business-units/unit1/reviews') return { status: 404 };
    const size = Math.min(query.perPage ?? 20, 100);
    const page = newestBy(service.reviews, 'created')
      .slice(size * (query.page - 1), size * query.page)
      .map(({ id, stars, text, created, updated }) => ({
        id,
        stars,
        title: 'My view',
        text,
        language: 'en',
        consumer: { displayName: 'a nickname' },
        createdAt: iso(created),
        updatedAt: updated > created ? iso(updated) : null,
        companyReply: { text: 'We are sorry to hear that.' },
      }));
    return { body: { reviews: page } };
  });
  return Object.assign(service, { deleted: [] });
}

/** With the default filters it hides every other review. Its cursors hold + and =. */
export const steam = (reviews) =>
  listen(reviews, ({ path, query }, service) => {
    if (path !== '/appreviews/620') return { body: { success: 2 } };
    const showsAll =
      query.language === 'all' && query.purchase_type === 'all' && query.filter_offtopic_activity === '0';
    const before = query.cursor === '*' ? Infinity : Number(/^A\+(\d+)=$/.exec(query.cursor)[1]);
    const page = newestBy(service.reviews, query.filter === 'updated' ? 'updated' : 'created')
      .filter(({ updated }, index) => updated < before && (showsAll || index % 2 === 0))
      .slice(0, Math.min(query.num_per_page ?? 20, 100));
    const listed = page.map(({ id, stars, text, created, updated }) => ({
      recommendationid: id,
      author: { steamid: '7656' },
      review: text,
      voted_up: stars > 3,
      language: 'english',
      timestamp_created: created,
      timestamp_updated: updated,
    }));
    return {
      body: {
        success: 1,
        reviews: listed,
        cursor: page.length > 0 ? `A+${page.at(-1).updated}=` : query.cursor,
      },
    };
  });

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pollListing } from '../../src/sources/listing.ts';
import { RateLimit } from '../../src/sources/rate-limit.ts';
import { readSources } from '../../src/sources/sources-file.ts';
import { idsOf, pullerOf, sourcesFile } from './puller.ts';
import * as standIns from './stand-ins.ts';

const { written, FIRST_SECOND, TRUSTPILOT_KEY } = standIns;
const LATER = FIRST_SECOND + 10_000 * 3600;

const OPENERS = {
  async 'app-store'(reviews, entry) {
    const service = await standIns.appStore(reviews);
    return [service, await pullerOf({ kind: 'app-store', app: 1, url: service.url, ...entry })];
  },
  async 'app-store-connect'(reviews, entry, key) {
    const service = await standIns.appStoreConnect(reviews);
    const given = {
      kind: 'app-store-connect',
      app: '1',
      keyId: 'KEY1',
      issuerId: 'team',
      keyFile: 'key',
      url: service.url,
    };
    return [service, await pullerOf({ ...given, ...entry }, { key: key ?? service.pem })];
  },
  async 'google-play'(reviews, entry, key) {
    const service = await standIns.googlePlay(reviews);
    const given = { kind: 'google-play', app: 'com.example.app', keyFile: 'key', url: service.url };
    return [service, await pullerOf({ ...given, ...entry }, { key: key ?? JSON.stringify(service.account) })];
  },
  async trustpilot(reviews, entry, key = `${TRUSTPILOT_KEY}\n`) {
    const service = await standIns.trustpilot(reviews);
    const given = { kind: 'trustpilot', business: 'shop.example', keyFile: 'key', url: service.url };
    return [service, await pullerOf({ ...given, ...entry }, { key })];
  },
  async steam(reviews, entry) {
    const service = await standIns.steam(reviews);
    return [service, await pullerOf({ kind: 'steam', app: 620, url: service.url, ...entry })];
  },
};

const STARS = { rating: 1, ratingScale: { min: 1, max: 5 } };
const AT = '2026-03-01T00:00:00Z';
const FIRST_REVIEW = {
  'app-store': {
    ...STARS,
    source: 'app-store',
    title: 'My view',
    version: '3.10',
    updatedAt: AT,
    attributes: { country: 'US' },
  },
  'app-store-connect': { ...STARS, source: 'app-store', createdAt: AT, attributes: { country: 'DEU' } },
  'google-play': {
    ...STARS,
    source: 'google-play',
    title: 'Broken',
    version: '3.10',
    updatedAt: AT,
    attributes: { device: 'tulip' },
  },
  trustpilot: { ...STARS, source: 'trustpilot', title: 'My view', language: 'en', createdAt: AT },
  steam: { rating: 0, ratingScale: { min: 0, max: 1 }, source: 'steam', createdAt: AT, updatedAt: AT },
};

describe.each(Object.entries(OPENERS))('%s', (kind, open) => {
  test('a lone review comes with its fields, and nothing of its writer or of a reply', async () => {
    const [, puller] = await open(written(1));
    expect(await puller.poll()).toEqual([
      {
        type: 'review',
        productId: 'kettle',
        id: 'r0',
        text: 'The lid cracked on day 0.',
        ...FIRST_REVIEW[kind],
      },
    ]);
  });

  test('a first poll takes all, and later ones only what is new or edited', async () => {
    const [service, puller] = await open(written(450));
    expect(idsOf(await puller.poll())).toEqual(idsOf(written(450)));
    expect(await puller.poll()).toEqual([]);

    service.reviews.push(...written(3, 450));
    // App Store Connect has no time of update, so only the edit of a recent review can be found.
    const edited = service.reviews[kind === 'app-store-connect' ? 400 : 7];
    Object.assign(edited, { text: 'They sent a new lid.', updated: LATER });
    const news = await puller.poll();
    expect(idsOf(news)).toEqual(idsOf([...written(3, 450), edited]));
    expect(news.find(({ id }) => id === edited.id).text).toBe('They sent a new lid.');
    expect(await puller.poll()).toEqual([]);
  });

  test('a service that answers with no reviews for a while deletes nothing and repeats nothing', async () => {
    const [service, puller] = await open([]);
    expect(await puller.poll()).toEqual([]);
    service.reviews = written(60);
    expect(await puller.poll()).toHaveLength(60);
    service.reviews = [];
    expect(await puller.poll()).toEqual([]);
    service.reviews = written(61);
    expect(idsOf(await puller.poll())).toEqual(['r60']);
  });

  test('a position does not move past reviews that were not stored', async () => {
    const [, puller] = await open(written(450));
    puller.refuses = () => puller.taken.length >= 200;
    await expect(puller.poll()).rejects.toThrow('the log is full');
    puller.refuses = () => false;
    await puller.poll();
    expect(idsOf(puller.taken)).toEqual(idsOf(written(450)));
  });
});

describe('faults of a service', () => {
  test('a 429 is waited out for as long as it asks, and a 502 or a cut answer is tried again at its cursor', async () => {
    const [service, puller] = await OPENERS.steam(written(250));
    const faults = {
      2: { status: 429, headers: { 'retry-after': '1' } },
      4: { status: 502 },
      6: { body: '{"succ' },
    };
    service.fault = () => faults[service.calls.length];
    expect(idsOf(await puller.poll())).toEqual(idsOf(written(250)));
    expect(service.calls[2].at - service.calls[1].at).toBeGreaterThanOrEqual(990);
  });

  test('a wait of an hour ends the poll, and is passed on', async () => {
    const [service, puller] = await OPENERS.steam(written(5));
    service.fault = () => ({ status: 429, headers: { 'retry-after': '3600' } });
    await expect(puller.poll()).rejects.toMatchObject({ retryAfterMs: 3_600_000 });
    expect(service.calls).toHaveLength(1);
  });

  test('a page that keeps coming under new cursors ends the poll, and the next one goes on from there', async () => {
    const [service, puller] = await OPENERS.steam(written(250));
    const same = [
      { recommendationid: 'x', review: 'Again.', voted_up: true, timestamp_updated: FIRST_SECOND },
    ];
    const stuck = `A+${written(250)[150].updated}=`;
    service.fault = ({ query }) =>
      query.cursor === '*' ? undefined : { body: { success: 1, reviews: same, cursor: stuck } };
    expect(await puller.poll()).toHaveLength(101);
    service.fault = () => undefined;
    expect(await puller.poll()).toHaveLength(150);

    service.fault = () => ({ body: { success: 1, reviews: same, cursor: `A+${service.calls.length}=` } });
    const [, fresh] = await OPENERS.steam([], { url: service.url });
    expect(idsOf(await fresh.poll())).toEqual(['x']);
  });

  test('an empty page in the middle costs no review', async () => {
    const [service, puller] = await OPENERS['app-store'](written(200));
    service.fault = ({ path }) => (path.includes('page=3/') ? { body: { feed: {} } } : undefined);
    expect(await puller.poll()).toHaveLength(100);
    service.fault = () => undefined;
    expect(await puller.poll()).toHaveLength(100);
  });

  test('a cursor that has expired makes the walk start again', async () => {
    const [service, puller] = await OPENERS['google-play'](written(450));
    puller.refuses = () => puller.taken.length >= 300;
    await expect(puller.poll()).rejects.toThrow();
    puller.refuses = () => false;
    let expired = 0;
    service.fault = ({ query }) => (query.token === '300' && expired++ === 0 ? { status: 400 } : undefined);
    expect(await puller.poll()).toHaveLength(150);
  });

  test('a review that appears a day after its time is found behind newer ones', async () => {
    const [service, puller] = await OPENERS['app-store'](
      written(100).map((review, index) => ({ ...review, updated: FIRST_SECOND + index * 600 })),
    );
    await puller.poll();
    service.reviews.push({ ...written(1, 500)[0], updated: FIRST_SECOND + 1 });
    expect(idsOf(await puller.poll())).toEqual(['r500']);
  });

  test("Apple's feed ends at 500, and an unknown country keeps no other from being read", async () => {
    const [, puller] = await OPENERS['app-store'](written(520), { countries: ['fr', 'US', 'de'] });
    await expect(puller.poll()).rejects.toThrow('in fr, the App Store has no app 1');
    expect(idsOf(puller.taken)).toEqual(idsOf(written(500, 20)));
  });

  test('an entry that is no valid review is named, and its neighbours count', async () => {
    const [, puller] = await OPENERS.trustpilot([...written(2), { ...written(1, 2)[0], stars: 9 }]);
    expect(idsOf(await puller.poll())).toEqual(['r0', 'r1']);
    expect(puller.skipped).toEqual([expect.stringMatching(/^review r2: rating: 9 is outside/)]);
  });
});

describe('Trustpilot', () => {
  test("deletes its own reviews that are listed as deleted, once, and not other businesses'", async () => {
    const [service, puller] = await OPENERS.trustpilot(written(5));
    await puller.poll();
    service.deleted = ['theirs1', 'theirs2', 'r3'];
    service.reviews.splice(3, 1);
    expect(await puller.poll()).toEqual([
      { type: 'review', productId: 'kettle', source: 'trustpilot', id: 'r3', deleted: true },
    ]);
    expect(await puller.poll()).toEqual([]);
  });

  test('finds the edit of a review older than those it remembers, in a few calls a poll', async () => {
    const [service, puller] = await OPENERS.trustpilot(written(1500));
    await puller.poll();
    await puller.poll();
    Object.assign(service.reviews[0], { text: 'They sent a new lid.', updated: LATER });
    service.calls.length = 0;
    const news = [...(await puller.poll()), ...(await puller.poll()), ...(await puller.poll())];
    expect(idsOf(news)).toEqual(['r0']);
    expect(service.calls.length).toBeLessThanOrEqual(3 * 7);
  });
});

describe('secrets', () => {
  test('a token that is refused in mid-run is renewed', async () => {
    const [service, puller] = await OPENERS['google-play'](written(250));
    service.fault = () => {
      if (service.calls.length === 3) service.token = 'expired';
    };
    expect(await puller.poll()).toHaveLength(250);
    expect(service.calls.filter(({ path }) => path === '/token')).toHaveLength(2);
  });

  test.each([
    ['trustpilot', 'wrong-key-41', /answered 401. Check that its key is/],
    ['trustpilot', 'wrong-key-41\nmore', /its key is not one line/],
    ['app-store-connect', standIns.appleKey().pem, /answered 401. Check that keyId, issuerId/],
    ['app-store-connect', 'wrong-key-41', /not the whole .p8 file/],
    ['google-play', '{"private_key": wrong-key-41', /not a service account's whole JSON key file/],
    ['google-play', ' ', /it has no key. Set ASPECTRANK_GOOGLE_PLAY_KEY/],
  ])('a wrong key for %s is answered with advice, and not repeated (%#)', async (kind, key, advice) => {
    const [, puller] = await OPENERS[kind](written(1), {}, key);
    const error = await puller.poll().catch((thrown) => thrown);
    expect(error.message).toMatch(advice);
    expect(error.stack + JSON.stringify(error)).not.toMatch(/wrong-key|PRIVATE/);
  });

  test('no link, redirect or key file leads a secret to another origin', async () => {
    const other = await standIns.bystander();
    const [apple, fromApple] = await OPENERS['app-store-connect'](written(250));
    apple.linksTo = other.url;
    expect(await fromApple.poll()).toHaveLength(250);

    const [shop, fromShop] = await OPENERS.trustpilot(written(1));
    shop.fault = () => ({ status: 302, headers: { location: other.url } });
    await expect(fromShop.poll()).rejects.toThrow('A secret follows no redirect');

    const { account } = await standIns.googlePlay([]);
    const [, fromPlay] = await OPENERS['google-play'](
      written(1),
      {},
      JSON.stringify({ ...account, token_uri: other.url }),
    );
    expect(await fromPlay.poll()).toHaveLength(1);
    expect(other.calls).toEqual([]);
  });
});

test.each([
  [
    { kind: 'trustpilot', business: 'a.example', apiKey: 'secret-41' },
    'source 1 (trustpilot): apiKey does not belong in this file',
  ],
  [
    { kind: 'trustpilot', business: 'a.example', keyEnv: 'secret-41' },
    'keyEnv: expected the name of an environment variable',
  ],
  [
    { kind: 'steam', app: 620, url: 'http://me:secret-41@proxy.example' },
    'url: expected no user, password or query',
  ],
  [{ kind: 'steam', app: 620, every: 15 }, 'every: expected a length such as'],
  [{ kind: 'steam', app: '../620' }, 'app: expected the number after /app/'],
  [{ kind: 'app-store', app: 1, country: 'us' }, 'Unrecognized key: "country"'],
  [{ kind: 'yelp' }, 'sources.0.kind: Invalid option'],
])('a sources file with %j is refused with its cause', async (entry, cause) => {
  const { message } = await readSources(sourcesFile([entry])).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('secret-41');
});

test("both of Apple's kinds may read one app only into different products", async () => {
  const connect = { kind: 'app-store-connect', app: 'id1', keyId: 'KEY1', issuerId: 'team' };
  const beside = (product) => readSources(sourcesFile([{ kind: 'app-store', app: 1, product }, connect]));
  await expect(beside(undefined)).rejects.toThrow('could count its reviews twice');
  expect(await beside('public')).toHaveLength(2);
});

test('a rate limit lets a burst through, and then no more than its calls in any stretch', () => {
  const limit = new RateLimit(3, 1000);
  expect([0, 10, 20, 30, 40, 2500].map((now) => limit.book(now))).toEqual([0, 0, 0, 970, 970, 0]);
});

test('whenever polls fail and reviews come or are edited, a few quiet polls end with every last version', async () => {
  const step = fc.record({
    added: fc.nat(25),
    edited: fc.array(fc.nat(), { maxLength: 3 }),
    failsAtCall: fc.nat(6),
  });
  const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
    const [listed, taken] = [new Map(), new Map()];
    let [clock, callsLeft, position] = [0, 0, undefined];
    const write = (id) =>
      listed.set(id, { id, text: `At ${++clock}`, updatedAt: new Date(clock * 1000).toISOString() });
    const listing = {
      key: '',
      lateMs: 0,
      async page(cursor) {
        if (callsLeft-- === 0) throw new Error('outage');
        const reviews = [...listed.values()]
          .filter(({ updatedAt }) => !cursor || updatedAt < cursor)
          .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
          .slice(0, 4);
        return { reviews, next: reviews.at(-1)?.updatedAt };
      },
    };
    const destination = {
      remembers: 6,
      submit: async (reviews) => void reviews.map(({ id, text }) => taken.set(id, text)),
      position: async () => position,
      async move(_key, moved) {
        position = moved;
      },
    };
    const poll = (calls) => {
      callsLeft = calls;
      return pollListing(listing, { productId: 'kettle' }, destination).catch(({ message }) =>
        expect(message).toBe('outage'),
      );
    };
    for (const { added, edited, failsAtCall } of steps) {
      for (let count = 0; count < added; count++) write(`r${listed.size}`);
      for (const index of listed.size > 0 ? edited : []) write(`r${index % listed.size}`);
      await poll(failsAtCall);
    }
    await poll(Infinity);
    await poll(Infinity);
    expect(taken).toEqual(new Map(Array.from(listed.values(), ({ id, text }) => [id, text])));
    taken.clear();
    await poll(2);
    expect([taken.size, position.gaps]).toEqual([0, []]);
  });
  await fc.assert(property, { numRuns: 200 });
});

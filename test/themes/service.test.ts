import { describe, expect, test } from 'vitest';
import { patiently, useServers } from '../distributed/support/fixtures.ts';
import { emptyRedis, freshOptions } from '../distributed/support/options.ts';
import { listen } from '../server/service.ts';
import { scratchFolder, startServing } from '../support/command.ts';
import { idsOf, REVIEWS, reviewsOf, SHORT_CORD } from './reviews.ts';

async function serve(args) {
  const server = await startServing(['serve', '--threads', '1', ...args]);
  await patiently(async () => expect((await fetch(`${server.url}/readyz`)).status).toBe(200));
  const send = (method, path, body, headers) =>
    fetch(`${server.url}/v1/${path}`, { method, headers, body: body && JSON.stringify(body) });
  const get = async (path) => (await send('GET', `products/blender/${path}`)).json();
  return {
    url: server.url,
    send,
    get,
    /** Waits until the published themes pass the check. */
    themes: (check) =>
      patiently(async () => {
        const message = await get('themes');
        check(message);
        return message;
      }),
    async stop() {
      server.child.kill('SIGTERM');
      expect(await server.exited, server.stderr).toBe(0);
    },
  };
}

async function served(args) {
  const service = await serve(args);
  expect((await service.send('POST', 'reviews', REVIEWS)).status).toBe(202);
  return { service, first: await service.themes(({ reviews }) => expect(reviews).toBe(REVIEWS.length)) };
}

/** `fresh` gives the options of a new deployment. `forget` makes it lose all that it may lose. */
function servesThemes(fresh, forget) {
  test('each count leads to its quotations, a new trouble becomes a theme, and subscribers hear of it', async () => {
    const { service, first } = await served(fresh());
    const [leak] = first.themes;
    const { items, total } = await service.get(`themes/${leak.id}/mentions`);
    expect([total, items.map(({ reviewId }) => reviewId).sort()]).toEqual([leak.reviews, idsOf('leak')]);
    expect((await service.get('themes/unexplained/mentions')).total).toBe(idsOf('vague').length);
    expect((await service.send('GET', 'products/blender/themes/t0/mentions')).status).toBe(404);

    const events = await listen(`${service.url}/v1/events?types=themes`);
    await service.send('POST', 'reviews', reviewsOf('cord', SHORT_CORD, 4));
    await patiently(() => {
      const { themes } = events.messages.at(-1);
      expect(themes.find(({ name }) => /cord|cable/.test(name)).reviews).toBe(SHORT_CORD.length);
      expect(themes[0].id).toBe(leak.id);
    });
  });

  test('ids and a stored rename outlast a restart and a lost cache', async () => {
    const args = fresh();
    const { service, first } = await served(args);
    // These move the centres, so that a search from nothing would make other ids.
    await service.send(
      'POST',
      'reviews',
      reviewsOf(
        'more',
        REVIEWS.slice(0, 10).map(({ text }) => text),
        1,
      ),
    );
    const taxonomy = { themes: { 'Jug leaks': { includes: [first.themes[0].id] } } };
    expect((await service.send('PUT', 'taxonomy?product=blender', taxonomy)).status).toBe(200);
    const before = await service.themes((message) =>
      expect(message.themes[0]).toMatchObject({ id: first.themes[0].id, name: 'Jug leaks', reviews: 16 }),
    );
    await service.stop();
    await forget();

    const again = await serve(args);
    await again.send('POST', 'reviews', [{ productId: 'blender', id: 'last', text: 'Thanks.' }]);
    const after = await again.themes(({ reviews }) => expect(reviews).toBe(before.reviews + 1));
    const listOf = ({ themes }) => themes.map(({ id, name, reviews }) => [id, name, reviews]);
    expect(listOf(after)).toEqual(listOf(before));
    expect(after.themes.map(({ id }) => id).sort()).toEqual(first.themes.map(({ id }) => id).sort());
  });

  test('of two edits of one version exactly one counts, and it applies to the whole history', async () => {
    const { service } = await served(fresh());
    const etag = (await service.send('GET', 'taxonomy')).headers.get('etag');
    const names = ['Too noisy', 'Too loud'];
    const answers = await Promise.all(
      names.map((name) => service.send('PUT', 'taxonomy', { themes: { [name]: {} } }, { 'if-match': etag })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
    const winner = answers.findIndex(({ ok }) => ok);
    const held = await service.send('GET', 'taxonomy');
    expect(held.headers.get('etag')).toBe(answers[winner].headers.get('etag'));
    expect(Object.keys((await held.json()).themes)).toEqual([names[winner]]);
    await service.themes(({ themes }) =>
      expect(themes.filter(({ defined }) => defined)).toMatchObject([{ name: names[winner], reviews: 6 }]),
    );

    expect((await service.send('PUT', 'taxonomy', {})).status).toBe(200);
    await service.themes(({ themes }) => expect(themes.map(({ defined }) => defined)).not.toContain(true));
  });

  test("a deleted product's themes hold none of its words", async () => {
    const { service } = await served(fresh());
    const events = await listen(`${service.url}/v1/events?types=themes`);
    await service.send('DELETE', 'products/blender');
    await patiently(() =>
      expect(events.messages.at(-1)).toMatchObject({ reviews: 0, themes: [], catalogue: { found: [] } }),
    );
  });
}

describe('embedded', { timeout: 60_000 }, () => {
  const fresh = () => ['--data', scratchFolder()];
  servesThemes(fresh, () => {});

  test('a faulty taxonomy is refused with its cause, and changes nothing', async () => {
    const { send } = await serve(fresh());
    for (const [body, status, cause] of [
      [{ merges: {} }, 400, 'is no section'],
      [{ split: ['lid'], ignore: ['lids'] }, 400, 'can only be one'],
      [{ themes: { leaks: { kind: 'bug' } } }, 400, 'kind'],
      [{ themes: { leaks: { examples: ['x'.repeat(600_000)] } } }, 413, '0.5 MiB'],
    ]) {
      const answer = await send('PUT', 'taxonomy', body);
      expect([answer.status, (await answer.json()).error.message]).toEqual([
        status,
        expect.stringContaining(cause),
      ]);
    }
    expect(await (await send('GET', 'taxonomy')).json()).toEqual({ themes: {} });
  });
});

describe('distributed', () => {
  const servers = useServers();
  servesThemes(
    () => freshOptions(servers),
    () => emptyRedis(servers),
  );
});

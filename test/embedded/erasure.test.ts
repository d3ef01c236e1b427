import { expect, test } from 'vitest';
import { placeOf, saveEdit } from '../../src/messages/taxonomy-sections.ts';
import { addExample, exclude, hide, merge } from '../../src/messages/theme-edits.ts';
import { openFolder } from '../../src/runtime/embedded/folder.ts';
import { LmdbTables } from '../../src/runtime/embedded/tables.ts';
import { incidentReviews } from '../distributed/support/fixtures.ts';
import { eventually, scratchFolder, startServing, textIn } from '../support/command.ts';
import { receiver } from '../trends/receiver.ts';

const DELETED_WORDS = /pangolin|narwhal|axolotl|quokka|marmoset|dugong/g;

async function serve(folder, ...more) {
  const server = await startServing(['serve', '--data', folder, '--threads', '1', ...more]);
  const ask = async (path, method = 'GET', body = undefined) =>
    (await fetch(`${server.url}/v1/${path}`, { method, body: body && JSON.stringify(body) })).json();
  const holds = (counts) =>
    eventually(async () => {
      const { items } = await ask('products');
      expect(Object.fromEntries(items.map(({ productId, reviews }) => [productId, reviews]))).toEqual(counts);
    });
  const stop = (signal) => server.child.kill(signal) && server.exited;
  return { ask, holds, stop };
}

/** Of many lengths, so that some lie within LMDB's pages and some on pages of their own. */
const reviewsOf = (productId, word) =>
  Array.from({ length: 100 }, (_, n) => ({
    productId,
    id: `r${n}`,
    rating: 1 + (n % 5),
    text: `The lid is as flimsy as a ${word}. `.repeat(1 + (n % 10 === 0 ? n : n % 4)),
  }));

test.for(['SIGTERM', 'SIGKILL'])(
  'after %s and a start, no file holds deleted words, and the rest is whole',
  async (signal) => {
    const folder = scratchFolder();
    const first = await serve(folder, '--analyzer', 'classic');
    const [gone, kept] = [reviewsOf('gone', 'pangolin'), reviewsOf('kept', 'teapot')];
    const single = (text, fields) => ({ productId: 'kept', id: 'single', text, ...fields });
    await first.ask('reviews', 'POST', [
      ...gone.flatMap((review, n) => [review, kept[n]]),
      single('The lid smells of narwhal.', { source: 'north' }),
      single('The lid smells of axolotl.', { source: 'north', importId: 'edit' }),
      single('The lid is fine.', { source: 'south' }),
      single('A dead letter about a quokka.'),
      single('The lid is fine.', { id: 'other', source: 'north' }),
      single('The lid is fine.', { id: 'other', source: 'south' }),
      single('A dead letter that stays.', { id: 'other' }),
      single('Undone, like a marmoset.', { id: 'undone', importId: 'mistake' }),
      single('Deleted by an import, like a dugong.', { id: 'imported' }),
    ]);
    await first.holds({ gone: 100, kept: 106 });
    expect(new Set(textIn(folder).match(DELETED_WORDS)).size).toBe(6);

    expect(await first.ask('products/kept/reviews/single', 'DELETE')).toMatchObject({
      error: { code: 'conflict' },
    });
    await first.ask('products/kept/reviews/single?source=north', 'DELETE');
    await first.ask('products/gone', 'DELETE');
    await first.ask('reviews', 'POST', [
      { type: 'import-undo', productId: 'kept', importId: 'mistake' },
      { productId: 'kept', id: 'imported', deleted: true, importId: 'cleaning' },
    ]);
    await first.stop(signal);

    const second = await serve(folder, '--analyzer', 'classic');
    await second.holds({ kept: 103 });
    await eventually(() => expect(textIn(folder).match(DELETED_WORDS)).toBeNull());
    expect(textIn(folder)).toMatch('A dead letter that stays');
    await second.ask('reviews', 'POST', single('Written to the new file.', { id: 'later' }));
    await second.stop('SIGKILL');
    await (await serve(folder, '--analyzer', 'classic')).holds({ kept: 104 });
  },
);

test('alerts, themes, edits of them and waiting webhooks keep no words of a deleted product', async () => {
  const folder = scratchFolder();
  const { url, requests } = await receiver(new Array(100).fill(503));
  const server = await serve(folder, '--webhook', url);
  const reviews = incidentReviews().map((review) =>
    review.rating === 1
      ? { ...review, text: 'The handle snapped off like a pangolin.', createdAt: new Date().toISOString() }
      : review,
  );
  await server.ask('reviews', 'POST', reviews);
  await eventually(async () => {
    expect(JSON.stringify(await server.ask('products/toaster/themes'))).toMatch('pangolin');
    expect(JSON.stringify(await server.ask('products/toaster/alerts'))).toMatch('pangolin');
    expect(requests.length).toBeGreaterThan(0);
  });
  const { themes } = await server.ask('products/toaster/themes');
  const theme = themes.find(({ name }) => name.includes('pangolin'));
  const other = themes.find((each) => each !== theme);
  const routes = {
    read: async (product = '') => ({
      taxonomy: await server.ask(`taxonomy${product && `?product=${product}`}`),
    }),
    write: (product, taxonomy) => server.ask(`taxonomy?product=${product}`, 'PUT', taxonomy),
  };
  const place = placeOf(theme.quotes[0]);
  for (const edit of [
    exclude(theme, place),
    addExample(theme, place),
    merge([theme, other], theme.name),
    hide(theme),
  ])
    await saveEdit(edit, 'toaster', routes);
  await eventually(async () =>
    expect((await server.ask('products/toaster/themes')).hidden).toMatchObject([{ id: theme.id }]),
  );
  await server.ask('products/toaster', 'DELETE');
  await server.holds({});
  await server.stop('SIGTERM');
  expect(textIn(folder).match(/.{0,80}pangolin/g)).toBeNull();
}, 120_000);

test('reads go on while the file is written afresh, and no write made meanwhile is lost', async () => {
  const folder = await openFolder(scratchFolder());
  const tables = new LmdbTables(folder);
  const keys = Array.from({ length: 5000 }, (_, n) => `key ${n}`);
  await folder.write(() => tables.write(keys.map((key) => ['table', key, `"${key}"`])));
  const before = folder.write(() => tables.write([['table', 'before', '1']]));
  const rewritten = folder.rewrite(async () => expect(await tables.get('table', ['before'])).toEqual(['1']));
  const during = folder.write(() => tables.write([['table', 'during', '2']]));
  await Promise.all([before, rewritten, during]);
  await expect(folder.rewrite(() => Promise.reject(new Error('no room')))).rejects.toThrow('no room');
  expect(await tables.get('table', ['before', 'during', ...keys])).toEqual([
    '1',
    '2',
    ...keys.map((key) => `"${key}"`),
  ]);
  await folder.close();
});

import { expect, test } from 'vitest';
import { startCommand } from '../support/command.ts';
import { drop, openFollowing, serve, shows, useBrowser } from './pages.ts';
import { KETTLE_REVIEWS, REVIEWS } from './reviews.ts';

const open = useBrowser();

test('the page follows new reviews, outlasts a restart, and notices a deletion', async () => {
  const server = await serve(REVIEWS);
  const page = await open(`${server.url}/#/overview?product=kettle`);
  const counts = (reviews) => shows(page.locator('main'), new RegExp(`Reviews\\s+${reviews}`));
  const post = (id) => server.post({ productId: 'kettle', id, rating: 3 });
  await counts(KETTLE_REVIEWS);
  await post('first');
  await counts(KETTLE_REVIEWS + 1);

  server.child.kill('SIGKILL');
  await page.getByText('Disconnected from the server').waitFor();
  await counts(KETTLE_REVIEWS + 1);
  startCommand(['serve', '--data', server.data, '--threads', '1', '--port', new URL(server.url).port]);
  await page.getByRole('button', { name: 'Live' }).waitFor();
  await page.getByRole('button', { name: 'Live' }).click();
  await post('second');
  await page.getByRole('button', { name: 'Paused' }).click();
  await counts(KETTLE_REVIEWS + 2);

  await server.call('products/kettle', { method: 'DELETE' });
  await page.getByText('There are no reviews of “kettle”').waitFor();
});

test.each([
  ['summary', 'overview?product=tent', 'The zipper is terrible.'],
  ['trend', 'trends?product=tent&period=day', /May 4\s–\s9, 2026/],
])('a %s event with no ranking event brings the page up to date', async (type, address, shown) => {
  const review = (id, text, createdAt) => ({ productId: 'tent', id, rating: 2, text, createdAt });
  const server = await serve([review('a', 'The poles are great.', '2026-05-04T10:00:00Z')]);
  const page = await openFollowing(open, type, `${server.url}/#/${address}`);
  await server.post(review('b', 'The zipper is terrible.', '2026-05-09T10:00:00Z'));
  await shows(page.locator('main'), shown);
});

test('a token is asked for when it is needed, and never put in an address', async () => {
  const args = ['--read-token', 'secret-read', '--write-token', 'secret-write'];
  const page = await open((await serve(REVIEWS, { args, token: 'secret-write' })).url);
  const addresses = [];
  page.on('request', (request) => addresses.push(request.url()));
  const enter = async (token) => {
    await page.getByLabel('Token', { exact: true }).fill(token);
    await page.keyboard.press('Enter');
  };
  await enter('secret-wrong');
  await page.getByText('did not accept').waitFor();
  await enter('secret-read');
  await page.getByRole('link', { name: 'Brio Kettle' }).waitFor();
  await page.getByRole('button', { name: 'Live' }).waitFor();

  await drop(page, { 'watch.csv': 'rating,text\n1,The strap is terrible.\n5,The strap is excellent.' });
  await page.getByText('Importing needs the write token').waitFor();
  await enter('secret-mistyped');
  await page.getByText('did not accept').waitFor();
  expect(await page.evaluate('Object.values(sessionStorage)')).toEqual(['secret-read']);
  await enter('secret-write');
  await page.getByRole('button', { name: 'Import 2 reviews' }).click();
  await page.getByText('Imported 2 reviews').waitFor();
  expect([...addresses, page.url()].join()).not.toContain('secret');

  await page.getByRole('button', { name: 'Forget the token' }).click();
  await page.getByText('This server asks for a token').waitFor();
});

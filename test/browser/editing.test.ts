import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, scratchFolder } from '../support/command.ts';
import { quotesIn, region, serve, shows, themeRow, useBrowser } from './pages.ts';
import { MARKUP } from './reviews.ts';
import { STRAY, TENT } from './themed.ts';

const open = useBrowser();

async function start(options = {}) {
  const server = await serve(TENT, options);
  const page = await open(`${server.url}/#/overview?product=tent`);
  const stored = async () => (await (await server.call('taxonomy?product=tent')).json()).themes;
  const store = (themes, query = '?product=tent') =>
    server.call(`taxonomy${query}`, { method: 'PUT', body: JSON.stringify({ themes }) });
  return { page, stored, store };
}

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function choose(page, theme, item) {
  await themeRow(page, theme).getByRole('button', { name: /^Edit/ }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function rename(page, theme, name) {
  await choose(page, theme, 'Rename');
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.keyboard.press('Enter');
}

const linkOf = (page, theme) => themeRow(page, theme).getByRole('link').first();
const addressOf = (page, theme) => linkOf(page, theme).getAttribute('href');
const isGone = (page, theme) => themeRow(page, theme).waitFor({ state: 'detached' });

test('a defined theme counts past reviews, keeps its address when renamed, and can be removed', async () => {
  const { page, stored } = await start();
  await press(page, 'Define a theme');
  await page.getByLabel('Name', { exact: true }).fill('charged twice');
  await page.getByLabel('Examples').fill('They charged my card twice\n\n  I was billed two times ');
  await press(page, 'Define');
  await shows(region(page, 'Defined and hidden'), /charged twice\s+Problem\s+1 review\b/);
  expect((await stored())['charged twice'].examples).toEqual([
    'They charged my card twice',
    'I was billed two times',
  ]);

  await page.getByRole('link', { name: 'Back to the overview' }).click();
  const address = await addressOf(page, 'charged twice');
  await rename(page, 'charged twice', 'double billing');
  await shows(themeRow(page, 'double billing'), STRAY);
  expect(await addressOf(page, 'double billing')).toBe(address);

  await page.getByRole('link', { name: 'Your themes' }).click();
  await press(page, 'Remove');
  await page.getByText('None yet').waitFor();
  expect(await stored()).toEqual({});
});

test('a renamed theme keeps its reviews and its address, and its name is text and its own', async () => {
  const { page } = await start();
  const address = await addressOf(page, 'zipper');
  const name = `Zips ${MARKUP}`;
  await rename(page, 'zipper', name);
  await shows(themeRow(page, name), /\b40\s/);
  expect(await addressOf(page, name)).toBe(address);
  expect(await page.locator('img[onerror], b').count()).toBe(0);

  await rename(page, 'delivery', name);
  await page.getByText('You already have a theme of this name').waitFor();
  expect(await page.getByRole('button', { name: 'Rename' }).isDisabled()).toBe(true);
});

test('merged themes count together, the old address leads on, and undo parts them', async () => {
  const { page, stored } = await start();
  const [zipper, delivery] = [await addressOf(page, 'zipper'), await addressOf(page, 'delivery')];
  await choose(page, 'zipper', 'Merge');
  await page.getByLabel('Name', { exact: true }).fill('bad orders');
  await page.getByPlaceholder('Search the themes').fill('delivery');
  await page.getByRole('option').click();
  await press(page, 'Merge');
  await shows(themeRow(page, 'bad orders'), /\b64\s/);

  await page.evaluate((hash) => location.assign(hash), delivery);
  await shows(page.locator('main'), /bad orders.*64 reviews, newest first/s);
  expect(new URL(page.url()).hash).toBe(zipper);

  await press(page, 'Undo');
  await shows(page.locator('main'), /zipper broke.*40 reviews, newest first/s);
  expect(await stored()).toEqual({});
});

test('a hidden theme leaves the list until it is shown again', async () => {
  const { page, stored } = await start();
  await choose(page, 'delivery', 'Hide');
  await isGone(page, 'delivery');
  expect(JSON.stringify(await stored())).not.toMatch('delivery');
  await page.getByRole('link', { name: 'Your themes' }).click();
  await shows(region(page, 'Defined and hidden'), /delivery.*Hidden/s);
  await press(page, 'Show again');
  await shows(region(page, 'Defined and hidden'), /delivery.*24 reviews/s);
});

test('a quotation that does not belong leaves the theme, with those like it', async () => {
  const { page, stored } = await start();
  await linkOf(page, 'zipper').click();
  const said = region(page, 'What people say');
  const unwanted = said.locator('figure').filter({ hasText: 'second night' }).first();
  const clause = await unwanted.locator('mark').innerText();
  await press(unwanted, 'Does not belong');
  await eventually(async () => expect((await quotesIn(said)).join()).not.toContain('second night'));
  await shows(said, '20 reviews');
  expect(Object.values(await stored())).toMatchObject([{ not: [{ field: 'text' }] }]);
  expect(JSON.stringify(await stored())).not.toMatch(new RegExp(`${clause}|zipper`));
});

test('an unexplained review that is added to a theme is counted in it', async () => {
  const { page, stored } = await start();
  await page.getByRole('link', { name: 'Read them' }).click();
  const said = region(page, 'What people say');
  await shows(said, '16 reviews');
  await press(said.locator('figure').filter({ hasText: STRAY }), 'Add to a theme');
  await page.getByPlaceholder('Search the themes').fill('service');
  await page.getByRole('option').click();
  await press(page, 'Add');
  await shows(page.getByRole('status', { name: 'Last edit' }), /Added an example to “.*service/);
  expect(Object.values(await stored())).toMatchObject([{ examples: [{ from: 0, to: STRAY.length }] }]);
  await shows(said, '15 reviews');
  await page.getByRole('link', { name: 'Back to the overview' }).click();
  await shows(themeRow(page, 'service'), /\b13\s/);
});

test('an edit and its undo both keep what someone else has saved meanwhile', async () => {
  const { page, stored, store } = await start();
  const statuses = [];
  page.on(
    'response',
    (response) => response.request().method() === 'PUT' && statuses.push(response.status()),
  );
  let raced = false;
  await page.route('**/taxonomy?*', async (route) => {
    if (route.request().method() === 'PUT' && !raced) {
      raced = true;
      await store({ 'bent pegs': {} });
    }
    await route.continue();
  });
  await rename(page, 'zipper', 'zips');
  await shows(page.getByRole('status', { name: 'Last edit' }), 'Renamed to “zips”');
  expect(statuses).toEqual([412, 200]);

  await store({ ...(await stored()), 'torn floor': {} });
  await press(page, 'Undo');
  await shows(page.getByRole('status', { name: 'Last edit' }), 'Undone');
  expect(Object.keys(await stored())).toEqual(['bent pegs', 'torn floor']);
});

test("a theme of the server's file or of all products is hidden by a namesake, and keeps its name", async () => {
  const file = join(scratchFolder(), 'taxonomy.yaml');
  writeFileSync(file, 'themes:\n  late delivery:\n    examples: [The delivery was late]\n');
  const { page, stored, store } = await start({ args: ['--taxonomy', file] });
  await store({ 'broken zipper': { examples: ['The zipper broke'] } }, '');
  for (const name of ['late delivery', 'broken zipper']) {
    await themeRow(page, name).getByRole('button', { name: /^Edit/ }).click();
    expect(await page.getByRole('menuitem', { name: 'Named for all products' }).isDisabled()).toBe(true);
    await page.getByRole('menuitem', { name: 'Hide' }).click();
    await isGone(page, name);
  }
  expect(await stored()).toMatchObject({
    'late delivery': { hidden: true },
    'broken zipper': { hidden: true, examples: ['The zipper broke'] },
  });
});

test('an edit asks for the write token, and one that fails can be tried again', async () => {
  const args = ['--read-token', 'secret-read', '--write-token', 'secret-write'];
  const { page } = await start({ args, token: 'secret-write' });
  const enter = async (token) => {
    await page.getByLabel('Token', { exact: true }).fill(token);
    await page.keyboard.press('Enter');
  };
  await enter('secret-read');
  await choose(page, 'delivery', 'Hide');
  await page.getByText('Editing needs the write token').waitFor();
  await page.route('**/taxonomy?*', (route) => route.abort());
  await enter('secret-write');
  await page.getByText('Not saved. The server cannot be reached.').waitFor();
  await page.unrouteAll();
  await press(page, 'Try again');
  await isGone(page, 'delivery');
});

import { expect, test } from 'vitest';
import { region, serve, shows, useBrowser } from './pages.ts';
import { MARKUP } from './reviews.ts';

const open = useBrowser();

const SAID = {
  'The cart is terrible.': 6,
  'The basket is terrible.': 4,
  'The screen is excellent.': 5,
  'The display is excellent.': 3,
  'The delivery was awful.': 2,
};
const REVIEWS = Object.entries(SAID)
  .flatMap(([text, count]) => Array.from({ length: count }, () => text))
  .map((text, id) => ({ productId: 'shop', id: `r${id}`, rating: text.includes('excellent') ? 5 : 2, text }));

async function start(hash = 'overview?product=shop') {
  const server = await serve(REVIEWS);
  const page = await open(`${server.url}/#/${hash}`);
  const stored = async () => (await server.call('taxonomy?product=shop')).json();
  return { page, stored, table: region(page, 'What moves the rating') };
}

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function choose(page, button, item) {
  await press(page, button);
  await page.getByRole('menuitem', { name: item }).click();
}

test('a suggested merge takes one press and is undone by another, and a dismissed one stays away', async () => {
  const { page, stored, table } = await start();
  await press(page, 'Merge basket into cart');
  await shows(table, /cart\s+(thin\s+)?10 reviews/i);
  await press(page, 'Undo');
  await shows(table, /basket\s+(thin\s+)?4 reviews/i);
  expect(await stored()).toEqual({ themes: {} });

  await press(page, 'Keep basket apart from cart');
  await page.reload();
  await page.waitForResponse(/\/merges/);
  await shows(table, 'basket');
  expect(await page.getByRole('group', { name: 'Suggested merges' }).count()).toBe(0);
});

test('aspects are merged, split and hidden in the ranking, and each change can be taken back', async () => {
  const { page, table } = await start();
  await choose(page, 'Edit cart', 'Merge');
  await page.getByPlaceholder('Search the aspects').fill('basket');
  await page.getByRole('option').click();
  await press(page, 'Merge');
  await shows(table, /cart\s+(thin\s+)?10 reviews/i);

  await choose(page, 'Edit screen', 'Split');
  await page.getByPlaceholder('Choose or type a word').click();
  await page.getByRole('option', { name: 'display' }).click();
  await press(page, 'Split');
  await shows(table, /display\s+(thin\s+)?3 reviews/i);

  await choose(page, 'Edit cart', 'Hide');
  await page.getByRole('button', { name: 'Edit cart', exact: true }).waitFor({ state: 'detached' });
  expect(await table.innerText()).not.toContain('basket');

  await page.getByRole('link', { name: 'Your 4 changes' }).click();
  const changes = region(page, 'Aspects and corrections');
  await press(changes.getByRole('row').filter({ hasText: '“cart” is hidden' }), 'Take back');
  await page.getByRole('link', { name: 'Back to the overview' }).click();
  await shows(table, /cart\s+(thin\s+)?6 reviews/i);
});

test("an aspect's page follows it to a new name, which is text, and a quotation is corrected there", async () => {
  const { page, stored } = await start('aspect?product=shop&aspect=delivery');
  const name = MARKUP.toLowerCase().slice(0, 60).trim();
  await choose(page, 'Edit', 'Rename');
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name }).waitFor();
  const said = region(page, 'What people say');
  await shows(said, '2 reviews');
  expect(await page.locator('main').locator('img, b').count()).toBe(0);

  await press(said.locator('figure').first(), 'Correct');
  const dialog = page.getByRole('dialog');
  await dialog.getByText('Praise').click();
  await dialog.getByRole('combobox', { name: 'Aspect' }).fill('screen');
  await page.getByRole('option', { name: 'screen' }).click();
  await press(dialog, 'Correct');
  await shows(said, '1 review,');
  expect(JSON.stringify((await stored()).corrections)).not.toContain('delivery');
  await page.evaluate(() => location.assign('#/aspect?product=shop&aspect=screen&polarity=positive'));
  await shows(said, /9 reviews.*The delivery was awful/s);
  await press(page, 'Undo');
  await shows(said, '8 reviews');
});

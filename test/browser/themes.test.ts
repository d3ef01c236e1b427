import { expect, test } from 'vitest';
import { openFollowing, quotesIn, region, serve, shows, themeRow, useBrowser } from './pages.ts';
import { TENT } from './themed.ts';

const open = useBrowser();

const overviewOf = (server) => open(`${server.url}/#/overview?product=tent`);

test('the overview opens with the costliest theme, which leads to every review that it counts', async () => {
  const page = await overviewOf(await serve(TENT));
  const rows = region(page, 'What to fix first').locator('tbody tr');
  await shows(rows.nth(0), /zipper broke.*\b40\s+19%\s+−0\.\d\d ★\s+−0\.\d\d to −0\.\d\d/s);
  await shows(rows.nth(1), /delivery.*\b24\s/s);
  await shows(themeRow(page, 'bigger size'), 'Request');
  await shows(region(page, 'Praise'), /set up\s+100 reviews/);
  await shows(region(page, 'Rivals'), /Coleman\s+\d reviews/);
  expect(await page.getByRole('region').first().getAttribute('aria-label')).toBe('What to fix first');

  await rows.nth(0).getByRole('link', { name: /broke/ }).click();
  const said = region(page, 'What people say');
  await shows(said, '40 reviews, newest first');
  expect(await said.locator('mark').allInnerTexts()).toEqual(
    Array(15).fill(expect.stringMatching('zipper broke')),
  );
  await said.getByRole('button', { name: 'next page' }).click();
  await shows(said, '16–30 of 40');
  await region(page, 'Trend').locator('.recharts-bar-rectangle path').first().click();
  await shows(said, /\b10 reviews.*Mar 2, 2026/s);
});

test("an aspect's themes stand beneath it and on its page", async () => {
  const page = await overviewOf(await serve(TENT));
  const zipper = region(page, 'What moves the rating').locator('tbody').filter({ hasText: 'zipper' });
  await shows(zipper, /zipper broke[^\n]*\s+40/);
  await zipper.getByRole('link', { name: 'zipper', exact: true }).click();
  await shows(region(page, 'Themes'), /zipper broke[^\n]*\s+40 reviews/);
});

test('the unhappy reviews that no theme explains can be read', async () => {
  const page = await overviewOf(await serve(TENT));
  // Of 40 zippers, 24 deliveries, 15 that say nothing specific and one stray, the last 16.
  await page.getByText('20% of the 80 unhappy reviews are in none').waitFor();
  await page.getByRole('link', { name: 'Read them' }).click();
  const said = region(page, 'What people say');
  await shows(said, '16 reviews');
  expect(await quotesIn(said)).toContain('Terrible.');
});

test('themes follow the filter, and are compared', async () => {
  const page = await overviewOf(await serve(TENT));
  await themeRow(page, 'zipper').waitFor();
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByRole('combobox', { name: 'Version' }).click();
  await page.getByRole('option', { name: '2 (48)' }).click();
  await shows(themeRow(page, 'delivery'), /24\s+50%/);
  expect(await region(page, 'What to fix first').locator('tbody tr').count()).toBe(1);

  await page.locator('main').getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('link', { name: 'Versions 1 and 2' }).click();
  const first = region(page, 'Theme by theme').locator('tbody tr').first();
  await shows(first, /delivery.*beyond noise\s+0%\s+50%/s);
  await first.getByRole('link', { name: '50%' }).click();
  await shows(page.locator('main'), /Filter: version 2.*50% of 48 reviews/s);
});

test('a themes event alone brings the list up to date', async () => {
  const server = await serve(TENT);
  const page = await openFollowing(open, 'themes', `${server.url}/#/overview?product=tent`);
  await server.post({ ...TENT[0], id: 'new' });
  await shows(themeRow(page, 'zipper'), /\b41\s/);
});

test('without ratings themes are in order of count, and without a theme model there are none', async () => {
  const unrated = await overviewOf(await serve(TENT.map(({ rating: _rating, ...review }) => review)));
  await shows(
    region(unrated, 'What to fix first'),
    /most frequent first.*zipper.*40\s+19%\s+–.*delivery.*bigger size/s,
  );

  const classic = await overviewOf(await serve(TENT, { args: ['--analyzer', 'classic'] }));
  await shows(region(classic, 'What to fix first'), 'the classic analyzer finds none');
  await shows(region(classic, 'What moves the rating'), 'Aspects');
});

test('the views of themes fit a phone', async () => {
  const page = await open(`${(await serve(TENT)).url}/#/overview?product=tent`, {
    viewport: { width: 360, height: 740 },
  });
  for (const [link, text] of [
    [/zipper broke/, '40 reviews, newest first'],
    ['Read them', '16 reviews'],
    ['Your themes', 'None yet'],
  ]) {
    await region(page, 'What to fix first').getByRole('link', { name: link }).click();
    await shows(page.locator('main'), text);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
    await page.getByRole('link', { name: 'Back to the overview' }).click();
  }
  await themeRow(page, 'zipper').waitFor();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});

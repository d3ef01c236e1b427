import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventually } from '../support/command.ts';
import { expectInert, quotesIn, region, serve, shows, useBrowser } from './pages.ts';
import { KETTLE_REVIEWS, MARKUP, REVIEWS, SHOWN_MARKUP } from './reviews.ts';

const open = useBrowser();

test('the keyboard leads from the list to a ranking, and from a count to its quotations', async () => {
  const page = await open((await serve(REVIEWS)).url);
  const rows = page.locator('tbody tr');
  await shows(rows.nth(0), /Brio Kettle\s+\d open alert/);
  await shows(rows.nth(1), 'toaster');

  await page.keyboard.press('/');
  await page.keyboard.type('brio');
  await eventually(async () => expect(await rows.count()).toBe(1));
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await shows(page.locator('main'), new RegExp(`Reviews\\s+${KETTLE_REVIEWS}`));
  await shows(page.getByRole('link', { name: /^Weakest aspect/ }), 'Battery');
  await region(page, 'Weakest aspects')
    .getByRole('link', { name: /^battery: .* satisfaction 50%/ })
    .waitFor();
  await region(page, 'Summary').locator('blockquote').first().waitFor();

  await page.getByRole('link', { name: 'Complaint on battery: 120' }).press('Enter');
  await page.reload();
  const said = region(page, 'What people say');
  await shows(said, '120 reviews');
  expect(new Set(await quotesIn(said))).toEqual(new Set(['The battery is terrible.']));
  expect(new Set(await said.locator('mark').allInnerTexts())).toEqual(new Set(['battery']));
  await said.getByRole('button', { name: 'next page' }).click();
  await shows(said, '16–30 of 120');
});

test('an alert and a bar of the trend each lead to the reviews of their days', async () => {
  const page = await open(`${(await serve(REVIEWS)).url}/#/alerts?product=kettle`);
  const alert = page.getByRole('article').filter({ hasText: /complaint.*: cable/i });
  await shows(alert, 'The cable is terrible.');
  await alert.getByRole('link', { name: 'See the reviews' }).click();
  const said = region(page, 'What people say');
  await shows(said, '24 reviews');

  const trend = region(page, 'Trend');
  await trend.getByText('Day', { exact: true }).click();
  await eventually(async () => expect(await trend.locator('.recharts-bar-rectangle path').count()).toBe(4));
  expect(await trend.locator('.recharts-reference-area').count()).toBeGreaterThan(0);
  const bar = trend.locator('.recharts-bar-rectangle path').first();
  await bar.hover();
  await shows(trend.getByRole('status'), /Complaints\s+6\s+All reviews\s+10/);
  await bar.click();
  await shows(said, /\b6 reviews/);

  await page.mouse.move(0, 0);
  await trend.getByRole('application').focus();
  await page.keyboard.press('ArrowRight');
  await shows(trend.getByRole('status'), /All reviews\s+4/);
  await page.keyboard.press('Enter');
  await said.getByText('No review says this').waitFor();
  const first = page.url();
  await page.keyboard.press('ArrowRight');
  await eventually(async () => {
    await page.keyboard.press('Space');
    expect(page.url()).not.toBe(first);
  });
  const startOf = (address) => Date.parse(/start=([\d-]+)/.exec(address)[1]);
  expect(startOf(page.url()) - startOf(first)).toBe(86_400_000);

  await page.getByRole('link', { name: 'Trends' }).click();
  await shows(region(page, 'Leading aspects'), /cable.*battery/s);
  await page.evaluate("location.hash = '/trends?product=toaster'");
  await page.getByText('These reviews have no dates').waitFor();
});

test('a ranking can be filtered, downloaded, questioned and compared', async () => {
  const page = await open(`${(await serve(REVIEWS)).url}/#/overview?product=kettle`);
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByRole('combobox', { name: 'Version' }).click();
  await page.getByRole('option', { name: '2.0 (40)' }).click();
  await shows(page.getByRole('link', { name: /^Weakest aspect/ }), 'Cable');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download CSV' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/^"kettle",\d,"cable",.*,24,0,24,0,/m);

  await page.getByRole('link', { name: 'Ask' }).click();
  await page.getByLabel('Question').fill('What do people dislike about the battery?');
  await page.keyboard.press('Enter');
  await shows(region(page, 'Answer'), 'The battery is terrible.');

  await page.locator('main').getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('link', { name: 'Versions 1.0 and 2.0' }).click();
  const rows = region(page, 'Aspect by aspect').locator('tbody tr');
  await shows(rows.first(), /cable\s+beyond noise\s+0%\s+60%/);
  await region(page, 'Side B').getByLabel('Product').fill('toast');
  await page.getByRole('option', { name: 'toaster' }).click();
  await shows(rows.filter({ hasText: 'battery' }), /battery\s+beyond noise\s+25%\s+0%/);
});

test('aspects that the same people care about are shown as correlated', async () => {
  const page = await open(`${(await serve(REVIEWS)).url}/#/overview?product=toaster`);
  await shows(region(page, 'Correlations'), /design and price\s+\+(1|0\.[5-9])/);
});

test('markup in a review or a name stays text, and thin evidence is called thin', async () => {
  const page = await open((await serve(REVIEWS)).url);
  await page.getByRole('link', { name: `Name ${MARKUP}` }).click();
  await page.getByText('The evidence is thin').waitFor();
  await page.getByRole('link', { name: /^Complaint on screen/ }).click();
  await expectInert(page, SHOWN_MARKUP);
});

test('every view fits a phone, in the theme of the system until another is chosen', async () => {
  const { url } = await serve(REVIEWS);
  const page = await open(url, { viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
  for (const [address, text] of [
    ['', 'Brio Kettle'],
    ['overview?product=kettle', 'Satisfaction'],
    ['aspect?product=kettle&aspect=cable', 'The cable is terrible.'],
    ['trends?product=kettle', 'Leading aspects'],
    ['alerts?product=kettle', 'newest first'],
    ['ask?product=kettle&q=battery', 'Closest sentences'],
    ['compare?a.productId=kettle&b.category=kitchen', 'Aspect by aspect'],
    ['import', 'Drop review files here'],
    ['aspect?product=kettle&aspect=cable&page=99&period=x&until=2026-99-99', '16–24 of 24'],
    ['overview?product=kettle&from=soon', 'This cannot be shown'],
    ['nowhere', 'There is no such page'],
  ]) {
    await page.goto(`${url}/#/${address}`);
    await shows(page.locator('main'), text);
    expect(await page.evaluate('document.documentElement.scrollWidth'), address).toBe(360);
  }
  const scheme = () => page.evaluate('getComputedStyle(document.body).colorScheme');
  expect(await scheme()).toBe('dark');
  await page.getByRole('button', { name: 'Use the light theme' }).click();
  await page.reload();
  await eventually(async () => expect(await scheme()).toBe('light'));
});

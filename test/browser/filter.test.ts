import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventually } from '../support/command.ts';
import { dayTime } from '../support/opinions.ts';
import { quotesIn, region, serve, shows, useBrowser } from './pages.ts';

const open = useBrowser();

/**
 * A review a day from January to March. The shop's, on even days, fault the lid, and the app's praise it.
 * Every third day's is from Germany.
 */
const DAILY = Array.from({ length: 90 }, (_, day) => ({
  productId: 'kettle',
  id: `r${day}`,
  createdAt: dayTime(day),
  attributes: { country: day % 3 === 0 ? 'DE' : 'US' },
  ...(day % 2 === 0
    ? { source: 'shop', rating: 1, text: 'The lid is terrible.' }
    : { source: 'app', rating: 5, text: 'The lid is excellent.' }),
}));

const main = (page) => page.locator('main');
const said = (page) => region(page, 'What people say');
const bars = (page) => region(page, 'Trend').locator('.recharts-bar-rectangle path');
const counts = (locator, count) => eventually(async () => expect(await locator.count()).toBe(count));

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name }).click(),
  ]);
  return {
    name: file.suggestedFilename(),
    lines: readFileSync(await file.path(), 'utf8')
      .trimEnd()
      .split('\n'),
  };
}

test('a date that is typed slowly applies once it is whole, and an empty slice says so', async () => {
  const page = await open(`${(await serve(DAILY)).url}/#/overview?product=kettle`, { locale: 'en-US' });
  const asked = new Set();
  page.on('request', (request) => asked.add(new URL(request.url()).searchParams.get('to')));
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByLabel('From', { exact: true }).fill('2026-03-01');
  await page.getByLabel('To', { exact: true }).pressSequentially('03102026', { delay: 400 });
  await shows(main(page), /Reviews\s+10\b/);
  expect([...asked].filter((day) => day?.startsWith('0'))).toEqual([]);

  await page.getByLabel('From', { exact: true }).fill('2026-05-01');
  await page.getByText('Before the first day').waitFor();
  await shows(main(page), /Reviews\s+10\b/);
  await page.getByLabel('To', { exact: true }).fill('2026-05-31');
  await shows(main(page), 'No reviews match');
  expect(await main(page).innerText()).not.toContain('No complaints');
});

test('one filter goes along to every view, and into the files that they download', async () => {
  const page = await open(`${(await serve(DAILY)).url}/#/overview?product=kettle`);
  await page.getByRole('button', { name: 'Filter' }).click();
  for (const [field, option] of [
    ['Source', 'shop (45)'],
    ['Country', 'DE (30)'],
  ]) {
    await page.getByRole('combobox', { name: field }).click();
    await page.getByRole('option', { name: option }).click();
  }
  await page.getByRole('heading', { level: 1 }).click();
  await shows(main(page), /Reviews\s+15\b/);
  await eventually(async () =>
    expect(await quotesIn(region(page, 'Summary'))).toEqual(['The lid is terrible.']),
  );
  const ranking = await download(page, 'Download CSV');
  expect(ranking.name).toBe('kettle-ranking-shop-country-DE.csv');
  expect(ranking.lines[1]).toMatch(/"lid",.*,15,0,15,0,.*"shop · country DE"$/);

  await page.getByRole('link', { name: /^Weakest aspect/ }).click();
  await shows(said(page), '15 reviews');
  expect(await quotesIn(region(page, 'Most typical'))).toEqual(['The lid is terrible.']);
  await region(page, 'Trend').getByText('Month', { exact: true }).click();
  // One colour for each month: nobody in the slice praises.
  await counts(bars(page), 3);
  await bars(page).first().hover();
  await shows(region(page, 'Trend').getByRole('status'), /Praise\s+0.*Complaints\s+6\s+All reviews\s+6/s);
  expect((await download(page, 'Download these reviews as CSV')).lines).toHaveLength(1 + 15);

  for (const [tab, text] of [
    ['Trends', 'Leading aspects'],
    ['Alerts', /alert/i],
    ['Reviews', '15 reviews'],
    ['Ask', 'Ask the reviews'],
  ]) {
    await page
      .getByRole('navigation', { name: 'Views of this product' })
      .getByRole('link', { name: tab })
      .click();
    await shows(main(page), text);
    await shows(main(page), 'Filter: shop · country DE');
  }
  await page.getByLabel('Question').fill('What do people say about the lid?');
  await page.keyboard.press('Enter');
  await shows(region(page, 'Answer'), /\b15 reviews/);

  await main(page).getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('link', { name: 'Country: US and DE' }).click();
  await shows(main(page), /30 reviews · shop · country US.*15 reviews · shop · country DE/s);
});

test('a chart shows only the filter’s dates, and a bar leads to no review outside them', async () => {
  const { url } = await serve(DAILY);
  const page = await open(
    `${url}/#/aspect?product=kettle&aspect=lid&period=month&source=shop&from=2026-03-10&to=2026-03-20`,
  );
  await counts(bars(page), 1);
  await bars(page).click();
  await said(page)
    .getByRole('button', { name: /^Remove Mar/ })
    .waitFor();
  await shows(said(page), /\b6 reviews/);
});

test('on a touch screen, a tap on a bar gives that bar’s reviews', async () => {
  const address = `${(await serve(DAILY)).url}/#/aspect?product=kettle&aspect=lid&period=month&source=shop`;
  const page = await open(address, { hasTouch: true, viewport: { width: 390, height: 844 } });
  await counts(bars(page), 3);
  for (const [place, month, reviews] of [
    [0, 'Jan', 16],
    [2, 'Mar', 15],
    [1, 'Feb', 14],
  ]) {
    await bars(page).nth(place).tap();
    await shows(said(page), new RegExp(`${reviews} reviews, newest first\\s+${month} 1`));
  }
});

test('under a window, a count and its list are of the same reviews, whatever the filter', async () => {
  const reviews = Array.from({ length: 240 }, (_, day) => ({
    ...DAILY[day % 2],
    id: `r${day}`,
    createdAt: day < 180 ? dayTime(day) : undefined,
  }));
  const { url } = await serve(reviews, { args: ['--window', '90d'] });
  // Days 89 to 179, and the 60 with no date.
  const page = await open(`${url}/#/overview?product=kettle`);
  await shows(main(page), /Window: .*Reviews\s+151\s+In the window, of 240/s);
  await page.getByRole('link', { name: 'Complaint on lid: 75' }).click();
  await shows(said(page), '75 reviews');
  await page.goto(`${url}/#/overview?product=kettle&source=app`);
  await page.getByRole('link', { name: 'Praise on lid: 76' }).click();
  await shows(said(page), '76 reviews');
  await page.goto(`${url}/#/reviews?product=kettle&source=app&to=2026-01-31`);
  await shows(main(page), '15 reviews');
  expect(await main(page).innerText()).not.toContain('Window');
});

test('a comparison says when a side is empty or the sides overlap, and follows new reviews', async () => {
  const server = await serve(DAILY);
  const sides = (from, to) =>
    `${server.url}/#/compare?a.productId=kettle&a.from=2026-01-01&a.to=2026-01-10&b.productId=kettle&b.from=${from}&b.to=${to}`;
  const page = await open(sides('2026-01-10', '2026-01-20'));
  await shows(page.getByRole('note'), /overlap.*the same 1 review/s);

  await page.goto(sides('2026-06-01', '2026-06-30'));
  await shows(main(page), 'No reviews on side B');
  expect(await main(page).innerText()).not.toMatch(/%| pt/);
  await server.post([{ ...DAILY[0], id: 'june', createdAt: '2026-06-05' }]);
  await shows(main(page), /1 review · Jun 1/);
  expect(await page.getByRole('note').count()).toBe(0);
});

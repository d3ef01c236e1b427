import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { jsonLinesFile, runCommand, scratchFolder } from '../support/command.ts';
import { expectInert, quotesIn, region, shows, themeRow, useBrowser } from './pages.ts';
import { MARKUP, REVIEWS, SHOWN_MARKUP } from './reviews.ts';
import { TENT } from './themed.ts';

const open = useBrowser();

const analyze = (reviews, path) => runCommand(['analyze', jsonLinesFile(reviews), '--report', path]);

async function reportOf(reviews) {
  const path = join(scratchFolder(), 'report.html');
  expect(await analyze(reviews, path)).toMatchObject({ code: 0 });
  return { address: pathToFileURL(path).href, bytes: statSync(path).size };
}

test('a report works from a file with no network, and keeps markup as text', async () => {
  const page = await open((await reportOf(REVIEWS)).address, { offline: true });
  await page.getByRole('link', { name: 'Brio Kettle' }).click();
  await page.getByRole('link', { name: 'Complaint on battery: 120' }).click();
  await shows(region(page, 'What people say'), /120 reviews; this report holds 5.*The battery is terrible/s);
  await region(page, 'Trend').locator('.recharts-bar-rectangle path').first().waitFor();

  await page.getByRole('link', { name: 'Products' }).click();
  await page.getByRole('link', { name: `Name ${MARKUP}` }).click();
  await page.getByRole('link', { name: /^Complaint on screen/ }).click();
  await expectInert(page, SHOWN_MARKUP);
  expect(await page.evaluate("performance.getEntriesByType('resource')")).toEqual([]);
});

test('a report opens with its themes, quotes a few reviews of each, and offers no edit', async () => {
  const page = await open((await reportOf(TENT)).address, { offline: true });
  const fixes = region(page, 'What to fix first');
  await shows(fixes.locator('tbody tr').first(), /zipper broke.*\b40\s/s);
  expect(await fixes.getByRole('button').count()).toBe(0);
  await themeRow(page, 'zipper').getByRole('link').first().click();
  const said = region(page, 'What people say');
  await shows(said, /40 reviews; this report holds 3.*zipper broke/s);
  expect(await page.locator('main').getByRole('button').count()).toBe(0);
  await page.goBack();
  await page.getByRole('link', { name: 'Read them' }).click();
  await shows(said, '16 reviews; this report holds 3');
});

test("an alert in a report leads to the reviews of the alert's days", async () => {
  const later = { id: 'later', productId: 'kettle', rating: 3, text: 'The cable is awful.' };
  const daysOn = (time, days) => new Date(Date.parse(time) + days * 86_400_000).toISOString();
  const kettle = REVIEWS.filter(({ productId }) => productId === 'kettle').map((each) => ({
    ...each,
    createdAt: daysOn(each.createdAt, -30),
  }));
  // Thirty calm days follow the incident, and the last of them has one stray complaint.
  const calm = kettle
    .slice(0, 120)
    .map((each) => ({ ...each, id: `calm-${each.id}`, createdAt: daysOn(each.createdAt, 120) }));
  const reviews = [...kettle, ...calm, { ...later, createdAt: calm.at(-1).createdAt }];
  const page = await open(`${(await reportOf(reviews)).address}#/alerts?product=kettle`);
  await page
    .getByRole('article')
    .filter({ hasText: /complaint.*: cable/i })
    .getByRole('link', { name: 'See the reviews' })
    .click();
  const said = region(page, 'What people say');
  await shows(said, '24 reviews; this report holds 5');
  expect(await quotesIn(said)).not.toContain(later.text);
  await said.getByRole('button', { name: /^Remove/ }).click();
  await shows(said, /25 reviews.*The cable is awful/s);
});

test('a report of one product opens on it, and does not grow with its reviews', async () => {
  const kettle = REVIEWS.filter(({ productId }) => productId === 'kettle');
  const copies = [1, 2, 3, 4, 5].flatMap((copy) =>
    kettle.map((each) => ({ ...each, id: `${copy}-${each.id}` })),
  );
  const [few, many] = [await reportOf(kettle), await reportOf(copies)];
  expect(many.bytes - few.bytes).toBeLessThan(10_000);
  await shows(region(await open(many.address), 'What moves the rating'), /battery\s+1,200 reviews/);
});

test('a report that cannot be written says so', async () => {
  const { code, stderr } = await analyze(
    REVIEWS.slice(0, 1),
    join(scratchFolder(), 'missing', 'report.html'),
  );
  expect(code).toBe(1);
  expect(stderr).toContain('Cannot write the report');
});

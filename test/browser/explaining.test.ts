import { expect, test } from 'vitest';
import { SAID } from '../themes/reviews.ts';
import { quotesIn, region, serve, shows, useBrowser } from './pages.ts';

const open = useBrowser();

const month = (number, texts, rating, copies) =>
  Array(copies)
    .fill(texts)
    .flat()
    .map((text) => ({ text, rating, createdAt: `2026-0${number}-10T00:00:00Z` }));
/** February has 40 reviews of five stars. March has those, and 24 of one star on a leak. */
const REVIEWS = [
  ...month(2, SAID.clean, 5, 8),
  ...month(3, SAID.clean, 5, 8),
  ...month(3, SAID.leak, 1, 3),
].map((review, at) => ({ ...review, productId: 'blender', id: `r${at}` }));

test('a click on a fall in the rating explains it, and leads to the reviews and to the full comparison', async () => {
  const { url } = await serve(REVIEWS);
  const page = await open(`${url}/#/trends?product=blender&period=month`);
  const chart = region(page, 'Mean rating').locator('.recharts-wrapper');
  await chart.locator('.recharts-line').waitFor();
  const { width, height } = await chart.boundingBox();
  await chart.click({ position: { x: width - 20, y: height / 2 } });

  const why = region(page, 'Why the rating moved');
  await shows(
    why,
    /Feb 2026, 5\.00 ★, to Mar 2026, 3\.50 ★.*leak.*0% → 38% of reviews\s+−1\.50 ★.*In all\s+−1\.50 ★/is,
  );
  expect((await quotesIn(why)).every((text) => SAID.leak.includes(text))).toBe(true);
  await why.getByRole('link', { name: 'Read these reviews' }).click();
  await shows(region(page, 'What people say'), /24 reviews/);

  await page.goBack();
  await why.getByRole('link', { name: 'Compare in full' }).click();
  await shows(region(page, 'Why the ratings differ'), /leak.*−1\.50 ★/is);
});

test('a question about the whole is answered by themes, and its count leads to its reviews', async () => {
  const { url } = await serve(REVIEWS);
  const page = await open(`${url}/#/ask?product=blender`);
  await page.getByRole('link', { name: 'What should we fix first?' }).click();
  await shows(region(page, 'Themes'), /leak.*24/is);
  await region(page, 'Answer').getByRole('link', { name: '24 reviews' }).click();
  await shows(region(page, 'Reviews'), /24 reviews, newest first/);
});

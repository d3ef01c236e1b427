import { expect, test } from 'vitest';
import { eventually } from '../support/command.ts';
import { quotesIn, region, serve, shows, useBrowser } from './pages.ts';
import { MARKUP, SHOWN_MARKUP } from './reviews.ts';

const open = useBrowser();

const MIXED = 'The lid looks great. But the lid is terrible to open. It came on a Monday.';
const ARABIC = 'البطارية سيئة جدا ولا تدوم طويلا.';
const LONG_NAME =
  'Brio Stainless Steel Electric Kettle with Temperature Control, Keep Warm and Auto Shut-Off, 1.7 Litres,';

const times = (count, review) =>
  Array.from({ length: count }, (_, index) => ({ id: `${review.text.length}-${index}`, ...review }));

test('an unrated product has dashes for stars, and a mixed review shows both sides and the rest', async () => {
  const { url } = await serve([
    ...times(5, { productId: 'unrated', text: 'The lid is terrible.' }),
    { productId: 'unrated', id: 'mixed', text: MIXED },
    ...times(5, { productId: 'rated', rating: 1, text: 'The lid is terrible.' }),
    ...times(8, { productId: 'rated', rating: 5, text: 'The lid is excellent.' }),
  ]);
  const page = await open(`${url}/#/aspect?product=unrated&aspect=lid&polarity=neutral`);
  await shows(page.locator('main'), /Impact\s+–.*Gain\s+–/s);
  const said = region(page, 'What people say');
  await shows(said, 'Mixed');
  expect(await quotesIn(said)).toEqual(['The lid looks great.', 'But the lid is terrible to open.']);
  await said.getByRole('button', { name: 'Whole review' }).click();
  await shows(said.getByRole('article'), MIXED);

  await page.goto(`${url}/#/compare?a.productId=rated&b.productId=unrated&measure=impact`);
  await shows(region(page, 'Aspect by aspect').locator('tbody tr').first(), /^lid\s+[+−]?[\d.]+ ★\s+–\s+–$/);

  await page.goto(`${url}/#/overview?product=rated`);
  const card = page.getByRole('link', { name: /^Weakest aspect/ });
  await card.focus();
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Tab');
  expect(await card.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
});

test('products are found whatever the accents and the order of words, and long names show whole', async () => {
  const names = [`${LONG_NAME} Black`, `${LONG_NAME} White`, 'Café Grinder'];
  const { url } = await serve(
    names.map((productName, index) => ({ productId: `p${index}`, productName, rating: 4 })),
  );
  const page = await open(url);
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 740 });
    for (const name of names) {
      const link = page.getByRole('link', { name });
      expect(
        await link.evaluate(
          (each) => each.scrollWidth <= each.clientWidth && each.scrollHeight <= each.clientHeight + 1,
        ),
      ).toBe(true);
    }
  }
  for (const [search, name] of [
    ['cafe', names[2]],
    ['white brio', names[1]],
    ['grinder café', names[2]],
  ]) {
    await page.getByRole('searchbox').fill(search);
    await eventually(async () => expect(await page.locator('tbody a').allInnerTexts()).toEqual([name]));
  }
});

test('reviews are searched and filtered by language, and each reads in its own direction', async () => {
  const { url } = await serve([
    ...times(3, { productId: 'phone', rating: 1, text: ARABIC }),
    ...times(2, { productId: 'phone', rating: 2, text: `The battery is terrible ${MARKUP}` }),
  ]);
  const page = await open(`${url}/#/reviews?product=phone`, { viewport: { width: 360, height: 740 } });
  const list = region(page, 'Reviews');
  const directionOf = (locator) => locator.first().evaluate((element) => getComputedStyle(element).direction);
  await shows(list, '5 reviews');
  await page.getByRole('searchbox').fill('TERRIBLE batt');
  await shows(list, /\b2 reviews/);
  expect(await directionOf(list.getByText(SHOWN_MARKUP))).toBe('ltr');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  await page.goto(`${url}/#/aspect?product=phone&aspect=battery`);
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByRole('combobox', { name: 'Language' }).click();
  await page.getByRole('option', { name: 'Arabic (3)' }).click();
  const said = region(page, 'What people say');
  await shows(said, /\b3 reviews/);
  expect(await directionOf(said.locator('blockquote'))).toBe('rtl');
});

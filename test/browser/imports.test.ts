import { expect, test } from 'vitest';
import { eventually } from '../support/command.ts';
import { drop, region, serve, shows, useBrowser } from './pages.ts';

const open = useBrowser();

const WATCH = 'rating,text\n1,The strap is terrible.\n5,The strap is excellent.\nmany,\n';
const UNCLEAR = 'when,summary,review,stars\n03/04/2026,Note,The <b>lid</b> broke in a week.,2';

async function productsOf(server) {
  const { items } = await (await server.call('products')).json();
  return Object.fromEntries(items.map(({ productId, reviews }) => [productId, reviews]));
}
const holds = (server, products) =>
  eventually(async () => expect(await productsOf(server)).toEqual(products));
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

test('dropped files are previewed in turn, each with options of its own, and an import can be undone', async () => {
  const server = await serve([]);
  const page = await open(server.url);
  await page.getByText('No reviews yet').waitFor();
  await drop(page, { 'watch-2026-01.csv': WATCH, 'kettle.csv': UNCLEAR });

  const first = region(page, 'Preview of watch-2026-01.csv');
  await shows(first, /To add\s+2.*The strap is terrible.*1 of 5.*watch.*1 row skipped\s+Line 4/s);
  await page.getByText('1 more file after this one: kettle.csv').waitFor();
  await first.getByLabel('Product', { exact: true }).first().fill('tempo');
  await first.getByLabel('Rating scale').first().fill('1-10');
  await page.keyboard.press('Tab');
  await shows(first, /1 of 10.*tempo/s);
  expect(await (await server.call('imports')).json()).toMatchObject({ total: 0 });
  // The first attempt meets a server that is behind.
  const behind = { status: 429, headers: { 'retry-after': '1' } };
  await page.route('**/imports?name=watch*', (route) => route.fulfill(behind), { times: 1 });
  await press(page, 'Import 2 reviews');
  await page.getByText('The server is catching up').waitFor();
  await shows(page.locator('main'), /Imported 2 reviews of 1 product.*Added\s+2/s);

  const second = region(page, 'Preview of kettle.csv');
  await shows(second.getByRole('alert'), 'the Date order option');
  await second.getByLabel('Date order').selectOption('mdy');
  await second.getByLabel('Title').selectOption('');
  await shows(
    second.getByRole('table'),
    /Product\s+The <b>lid<\/b> broke in a week.\s+2 of 5 ★\s+Mar 4, 2026\s+kettle/,
  );
  await press(second, 'More fields');
  await second.getByLabel('Attributes to slice by').first().click({ force: true });
  await page.getByRole('listbox').getByRole('option', { name: 'summary' }).click();
  await page.keyboard.press('Escape');
  await press(page, 'Import 1 review');
  await holds(server, { tempo: 2, kettle: 1 });
  const { items } = await (await server.call('products/kettle/reviews')).json();
  expect(items[0].attributes).toEqual({ summary: 'Note' });

  await press(region(page, 'History'), 'Undo the import of watch-2026-01.csv');
  await press(page, 'Undo import');
  await shows(region(page, 'History'), /watch-2026-01.csv.*Undone/is);
  await holds(server, { kettle: 1 });

  const huge = { name: 'huge.csv', mimeType: 'text/csv', buffer: Buffer.alloc(16 * 2 ** 20 + 1) };
  await page.getByLabel('Review files', { exact: true }).setInputFiles(huge);
  await shows(page.getByRole('alert'), 'over 16 MiB');
});

test('a review is deleted from its quotation, and a product is renamed, merged and deleted', async () => {
  const reviews = ['north', 'south'].map((source) => ({
    productId: 'kettle',
    id: 'r1',
    source,
    rating: 1,
    text: `The lid is terrible in the ${source}.`,
  }));
  const server = await serve([...reviews, { productId: 'toaster', id: 't1', rating: 5 }]);
  const page = await open(`${server.url}/#/aspect?product=kettle&aspect=lid`);
  const quotation = region(page, 'What people say').locator('figure', { hasText: 'in the north' });
  await press(quotation, 'Delete this review');
  await press(page, 'Delete review');
  await holds(server, { kettle: 1, toaster: 1 });
  await shows(region(page, 'What people say'), /^(?!.*north).*south/s);

  const manage = async (name) => {
    await press(page, 'Manage this product');
    await page.getByRole('menuitem', { name }).click();
    return page.getByRole('dialog');
  };
  const renaming = await manage('Rename');
  await renaming.getByLabel('Name').fill('Brio Kettle');
  await press(renaming, 'Rename');
  await page.getByRole('heading', { name: 'Brio Kettle' }).waitFor();

  const merging = await manage('Merge');
  await merging.getByPlaceholder('Choose a product').click();
  await page.getByRole('option', { name: 'toaster' }).click();
  await press(merging, 'Merge');
  await page.getByRole('heading', { name: 'toaster' }).waitFor();
  await holds(server, { toaster: 2 });
  await page.goto(`${server.url}/#/overview?product=kettle`);
  await page.getByText('“kettle” has been merged into “toaster”').waitFor();
  await page.getByRole('link', { name: 'See its reviews there' }).click();

  await press(await manage('Delete'), 'Delete product');
  await page.getByText('No reviews yet').waitFor();
});

test('the products offered for a merge match what is typed, and namesakes can be told apart', async () => {
  const named = { kettle: 'Kettle', a1: 'Toaster', b2: 'Toaster', whisk: 'Whisk' };
  const server = await serve(
    Object.entries(named).map(([productId, productName]) => ({ productId, productName, rating: 5 })),
  );
  const page = await open(`${server.url}/#/overview?product=kettle`);
  await press(page, 'Manage this product');
  await page.getByRole('menuitem', { name: 'Merge' }).click();
  await page.getByPlaceholder('Choose a product').click();
  await page.getByRole('option', { name: 'Whisk' }).waitFor();
  // The search is never answered, so the earlier list stays.
  await page.route('**/products?q=toa*', () => {});
  await page.keyboard.type('toa');
  expect(await page.getByRole('option').allInnerTexts()).toEqual(['Toaster (a1)', 'Toaster (b2)']);
});

import { test } from 'vitest';
import { sourcesFile } from '../sources/puller.ts';
import { appStore, steam, written } from '../sources/stand-ins.ts';
import { scratchFolder, startServing } from '../support/command.ts';
import { region, shows, useBrowser } from './pages.ts';

const open = useBrowser();

test("the first page shows each source's count and last success, and an error when one fails", async () => {
  const game = await steam(written(12));
  const file = sourcesFile([{ kind: 'steam', app: 620, product: 'my-game', url: game.url, every: '1s' }]);
  const { url } = await startServing([
    'serve',
    '--data',
    scratchFolder(),
    '--threads',
    '1',
    '--sources',
    file,
  ]);
  const page = await open(url);
  await shows(region(page, 'Sources'), /Working\s+steam 620\s+my-game\s+12 reviews · last success/i);
  game.fault = () => ({ body: { success: 2 } });
  await shows(region(page, 'Sources'), /Failing[\s\S]+Steam gave no reviews of app 620/i);
  await shows(page.getByRole('alert'), 'The source “steam 620” is failing');
  await region(page, 'Sources').getByRole('link', { name: 'my-game' }).click();
  await shows(page.locator('main'), /12 reviews/);
});

test('a review that a store dates only by its last edit shows that day', async () => {
  const feed = await appStore(written(3));
  const file = sourcesFile([{ kind: 'app-store', app: 1, product: 'my-app', url: feed.url }]);
  const { url } = await startServing([
    'serve',
    '--data',
    scratchFolder(),
    '--threads',
    '1',
    '--sources',
    file,
  ]);
  const page = await open(url);
  await page.getByRole('link', { name: 'my-app' }).first().click();
  await page.goto(`${url}/#/reviews?product=my-app`);
  await shows(page.locator('main'), '1 of 5 ★ · Mar 1, 2026');
  await page.goto(`${url}/#/aspect?product=my-app&aspect=lid`);
  await shows(region(page, 'What people say'), '1 of 5 ★ · Mar 1, 2026');
});

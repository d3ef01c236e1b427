import { expect, onTestFinished, test } from 'vitest';
import { CHARGED_TWICE, GOOD, written } from '../alerts/written.ts';
import { eventually, runCommand } from '../support/command.ts';
import { region, serve, shows, useBrowser } from './pages.ts';

const open = useBrowser();

const review = (id, text, createdAt, fields = {}) => ({
  productId: 'tent',
  id: `${id}`,
  text,
  createdAt,
  ...fields,
});

async function tipAt(chart, share) {
  const { width, height } = await chart.boundingBox();
  await chart.hover({ position: { x: 44 + (width - 52) * share, y: height / 2 } });
  return chart.locator('.recharts-tooltip-wrapper');
}

test('a frozen server shows as offline within 30 seconds, and as live when it thaws', async () => {
  const server = await serve([review(1, 'The poles are great.')]);
  const page = await open(`${server.url}/#/overview?product=tent`);
  await page.getByRole('button', { name: 'Live' }).waitFor();
  server.child.kill('SIGSTOP');
  onTestFinished(() => void server.child.kill('SIGCONT'));
  await page.getByRole('button', { name: 'Offline' }).waitFor({ timeout: 30_000 });
  server.child.kill('SIGCONT');
  await page.getByRole('button', { name: 'Live' }).waitFor();
});

test('months on different scales are drawn on one, undated reviews are counted, and shares stop at 100%', async () => {
  const rated = (month, rating, max) =>
    [1, 2, 3].map((day) =>
      review(`${month}-${day}`, 'The poles are great.', `2026-0${month}-0${day}`, {
        rating,
        ratingScale: { min: 1, max },
      }),
    );
  const undated = ['a', 'b'].map((id) => review(id, 'The poles are great.', undefined, { rating: 4 }));
  const server = await serve([...rated(1, 4, 5), ...rated(2, 8, 10), ...undated]);
  const page = await open(`${server.url}/#/trends?product=tent&period=month`);
  const rating = region(page, 'Mean rating').locator('.recharts-wrapper');
  await shows(await tipAt(rating, 0.25), /Jan 2026\s+Mean rating\s+4\.00/);
  // 8 on a scale from 1 to 10 is 1 + 4 × 7/9 on one from 1 to 5.
  await shows(await tipAt(rating, 0.75), /Feb 2026\s+Mean rating\s+4\.11/);

  const shares = await region(page, 'Leading aspects').locator('svg').first().textContent();
  expect(shares.match(/\d+%/g).map((tick) => tick.replace('2026', ''))).toEqual(['0%', '50%', '100%']);

  await shows(page.locator('main'), '2 reviews without a date are left out');
  await page.getByRole('link', { name: 'Alerts' }).click();
  await shows(page.locator('main'), /2 reviews without a date are left out.*No alerts/s);
  const printed = await runCommand(['trends', '--url', server.url, '--period', 'month', '--aspect', 'pole']);
  expect(printed.stdout).toMatch(/2026-01-01 +3 +4\.00.*\n +2026-02-01 +3 +4\.11/);
  expect(printed.stderr).toContain('2 reviews without a date');
});

test("an aspect that is outside a month's 100 most mentioned is still counted", async () => {
  const names = Array.from(
    { length: 120 },
    (_, index) => `${[...'bdfgklmnprst'][index % 12]}a${[...'bdgklmnprt'][Math.floor(index / 12)]}ometer`,
  );
  const crowd = [...names, ...names].map((name, index) =>
    review(index, `The ${name} is terrible.`, '2026-06-10'),
  );
  const zipper = ['2026-06-11', '2026-07-11'].map((day) => review(day, 'The zipper is terrible.', day));
  const server = await serve([...crowd, ...zipper]);
  const [june] = (await (await server.call('products/tent/trends?period=month')).json()).items;
  expect(june.aspects.map(({ id }) => id)).not.toContain('zipper');

  const page = await open(`${server.url}/#/aspect?product=tent&aspect=zipper&period=month`);
  await shows(
    await tipAt(region(page, 'Trend').locator('.recharts-wrapper'), 0.25),
    /Jun 2026.*Complaints\s+1\b/s,
  );
  const printed = await runCommand([
    'trends',
    '--url',
    server.url,
    '--period',
    'month',
    '--aspect',
    'zipper',
  ]);
  expect(printed.stdout).toMatch(/2026-06-01 +241 +0 +1 /);
});

test('a question that is asked again is answered from the new reviews', async () => {
  const server = await serve([review(1, 'The zipper is excellent.')]);
  const page = await open(`${server.url}/#/ask?product=tent&q=zipper`);
  await shows(page.locator('main'), 'The zipper is excellent.');
  await server.post(review(2, 'The zipper broke on the first night.'));
  await eventually(async () =>
    expect((await (await server.call('products/tent/ranking')).json()).reviews).toBe(2),
  );
  await page.getByRole('button', { name: 'Ask', exact: true }).click();
  await shows(page.locator('main'), 'The zipper broke on the first night.');
});

test('an alert leads to its reviews, is acknowledged and muted, and says why it was withdrawn', async () => {
  const burst = written(0, 0, 12, CHARGED_TWICE, { rating: 1, version: '4.2' });
  const server = await serve([...written(59, 0, 8, GOOD, { rating: 5 }), ...burst]);
  const page = await open(`${server.url}/#/alerts?product=app`);
  const card = page.getByRole('article').first();
  await shows(card, /New complaint.*12 of 20 reviews complained.*Concentrated in version 4\.2/s);
  await card.getByRole('link', { name: 'See the reviews' }).click();
  await shows(region(page, 'Reviews'), '12 reviews, newest first');
  await page.goBack();

  await card.getByRole('button', { name: 'Acknowledge' }).click();
  await card.getByRole('button', { name: 'Unacknowledge' }).waitFor();
  expect(await page.title()).not.toContain('(1)');
  await card.getByRole('button', { name: 'Mute' }).click();
  await page.getByRole('menuitem', { name: 'For a week' }).click();
  await shows(card, /Muted until/i);
  await card.getByRole('button', { name: 'Unmute' }).click();
  await card.getByRole('button', { name: 'Mute', exact: true }).waitFor();

  await server.post(burst.map(({ productId, id }) => ({ productId, id, deleted: true })));
  await shows(card, 'Withdrawn: the reviews behind it were deleted or edited.');
  expect(await card.innerText()).not.toMatch(/twice|double|two times|reviews complained|See the reviews/);
});

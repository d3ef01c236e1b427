import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { eventually, scratchFolder, startServing } from '../support/command.ts';
import { launchBrowser } from './launch.ts';

const INSTALL_MS = 600_000;

/** Gives a test file one browser, and a way to open pages that fail the test on any script or policy error. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  }, INSTALL_MS);
  afterAll(() => browser?.close());

  return async (address, options = {}) => {
    const page = await browser.newPage(options);
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address);
    return page;
  };
}

/** A server that has ranked the reviews. */
export async function serve(reviews, { args = [], token = '' } = {}) {
  const data = scratchFolder();
  const server = await startServing(['serve', '--data', data, '--threads', '1', ...args]);
  const call = (path, init) =>
    fetch(`${server.url}/v1/${path}`, { headers: { authorization: `Bearer ${token}` }, ...init });
  const post = (more) => call('reviews', { method: 'POST', body: JSON.stringify(more) });
  if (reviews.length > 0) await post(reviews);
  await eventually(async () => {
    const { items } = await (await call('products')).json();
    expect(items.reduce((sum, card) => sum + card.reviews, 0)).toBe(reviews.length);
  });
  return Object.assign(server, { data, call, post });
}

/** Opens a page that is sent only one type of event, and has finished its first reads. */
export async function openFollowing(open, type, address) {
  const page = await open('about:blank');
  await page.route('**/events?*', (route) => {
    const url = new URL(route.request().url());
    url.searchParams.set('types', url.searchParams.get('types').includes(type) ? type : 'alert');
    return route.continue({ url: url.href });
  });
  // The page reads everything once on opening, and once more when it has connected.
  let reads = 0;
  page.on('response', (response) => response.url().includes('/alerts?') && reads++);
  await page.goto(address);
  await eventually(() => expect(reads).toBe(2));
  return page;
}

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const themeRow = (page, text) =>
  region(page, 'What to fix first').locator('tbody tr').filter({ hasText: text });

export const shows = (locator, text) =>
  eventually(async () => expect(await locator.innerText()).toMatch(text));

export const quotesIn = (locator) => locator.locator('blockquote').allInnerTexts();

/** Markup in a review makes no element on the page. */
export async function expectInert(page, markup) {
  await shows(page.locator('blockquote').first(), markup);
  expect(await page.locator('main').locator('img, b, i, script').count()).toBe(0);
  expect(await page.evaluate('globalThis.ran')).toBeUndefined();
}

/** Drops files, given by name, on a page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, content] of Object.entries(files)) transfer.items.add(new File([content], name));
    return transfer;
  }, files);
  await page.dispatchEvent('main', 'dragenter', { dataTransfer });
  await page.getByText('Drop review files to import them').dispatchEvent('drop', { dataTransfer });
}

// Takes the README's picture from a running demo: npx tsx test/browser/screenshot.ts URL
import { launchChromium } from './chromium.ts';

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1360, height: 1064 }, deviceScaleFactor: 1.5 });
await page.goto(`${process.argv[2]}/#/overview?product=quillo-buds`);
await page.getByRole('article').first().waitFor({ timeout: 60_000 });
// The bars glide to their places.
await page.waitForTimeout(2000);
await page.screenshot({ path: 'docs/dashboard.png' });
await browser.close();

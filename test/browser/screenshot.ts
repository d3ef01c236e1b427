// Takes the README's picture from a running demo: npx tsx test/browser/screenshot.ts URL
import { launchBrowser } from './launch.ts';

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1360, height: 1030 }, deviceScaleFactor: 1.5 });
await page.goto(`${process.argv[2]}/#/overview?product=quillo-buds`);
await page.getByRole('article').filter({ hasText: 'connection' }).first().waitFor({ timeout: 60_000 });
// The sample's last days are still arriving.
await page.waitForTimeout(6000);
await page.screenshot({ path: 'docs/dashboard.png' });
await browser.close();

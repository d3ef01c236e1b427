import { createHash } from 'node:crypto';
import { createReadStream, fstatSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { ProductCard } from '../messages/api.ts';
import { causeOf, InputError, UsageError } from '../messages/errors.ts';
import { Polarity } from '../messages/opinions.ts';
import type { Report, ReportedProduct } from '../messages/report.ts';
import { UNEXPLAINED } from '../messages/themes.ts';
import { PERIODS, type Trend } from '../messages/trend.ts';
import type { Queries } from '../queries/queries.ts';

const BUILD = new URL('../../dist/dashboard/', import.meta.url);

/** What a report holds at most. Products are added, in the order of the list, until the bytes are spent. */
const LIMITS = { bytes: 8 * 2 ** 20, alerts: 50, periods: 600, quotations: 5, themeQuotations: 3 };

type Lookup = { aspect: string; from?: string; to?: string };

/** Refuses to write over an input, or over anything else but an earlier page, such as a file that was meant as one. */
export async function checkReportPath(path: string, files: string[]): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (!existing?.isFile()) return;
  const inputs = await Promise.all(
    files.map((file) => (file === '-' ? fstatSync(0) : stat(file).catch(() => {}))),
  );
  const isInput = inputs.some((input) => input?.ino === existing.ino && input.dev === existing.dev);
  const isPage = async () => /^\s*<!doctype html/i.test(await text(createReadStream(path, { end: 100 })));
  if (!isInput && (existing.size === 0 || /\.html?$/i.test(path) || (await isPage()))) return;
  throw new UsageError(
    `--report would write its page over ${path}. Give it a path of its own, as in --report report.html`,
  );
}

/** Saves the dashboard and the figures for it as one page that needs no server and no network. */
export async function writeReport(path: string, queries: Queries): Promise<void> {
  const page = await pageOf(await reportOf(queries));
  try {
    await writeFile(path, page);
  } catch (error) {
    throw new InputError(`Cannot write the report: ${causeOf(error)}. Give --report another path.`);
  }
}

async function reportOf(queries: Queries): Promise<Report> {
  const { items: cards, total } = await queries.products();
  const products: ReportedProduct[] = [];
  let bytes = 0;
  for (const card of cards) {
    const product = await productOf(queries, card);
    bytes += Buffer.byteLength(inertJson(product));
    if (bytes > LIMITS.bytes && products.length > 0) break;
    products.push(product);
  }
  return { createdAt: new Date().toISOString(), totalProducts: total, products };
}

async function productOf(queries: Queries, card: ProductCard): Promise<ReportedProduct> {
  const { productId } = card;
  const ranking = await queries.ranking(productId);
  const alerts = await queries.alerts(productId, { limit: LIMITS.alerts });

  const aspects = new Set([
    ...ranking.aspects.map(({ id }) => id),
    ...alerts.items.map(({ aspect }) => aspect),
  ]);
  const trends = await savedTrends(queries, productId, aspects);
  const mentions = await savedMentions(queries, productId, [
    ...[...aspects].map((aspect) => ({ aspect })),
    ...alerts.items.map(({ aspect, from, to }) => ({ aspect, from: from.slice(0, 10), to: to.slice(0, 10) })),
  ]);
  const [summary, facets] = await Promise.all([queries.summary(productId), queries.facets(productId)]);
  const { catalogue: _catalogue, ...themes } = await queries.themes(productId);
  const themeMentions: ReportedProduct['themeMentions'] = [];
  for (const theme of [...themes.themes.map(({ id }) => id), UNEXPLAINED]) {
    const { items, total } = await queries.themeMentions(productId, theme, { limit: LIMITS.themeQuotations });
    themeMentions.push({ theme, items, total });
  }
  return { card, ranking, themes, themeMentions, summary, facets, alerts, trends, mentions };
}

async function savedTrends(queries: Queries, productId: string, aspects: ReadonlySet<string>) {
  const trends: Trend[] = [];
  for (const period of PERIODS) {
    const { items } = await queries.trends(productId, { period, aspect: [...aspects] });
    // A series with a part missing would look like a quiet time.
    if (items.length > LIMITS.periods && period !== 'month') continue;
    for (const trend of items.slice(-LIMITS.periods)) {
      trends.push({ ...trend, aspects: trend.aspects.filter(({ id }) => aspects.has(id)) });
    }
  }
  return trends;
}

/** A few quotations of each polarity for each lookup, saved with the bounds that the page will ask by. */
async function savedMentions(queries: Queries, productId: string, lookups: Lookup[]) {
  const mentions: ReportedProduct['mentions'] = [];
  for (const { aspect, ...bounds } of lookups) {
    for (const polarity of Polarity.options) {
      const filter = { ...bounds, polarity, limit: LIMITS.quotations };
      const { items, total } = await queries.mentions(productId, aspect, filter);
      mentions.push({ aspect, ...bounds, polarity, items, total });
    }
  }
  return mentions;
}

/** With no "<" in it, no text can end the element that holds it. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

async function pageOf(report: Report): Promise<string> {
  const built = (name: string) => readFile(new URL(name, BUILD), 'utf8');
  const script = (await built('assets/dashboard.js')).replace(/<(?=\/script|!--)/gi, '\\x3c');
  const hash = createHash('sha256').update(script).digest('base64');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>aspectrank report</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(await built('assets/dashboard.svg'))}">
<style>${await built('assets/dashboard.css')}</style>
<body>
<noscript>This report needs JavaScript: save it, and open it in a browser.</noscript>
<div id="root"></div>
<script type="application/json" id="report">${inertJson(report)}</script>
<script type="application/json" id="licences">${inertJson(await built('LICENSES.md'))}</script>
<script type="module">${script}</script>
</html>
`;
}

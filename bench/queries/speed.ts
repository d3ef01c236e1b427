/**
 * Times the reads of one product, and the longest that another request waits meanwhile. Its reviews are real
 * ones, tagged once and repeated under new ids. Needs `npm run build`.
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { lastValueFrom, merge } from 'rxjs';
import { loadAnalyzer } from '../../dist/language/analyzer.js';
import { ProductMemory } from '../../dist/pipeline/loaded-products.js';
import { serviceMonitor } from '../../dist/pipeline/metrics.js';
import { RefreshBudget } from '../../dist/pipeline/schedule.js';
import { rankerSettings } from '../../dist/pipeline/settings.js';
import { analyzerRole, rankerRole } from '../../dist/pipeline/topology.js';
import { Queries } from '../../dist/queries/queries.js';
import { openEmbedded } from '../../dist/runtime/embedded/runtime.js';
import { startServer } from '../../dist/server/app.js';
import { Client } from '../../dist/server/client.js';
import { Analysis, type Opinions } from '../../src/messages/opinions.ts';
import type { Review } from '../../src/messages/review.ts';
import { DEFAULT_DATA, readLines, readReviewSet, scratchFolder, tagAll } from '../support/data.ts';
import { printTable } from '../support/table.ts';

const { values: options } = parseArgs({
  strict: false,
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    // What `tag --json` printed, in place of tagging now.
    opinions: { type: 'string' },
    sizes: { type: 'string', default: '100,280000' },
    // Where to keep the data folders for the next run.
    keep: { type: 'string' },
  },
}) as { values: { data: string; opinions?: string; sizes: string; keep?: string } };

const COUNTRIES = ['US', 'US', 'US', 'US', 'US', 'US', 'US', 'US', 'GB', 'DE'];
const BATCH = 2000;
const SCATTER = 7919;
const PAUSE_MS = 10;
const logger = pino({ level: 'silent' });

async function serving<Result>(
  runtime: Awaited<ReturnType<typeof openEmbedded>>,
  use: (url: string) => Promise<Result>,
  memory?: ProductMemory,
) {
  const server = await startServer(
    { host: '127.0.0.1', port: 0, maxBacklog: 50_000 },
    {
      runtime,
      registry: new Registry(),
      logger,
      queries: new Queries(runtime.store, undefined, memory?.rowsOf),
    },
  );
  return use(server.url).finally(server.close);
}

/** Also times the first list, while the ranker still holds the product. */
async function fill(folder: string, size: number): Promise<string[]> {
  const tagged = options.opinions
    ? readLines<Opinions>(options.opinions)
    : await tagAll(await loadAnalyzer({}), readReviewSet(options.data, 'appstore-apps'));
  const analyses = tagged.map((opinions) => Analysis.parse(opinions));
  const analyzer = {
    batchesInFlight: 3,
    analyze: async (reviews: readonly Review[]) =>
      reviews.map(({ id }) => analyses[Number(id) % tagged.length]),
  };
  const reviewAt = (at: number) => {
    const { title, text, rating } = tagged[at % tagged.length];
    // Copies of a review on one day would each be an incident.
    const { createdAt } = tagged[(at + SCATTER * Math.floor(at / tagged.length)) % tagged.length];
    const attributes = { country: COUNTRIES[at % COUNTRIES.length] };
    return { productId: 'app', id: String(at), title, text, rating, createdAt, attributes };
  };

  const runtime = await openEmbedded(folder);
  const { monitor } = serviceMonitor(runtime, logger);
  const context = {
    settings: rankerSettings(),
    memory: new ProductMemory(2 ** 28),
    budget: new RefreshBudget(),
    monitor,
    now: Date.now,
  };
  const running = lastValueFrom(
    merge(analyzerRole(runtime, analyzer, monitor), rankerRole(runtime, context)),
    { defaultValue: undefined },
  );
  const first = await serving(
    runtime,
    async (url) => {
      for (let at = 0; at < size; at += BATCH) {
        await new Client({ url }).post(
          Array.from({ length: Math.min(BATCH, size - at) }, (_, step) => reviewAt(at + step)),
        );
      }
      while ((await (await fetch(`${url}/v1/products/app/themes`)).json()).reviews !== size) await sleep(200);
      return timed(url, await mentionsPath(url, 0));
    },
    context.memory,
  );
  runtime.stop();
  await running;
  await runtime.close();
  return ['First `mentions` after the reviews came', ...first];
}

async function mentionsPath(url: string, place: number): Promise<string> {
  const { aspects } = await (await fetch(`${url}/v1/products/app/ranking`)).json();
  return `products/app/aspects/${aspects[place].id}/mentions`;
}

async function millisecondsOf(url: string): Promise<number> {
  const started = performance.now();
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  await response.body?.pipeTo(new WritableStream());
  return performance.now() - started;
}

/** Asks for the published ranking over and over while the request is under way. */
async function timed(url: string, path: string): Promise<string[]> {
  const [other, cpu] = [`${url}/v1/products/app/ranking`, process.cpuUsage()];
  let [longest, done] = [0, false];
  const taking = millisecondsOf(`${url}/v1/${path}`).finally(() => {
    done = true;
  });
  while (!done) {
    const started = performance.now();
    await sleep(PAUSE_MS);
    await millisecondsOf(other);
    longest = Math.max(longest, performance.now() - started - PAUSE_MS);
  }
  const { user, system } = process.cpuUsage(cpu);
  return [await taking, (user + system) / 1000, longest].map((value) => `${Math.round(value)} ms`);
}

for (const size of options.sizes.split(',').map(Number)) {
  const folder = join(options.keep ?? scratchFolder(), String(size));
  const rows = existsSync(folder) ? [] : [await fill(folder, size)];
  const runtime = await openEmbedded(folder);
  await serving(runtime, async (url) => {
    const { themes } = await (await fetch(`${url}/v1/products/app/themes`)).json();
    const slice = 'where=country=US';
    const reads = {
      'First `mentions` after a restart': await mentionsPath(url, 0),
      'The next': await mentionsPath(url, 1),
      Facets: 'products/app/facets',
      'Ranking of 80% of the reviews': `products/app/ranking?${slice}`,
      'Their summary': `products/app/summary?${slice}`,
      'Their trends': `products/app/trends?${slice}`,
      'Their themes': `products/app/themes?${slice}`,
      'Their comparison with another 10%': `compare?a.productId=app&a.${slice}&b.productId=app&b.where=country=DE`,
      "A theme's reviews": `products/app/reviews?theme=${themes[0]?.id ?? 'unexplained'}`,
      'A page of all reviews': 'products/app/reviews',
      'A search for two words': 'products/app/reviews?search=refund+order',
      'All reviews as CSV': 'products/app/reviews.csv',
    };
    for (const [name, path] of Object.entries(reads)) rows.push([name, ...(await timed(url, path))]);
  });
  await runtime.close();
  printTable(
    [`${size.toLocaleString('en')} reviews`, 'Time', 'CPU', 'Longest wait of another request'],
    rows,
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Review } from '../../src/messages/review.ts';
import { Client } from '../../src/server/client.ts';
import { Worker } from '../../test/distributed/support/deployment.ts';
import { scratchFolder } from '../support/data.ts';
import { printTable, quantile } from '../support/table.ts';
import { mixed, sampleOf, scaled } from './inputs.ts';
import { withRig } from './rig.ts';

const SECONDS = 10;
const POSTS_PER_SECOND = 20;
const WATCHED_PRODUCTS = 25;
const SETTLING_MS = 12_000;
const LOAD_AT_ONCE = 500;

interface Trial {
  name: string;
  products: number;
  loaded: number;
  /** Reviews a second, given the rate at which the first ones were loaded. */
  rate(fullRate: number): number;
}

const TRIALS: Trial[] = [
  {
    name: 'One product of 28,000 reviews',
    products: 1,
    loaded: scaled(28_000),
    rate: () => POSTS_PER_SECOND,
  },
  {
    name: '1,000 products, half of full throughput',
    products: 1000,
    loaded: scaled(20_000),
    rate: (full) => full / 2,
  },
];

type Measure = (url: string) => Promise<string[]>;

const RUNTIMES: Record<string, (measure: Measure) => Promise<string[]>> = {
  async embedded(measure) {
    const server = new Worker(['serve', '--data', scratchFolder(), '--port', '0'], process.env);
    return measure(await server.url()).finally(() => server.stop());
  },
  'Kafka and Redis': (measure) =>
    withRig(async ({ deployment }) => {
      const [analyzer, ranker, api] = (['analyzer', 'ranker', 'api'] as const).map((role) =>
        deployment.start(role),
      );
      await Promise.all([analyzer.logged('Joined'), ranker.logged('Joined')]);
      return measure(await api.url());
    }),
};

/** From the start of a review's post until a subscriber to the events has a ranking that counts it. */
async function measure(url: string, { products, loaded, rate }: Trial, sample: Review[]): Promise<string[]> {
  const client = new Client({ url });
  let made = 0;
  const make = (count: number) =>
    Array.from({ length: count }, () => ({
      ...mixed(sample, made),
      productId: `p${made % products}`,
      id: `r${made++}`,
    }));

  const loading = performance.now();
  while (made < loaded) await client.post(make(Math.min(LOAD_AT_ONCE, loaded - made)));
  while ((await publishedReviews(url)) < loaded) await sleep(200);
  const perPost = Math.round(rate((loaded / (performance.now() - loading)) * 1000) / POSTS_PER_SECOND);

  await untilAtRest(url);

  /** The times of the posts that no ranking has counted yet, by product. */
  const waiting = new Map<string, number[]>();
  const delays: number[] = [];
  const subscriptions = Array.from({ length: Math.min(products, WATCHED_PRODUCTS) }, (_, index) => {
    const number = Math.floor((index * products) / Math.min(products, WATCHED_PRODUCTS));
    const posted: number[] = [];
    let counted = Math.ceil((loaded - number) / products);
    waiting.set(`p${number}`, posted);
    return client.watch({ product: `p${number}`, types: ['ranking'] }).subscribe((ranking) => {
      if (ranking.type !== 'ranking') return;
      for (const at of posted.splice(0, ranking.reviews - counted)) delays.push(performance.now() - at);
      counted = ranking.reviews;
    });
  });

  const started = performance.now();
  const posts: Promise<unknown>[] = [];
  while (posts.length < SECONDS * POSTS_PER_SECOND) {
    // A post counts from when it was due, so a slow server cannot lighten its own load.
    const due = started + ((posts.length + 1) * 1000) / POSTS_PER_SECOND;
    await sleep(Math.max(due - performance.now(), 0));
    const reviews = make(perPost);
    for (const { productId } of reviews) waiting.get(productId)?.push(due);
    posts.push(client.post(reviews));
  }
  await Promise.all(posts);
  while ([...waiting.values()].some((posted) => posted.length > 0)) await sleep(50);
  for (const subscription of subscriptions) subscription.unsubscribe();
  return [
    `${perPost * POSTS_PER_SECOND}`,
    ...[0.5, 0.99].map((share) => `${Math.round(quantile(delays, share))} ms`),
  ];
}

async function publishedReviews(url: string): Promise<number> {
  const { items } = await (await fetch(`${url}/v1/products?limit=1000`)).json();
  return items.reduce((sum: number, { reviews }: { reviews: number }) => sum + reviews, 0);
}

/** The load's trends and themes come after its rankings, and a large product's alerts some seconds after those. */
async function untilAtRest(url: string): Promise<void> {
  const versions = async () => {
    const { items } = await (await fetch(`${url}/v1/products?limit=1000`)).json();
    const { productId, version } = items.at(-1);
    return [version, (await (await fetch(`${url}/v1/products/${productId}/summary`)).json()).version];
  };
  while (new Set(await versions()).size > 1) await sleep(200);
  await sleep(SETTLING_MS);
}

export async function reportLatency(): Promise<void> {
  const sample = sampleOf(50_000);
  const rows: string[][] = [];
  for (const trial of TRIALS) {
    for (const [runtime, start] of Object.entries(RUNTIMES)) {
      rows.push([trial.name, runtime, ...(await start((url) => measure(url, trial, sample)))]);
    }
  }
  printTable(['From post to published ranking', 'Runtime', 'Reviews a second', 'Median', 'p99'], rows);
}

import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { firstValueFrom } from 'rxjs';
import { subscribe as follow } from '../../dist/index.js';
import { timedCall, usageOf } from '../support/process.ts';
import { ingest, type Server, withServer } from '../support/server.ts';
import { printTable, quantile } from '../support/table.ts';
import { fileOf, reviewsOf, SIZES } from './inputs.ts';

const PRODUCT = 'products/product-0';
const ROUTES = {
  products: 'products',
  ranking: `${PRODUCT}/ranking`,
  summary: `${PRODUCT}/summary`,
  alerts: `${PRODUCT}/alerts`,
  mentions: `${PRODUCT}/aspects/price/mentions`,
  facets: `${PRODUCT}/facets`,
  trends: `${PRODUCT}/trends`,
  answer: `${PRODUCT}/answer?q=What+do+people+dislike+about+the+sound`,
  'ranking of a slice': `${PRODUCT}/ranking?from=2019-01-01`,
  themes: `${PRODUCT}/themes`,
  "a theme's mentions": `${PRODUCT}/themes/unexplained/mentions`,
  'themes of a slice': `${PRODUCT}/themes?from=2019-01-01`,
  compare: 'compare?a.productId=product-0&a.source=amazon&b.productId=product-0&b.source=bestbuy',
  metrics: '/metrics',
};

/** The writes come last, so that the reads meet a server at rest. */
function callsTo({ url }: Server): Record<string, (turn: number) => Promise<unknown>> {
  const request = async (path: string, method = 'GET', body?: string) => {
    const response = await fetch(new URL(path, `${url}/v1/`), { method, body });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
  };
  const hundred = reviewsOf(100).map((review) => JSON.stringify({ ...review, productId: 'other' }));
  return {
    ...Object.fromEntries(Object.entries(ROUTES).map(([name, path]) => [name, () => request(path)])),
    'events, until subscribe() has a ranking': () => firstValueFrom(follow(url, { types: ['ranking'] })),
    'post 100 reviews': () => request('reviews', 'POST', hundred.join('\n')),
    'import 100 reviews': () => request('imports?name=hundred.jsonl', 'POST', hundred.join('\n')),
    'delete a review': (turn) => request(`${PRODUCT}/reviews/r${turn}`, 'DELETE'),
  };
}

/** Each route's first call, which may load the product or build an index, and the median of the next five. */
export async function reportRoutes(): Promise<void> {
  const rows = new Map<string, string[]>();
  const note = (name: string, cell: string) => rows.set(name, [...(rows.get(name) ?? [name]), cell]);
  for (const size of SIZES) {
    const file = fileOf(size);
    await withServer([], async (server) => {
      note('feed, until all is ranked', `${(await ingest(server, file, size)).toFixed(1)} s`);
      for (const [name, call] of Object.entries(callsTo(server))) {
        const times: number[] = [];
        while (times.length < 6) {
          const { seconds } = await timedCall(() => call(times.length));
          times.push(seconds * 1000);
        }
        note(name, `${quantile(times.slice(1), 0.5).toFixed(0)} ms (first ${times[0].toFixed(0)})`);
      }
    });
  }
  printTable(['Reviews', ...SIZES.map(String)], [...rows.values()]);
}

/** Subscribers that take every event and discard it, so that little of the machine goes to them. */
async function subscribe({ url }: Server, count: number): Promise<Socket[]> {
  const { hostname, port, host } = new URL(url);
  const onread = { buffer: Buffer.alloc(2 ** 20), callback: () => true };
  const sockets: Socket[] = [];
  while (sockets.length < count) {
    const socket = connect({ host: hostname, port: Number(port), onread });
    await once(socket, 'connect');
    socket.write(`GET /v1/events HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
    sockets.push(socket);
  }
  return sockets;
}

/** Seconds until no subscriber is getting anything more. */
async function untilQuiet(sockets: Socket[]): Promise<number> {
  const received = () => sockets.reduce((sum, { bytesRead }) => sum + bytesRead, 0);
  for (let seconds = 0; ; seconds++) {
    const before = received();
    await sleep(1000);
    if (received() === before) return seconds;
  }
}

export async function reportSubscribers(): Promise<void> {
  const reviews = 20_000;
  const file = fileOf(reviews, 20);
  const rates: number[] = [];
  let catchUpSeconds = 0;
  for (const count of [0, 1000]) {
    await withServer([], async (server) => {
      const sockets = await subscribe(server, count);
      rates.push(reviews / (await ingest(server, file, reviews)));
      catchUpSeconds = await untilQuiet(sockets);
      if (sockets.some(({ destroyed }) => destroyed)) throw new Error('A subscriber was dropped');
      for (const socket of sockets) socket.destroy();
    });
  }
  const [alone, watched] = rates.map(Math.round);
  const cost = `${Math.round((1 - watched / alone) * 100)}% (${watched} reviews a second, against ${alone})`;
  printTable(
    ['', 'Measured'],
    [
      ['Ingest throughput lost to 1,000 subscribers', cost],
      ['Time after that until all of them had every event', `${catchUpSeconds} s`],
    ],
  );
}

/** `feed` outruns the analyzer throughout; the cache is small, so that it is full early. */
export async function reportMemory(): Promise<void> {
  const reviews = 150_000;
  const file = fileOf(reviews, 1000);
  await withServer(['--cache-mb', '32'], async (server) => {
    const samples: number[] = [];
    const sampling = setInterval(() => samples.push(usageOf(server.pid).heldMb), 200);
    await ingest(server, file, reviews).finally(() => clearInterval(sampling));
    const fifths = [0, 1, 2, 3, 4];
    const peakIn = (fifth: number) =>
      Math.max(...samples.slice((samples.length * fifth) / 5, (samples.length * (fifth + 1)) / 5));
    printTable(
      ['Fifth of a feed of 150,000 reviews', ...fifths.map((fifth) => String(fifth + 1))],
      [["The server's peak memory, MB", ...fifths.map((fifth) => Math.round(peakIn(fifth)))]],
    );
  });
}

import { setTimeout as sleep } from 'node:timers/promises';
import { firstValueFrom } from 'rxjs';
import { subscribe } from '../../dist/index.js';
import { timedCall } from '../support/process.ts';
import { type Server, untilAtRest } from '../support/server.ts';
import { PRODUCT, QUESTION, reviewsOf } from './inputs.ts';
import { duration } from './timings.ts';

export type Note = (name: string, cell: string) => void;

const OWN = `products/${PRODUCT}`;
const SLICE = 'where=country=US';
const PAUSE_MS = 10;
/** A first call that takes longer is made again, to show what is kept of its work. */
const SLOW_SECONDS = 0.05;

async function send({ url }: Server, path: string, method = 'GET', body?: string): Promise<Response> {
  const response = await fetch(new URL(path, `${url}/v1/`), { method, body });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return response;
}

export const jsonAt = async (...request: Parameters<typeof send>) => (await send(...request)).json();

const timedRequest = (...request: Parameters<typeof send>) =>
  timedCall(async () => (await send(...request)).body?.pipeTo(new WritableStream()));

/** A read's time, and the longest that a request for the ranking waits meanwhile. */
async function timedRead(server: Server, path: string): Promise<{ seconds: number; wait: number }> {
  let [wait, done] = [0, false];
  const reading = timedRequest(server, path).finally(() => {
    done = true;
  });
  const asking = async () => {
    for (await sleep(PAUSE_MS); !done; await sleep(PAUSE_MS))
      wait = Math.max(wait, (await timedRequest(server, `${OWN}/ranking`)).seconds);
  };
  const [{ seconds }] = await Promise.all([reading, asking()]);
  return { seconds, wait };
}

const FIRST_READS = {
  '`aspects/{aspect}/mentions`': `${OWN}/aspects/price/mentions`,
  '`answer`': `${OWN}/answer?q=${encodeURIComponent(QUESTION)}`,
};

const readsOf = (theme: string) => ({
  '`products`': 'products',
  '`ranking`': `${OWN}/ranking`,
  '`themes`': `${OWN}/themes`,
  '`summary`': `${OWN}/summary`,
  '`alerts`': `${OWN}/alerts`,
  '`merges`': `${OWN}/merges`,
  ...FIRST_READS,
  '`answer`, about the whole': `${OWN}/answer?q=Why+did+the+rating+drop`,
  '`themes/{theme}/mentions`': `${OWN}/themes/${theme}/mentions`,
  '`facets`': `${OWN}/facets`,
  '`trends`': `${OWN}/trends`,
  '`digest`': `${OWN}/digest`,
  '`reviews`': `${OWN}/reviews`,
  '`reviews`, searched for two words': `${OWN}/reviews?search=stopped+working`,
  '`reviews/{reviewId}`': `${OWN}/reviews/r50`,
  '`reviews.csv`': `${OWN}/reviews.csv`,
  '`reviews.jsonl`': `${OWN}/reviews.jsonl`,
  '`ranking` of 80% of the reviews': `${OWN}/ranking?${SLICE}`,
  'Their `themes`': `${OWN}/themes?${SLICE}`,
  'Their `summary`': `${OWN}/summary?${SLICE}`,
  'Their `trends`': `${OWN}/trends?${SLICE}`,
  'Their `alerts`': `${OWN}/alerts?${SLICE}`,
  '`compare` them with another 10%': `compare?a.productId=${PRODUCT}&a.${SLICE}&b.productId=${PRODUCT}&b.where=country=DE`,
});

const SMALL_READS = [
  'taxonomy',
  'imports',
  'sources',
  '/healthz',
  '/readyz',
  '/metrics',
  '/openapi.json',
  '/',
];

/** Each read's first call, which may load the product or build an index, and in brackets the next. */
export async function timeReads(server: Server, note: Note): Promise<void> {
  const { themes } = await jsonAt(server, `${OWN}/themes`);
  let longest = { name: 'none', wait: 0 };
  for (const [name, path] of Object.entries(readsOf(themes[0].id))) {
    const first = await timedRead(server, path);
    if (first.wait > longest.wait) longest = { name, wait: first.wait };
    const isRepeated = first.seconds > SLOW_SECONDS && !/\.(csv|jsonl)$/.test(path);
    note(name, duration(first) + (isRepeated ? ` (${duration(await timedRequest(server, path))})` : ''));
  }
  note(
    'The longest wait of another request',
    `${duration({ seconds: longest.wait })}, during ${longest.name}`,
  );
  let slowest = 0;
  for (const path of SMALL_READS) slowest = Math.max(slowest, (await timedRequest(server, path)).seconds);
  note(
    `The slowest of ${SMALL_READS.map((path) => `\`${path}\``).join(', ')}`,
    duration({ seconds: slowest }),
  );
  const ranking = await timedCall(() => firstValueFrom(subscribe(server.url, { types: ['ranking'] })));
  note('`events`, until `subscribe` has a ranking', duration(ranking));
}

export async function timeFirstReads(server: Server, note: Note): Promise<void> {
  for (const [name, path] of Object.entries(FIRST_READS))
    note(`After a restart, ${name}`, duration(await timedRequest(server, path)));
}

/** Until the answer, which comes once a write is durable, and in brackets until all its work is done. Each meets a server at rest. */
export async function timeWrites(server: Server, note: Note): Promise<void> {
  const write = async (name: string, ...request: [path: string, method: string, body?: string]) => {
    const answered = await timedRequest(server, ...request);
    const worked = await untilAtRest(server);
    note(name, `${duration(answered)} (${Math.max(1, Math.round(answered.seconds + worked))} s)`);
  };
  const hundred = (productId: string, prefix: string) =>
    reviewsOf(100)
      .map((review) => JSON.stringify({ ...review, productId, id: prefix + review.id }))
      .join('\n');
  await write('Post 100 reviews of another product', 'reviews', 'POST', hundred('other', ''));
  const [alert] = (await jsonAt(server, `${OWN}/alerts`)).items;
  if (alert) await write('Acknowledge an alert', `${OWN}/alerts/${alert.id}/acknowledge`, 'POST');
  await write('Import 100 more', 'imports?name=more.jsonl', 'POST', hundred(PRODUCT, 'more-'));
  await write('Undo that import', `imports/${(await jsonAt(server, 'imports')).items[0].id}`, 'DELETE');
  await write('Delete a review', `${OWN}/reviews/r1`, 'DELETE');
  await write('Rename the product', OWN, 'PATCH', '{"productName":"Renamed"}');
  await write('Merge the other product into it', 'products/other/merge', 'POST', `{"into":"${PRODUCT}"}`);
  await write('Put its taxonomy', `taxonomy?product=${PRODUCT}`, 'PUT', '{"ignore":["price"]}');
  await write('Delete the product', OWN, 'DELETE');
}

import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Review } from '../../src/messages/review.ts';
import { scratchFolder } from '../support/data.ts';
import { ASPECTRANK, timed, timedCall } from '../support/process.ts';
import { untilRanked, withServer } from '../support/server.ts';
import { fileOf, MODERATE, reviewsOf, SIZES } from './inputs.ts';
import { duration, Timings } from './timings.ts';

const PAGE = 200;
const NEWEST = Date.UTC(2026, 0, 1);
const APART_MS = 600_000;

/** Lists reviews as App Store Connect does. The other services' limits allow no history of this size in minutes. */
async function listing(reviews: Review[]) {
  const server = createServer((request, response) => {
    const url = new URL(request.url ?? '', 'http://localhost');
    const start = Number(url.searchParams.get('cursor'));
    const data = reviews.slice(start, start + PAGE).map(({ id, rating, title, text }, at) => ({
      id,
      attributes: { rating, title, body: text, createdDate: new Date(NEWEST - (start + at) * APART_MS) },
    }));
    url.searchParams.set('cursor', String(start + PAGE));
    response.end(JSON.stringify({ data, links: start + PAGE < reviews.length ? { next: url } : {} }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}

export async function reportSources(): Promise<void> {
  const timings = new Timings('Reviews at the source');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  for (const size of SIZES) {
    const folder = scratchFolder();
    const { url, server } = await listing(reviewsOf(size));
    const [keyFile, path] = [join(folder, 'key.p8'), join(folder, 'exports')];
    writeFileSync(keyFile, privateKey.export({ type: 'pkcs8', format: 'pem' }));
    mkdirSync(path);
    copyFileSync(fileOf(size), join(path, 'reviews.jsonl'));
    // A file that has just changed would be waited for.
    utimesSync(join(path, 'reviews.jsonl'), 0, 0);
    const sources = {
      'a service': { kind: 'app-store-connect', app: '1', keyId: 'K', issuerId: 'I', keyFile, url },
      'a folder': { kind: 'folder', path },
    };
    for (const [name, source] of Object.entries(sources)) {
      const file = join(folder, `${source.kind}.yaml`);
      writeFileSync(file, JSON.stringify({ sources: [source] }));
      const pull = () => timed([...ASPECTRANK, 'pull', file, '--state', `${file}.state`]);
      timings.note(`\`pull\` from ${name}`, size, duration(await pull()));
      timings.note(`The next \`pull\` from ${name}, with nothing new`, size, duration(await pull()));
      if (size > MODERATE) continue;
      const serving = await withServer(['--sources', file], (own) => timedCall(() => untilRanked(own, size)));
      timings.note(`\`serve --sources\` of ${name}, until all is ranked`, size, duration(serving));
    }
    server.close();
  }
  timings.print();
}

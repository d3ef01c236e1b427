/** How soon a request past the limits is refused, and how an import's time grows with the file and with what is held. */
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { DEFAULT_DATA, readReviewSet } from '../support/data.ts';
import { usageOf } from '../support/process.ts';
import { type Server, untilRanked, withServer } from '../support/server.ts';
import { printTable } from '../support/table.ts';

const { values } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA }, python: { type: 'string' } },
});
const LIGHT = ['--analyzer', 'classic', '--threads', '1'];

async function posted({ url, pid }: Server, what: string, path: string, body: string | Buffer) {
  const [before, started] = [usageOf(pid), performance.now()];
  const { status } = await fetch(`${url}/v1/${path}`, { method: 'POST', body });
  const [after, seconds] = [usageOf(pid), (performance.now() - started) / 1000];
  const used = [seconds, after.cpuSeconds - before.cpuSeconds].map((each) => each.toFixed(2));
  return [what, status, ...used, Math.round(after.peakMb - before.peakMb)];
}

const REFUSED: [string, string, string | Buffer][] = [
  ['A 15 MB array of {}', 'reviews', `[${'{},'.repeat(5e6)}{}]`],
  ['The same, inside one entry', 'reviews', `[[${'{},'.repeat(5e6)}{}]]`],
  ['The same, as lines', 'reviews', '{}\n'.repeat(5e6)],
  ['The same, as a file', 'imports?name=a.json', `[{"text":"It is fine."},${'{},'.repeat(5e6)}{}]`],
  ['A gzip of five million rows', 'imports?name=a.csv.gz', gzipSync(`text,rating\n${'ok,5\n'.repeat(5e6)}`)],
];
const rows = [];
for (const request of REFUSED) rows.push(await withServer(LIGHT, (server) => posted(server, ...request)));

const reviews = readReviewSet(values.data, 'appstore-apps');
const exportOf = (count: number) =>
  Papa.unparse(
    reviews
      .slice(0, count)
      .map(({ text, rating, createdAt }, id) => ({ id: `R${id}`, review: text, stars: rating, createdAt })),
  );
for (const count of [2000, 20_000]) {
  await withServer(LIGHT, async (server) => {
    const [file, path] = [exportOf(count), 'imports?name=k.csv'];
    rows.push(await posted(server, `${count} rows, of a new product`, path, file));
    await untilRanked(server, count);
    rows.push(await posted(server, 'A preview of them again', `${path}&preview=true`, file));
    rows.push(await posted(server, 'A preview of ten of them', `${path}&preview=true`, exportOf(10)));
  });
}
printTable(['Request', 'Status', 'Seconds', "The server's CPU seconds", 'Extra peak memory, MB'], rows);

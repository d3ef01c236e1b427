import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { scratchFolder } from './data.ts';
import { ASPECTRANK, timed, usageOf } from './process.ts';

export interface Server {
  url: string;
  pid: number;
}

export async function withServer<Result>(
  args: string[],
  use: (server: Server) => Promise<Result>,
): Promise<Result> {
  const [node, main] = ASPECTRANK;
  const serve = [main, 'serve', '--data', scratchFolder(), '--port', '0', '--log-level', 'warn', ...args];
  const child = spawn(node, serve, { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(child.stdout, 'data');
    return await use({ url: String(line).slice(String(line).indexOf('http')).trim(), pid: child.pid ?? 0 });
  } finally {
    child.kill();
    await once(child, 'close');
  }
}

/** Feeds a file, and gives the seconds until every review is in a published ranking. */
export async function ingest(server: Server, file: string, reviews: number): Promise<number> {
  const started = performance.now();
  await timed([...ASPECTRANK, 'feed', file, '--url', server.url]);
  await untilRanked(server, reviews);
  return (performance.now() - started) / 1000;
}

export async function untilRanked({ url }: Server, reviews: number): Promise<void> {
  for (;;) {
    const { items } = await (await fetch(`${url}/v1/products?limit=1000`)).json();
    if (items.reduce((sum: number, card: { reviews: number }) => sum + card.reviews, 0) >= reviews) return;
    await sleep(100);
  }
}

/** A product may rest for ten seconds before its details are worked out. */
const QUIET_SECONDS = 11;

/** Waits until nothing trails behind the server's last ranking, and gives the seconds for which it still worked. */
export async function untilAtRest({ pid }: Server): Promise<number> {
  let worked = 0;
  for (let second = 1; second <= worked + QUIET_SECONDS; second++) {
    const before = usageOf(pid).cpuSeconds;
    await sleep(1000);
    if (usageOf(pid).cpuSeconds - before > 0.05) worked = second;
  }
  return worked;
}

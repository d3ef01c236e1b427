import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import open from 'open';
import {
  concatMap,
  EMPTY,
  fromEvent,
  groupBy,
  lastValueFrom,
  merge,
  mergeMap,
  takeUntil,
  throttleTime,
} from 'rxjs';
import { pause } from '../../retry.ts';
import { openEmbedded } from '../../runtime/embedded/runtime.ts';
import { DEFAULT_CACHE_MB } from '../../store/product-cache.ts';
import { DEFAULT_PORT, wholeNumber, withExamples } from '../options.ts';
import { renderAlert } from '../render/alert.ts';
import { renderRankingLine } from '../render/ranking.ts';
import { sampleReviews } from '../sample.ts';
import { ROLES, runService, type Service } from '../service.ts';
import { colors, print } from '../terminal.ts';
import { atRate } from '../throttle.ts';

interface Options {
  port?: number;
  rate: number;
  open: boolean;
}

/** Not the service's own port, so that a `feed` meant for that one never lands in the demo. */
const DEMO_PORT = DEFAULT_PORT + 1;
const LINE_EVERY_MS = 3000;

export function define(command: Command): void {
  command
    .option(
      '--port <n>',
      `where to listen (default: ${DEMO_PORT}, or any that is free)`,
      wholeNumber(0, 65_535),
    )
    .option('--rate <n>', 'reviews per second', wholeNumber(1), 120)
    .option('--no-open', 'do not open a browser');
  withExamples(command, 'demo --rate 500 --no-open').action(demo);
}

/** It takes no setting from the environment and keeps its data in a folder of its own, which it removes. */
async function demo(options: Options): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'aspectrank-demo-'));
  const port = options.port ?? ((await isFree(DEMO_PORT)) ? DEMO_PORT : 0);
  const settings = {
    host: '127.0.0.1',
    port,
    maxBacklog: Infinity,
    cacheMb: DEFAULT_CACHE_MB,
    logLevel: 'warn',
    threads: 1,
    // The sample streams in without a pause.
    backfillPause: 3,
  };
  try {
    await runService(
      ROLES,
      settings,
      () => openEmbedded(folder),
      (service) => showSample(service, options),
    );
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function showSample({ url, runtime, stopping }: Service, options: Options): Promise<void> {
  const command = process.env.npm_lifecycle_event ? 'node dist/cli/main.js' : 'aspectrank';
  const directions = [
    `  Dashboard      ${colors.cyan(url)}`,
    `  Your own file  ${colors.cyan(`${command} analyze reviews.csv`)}`,
    colors.dim('  Ctrl+C stops the demo and discards its data.'),
  ].join('\n');
  await print(
    `\n${colors.bold('aspectrank')} is streaming in synthetic reviews of invented products.\n\n${directions}\n`,
  );
  // With no browser to open, the address above will do.
  if (options.open && process.stdout.isTTY) open(url).catch(() => {});

  const lines = runtime.publications().pipe(
    groupBy((message) => (message.type === 'ranking' ? message.productId : undefined)),
    mergeMap((group) =>
      group.key
        ? group.pipe(throttleTime(LINE_EVERY_MS, undefined, { trailing: true, leading: true }))
        : group,
    ),
    takeUntil(fromEvent(stopping, 'abort')),
    concatMap((message) => {
      if (message.type === 'ranking') return print(renderRankingLine(message));
      return message.type === 'alert' ? print(`\n${renderAlert(message)}\n`) : EMPTY;
    }),
  );
  const feed = async () => {
    for await (const reviews of atRate([sampleReviews(Date.now())], options.rate)) {
      if (stopping.aborted) return;
      await runtime.submit(reviews.map((submission) => ({ submission })));
    }
    await pause(LINE_EVERY_MS + 1000, stopping);
    if (!stopping.aborted) await print(`\nThe whole sample is in.\n\n${directions}`);
  };
  await lastValueFrom(merge(lines, feed()));
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => once(server.close(), 'close').then(() => true),
    () => false,
  );
}

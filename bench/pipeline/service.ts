import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { usageOf } from '../support/process.ts';
import { ingest, type Server, withServer } from '../support/server.ts';
import { printTable } from '../support/table.ts';
import { fileOf } from './inputs.ts';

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

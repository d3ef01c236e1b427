import { useDocumentVisibility } from '@mantine/hooks';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { useEffect, useState } from 'react';
import { isRefusal, type Reads } from './backend.ts';
import { request } from './server.ts';
import { refresh } from './use-read.ts';

export type Connection = 'connecting' | 'live' | 'disconnected' | 'locked';

const REFRESH_MS = 1000;
const RECONNECT_MS = 2000;
/** The server says something every 10 seconds. One that is frozen, or cut off, closes no connection. */
const SILENCE_MS = 25_000;

/** An answer is left out: it is costly, and should hold still while it is read. */
const FOLLOWED: (keyof Reads)[] = [
  'ranking',
  'themes',
  'themeMentions',
  'definitions',
  'merges',
  'summary',
  'facets',
  'alerts',
  'trends',
  'mentions',
  'reviews',
  'review',
];

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** EventSource cannot send a token, so events are read through fetch. */
async function follow(
  product: string | undefined,
  signal: AbortSignal,
  on: { connection(state: Connection): void; change(): void },
) {
  // Under load a ranking comes first, and each of the others may follow alone.
  const types = product ? 'ranking,themes,summary,trend,alert' : 'alert';
  while (!signal.aborted) {
    const silent = new AbortController();
    let timer = setTimeout(() => silent.abort(), SILENCE_MS);
    const heard = () => {
      clearTimeout(timer);
      timer = setTimeout(() => silent.abort(), SILENCE_MS);
    };
    try {
      const init = { signal: AbortSignal.any([signal, silent.signal]) };
      const { body } = await request(['events'], { product, types, state: 'false' }, init);
      on.connection('live');
      on.change();
      await body
        ?.pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream({ onComment: heard }))
        .pipeTo(
          new WritableStream({
            write: () => {
              heard();
              on.change();
            },
          }),
        );
    } catch (error) {
      if (isRefusal(error, 401)) return on.connection('locked');
    } finally {
      clearTimeout(timer);
    }
    if (!signal.aborted) on.connection('disconnected');
    await sleep(RECONNECT_MS);
  }
}

/**
 * Keeps what is on screen current. One product is read again after its events. The list of products, and the
 * rankings of a comparison's sides, are polled instead, since the events of all products can be thousands a second.
 */
export function useLive(product: string | undefined, paused: boolean): Connection {
  const [connection, setConnection] = useState<Connection>('connecting');
  // A browser allows six connections to a server, so hidden tabs give theirs up.
  const active = useDocumentVisibility() === 'visible' && !paused;

  useEffect(() => {
    if (!active) return;
    const stop = new AbortController();
    let open = false;
    let changed = false;
    follow(product, stop.signal, {
      connection: (state) => {
        open = state === 'live';
        setConnection(state);
      },
      change: () => {
        changed = true;
      },
    });
    const timer = setInterval(() => {
      if (open && !product) refresh(['products', 'alerts', 'ranking']);
      else if (open && changed) changed = !refresh(FOLLOWED);
    }, REFRESH_MS);
    return () => {
      clearInterval(timer);
      stop.abort();
    };
  }, [product, active]);

  return connection;
}

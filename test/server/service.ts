import { createParser } from 'eventsource-parser';
import { pino } from 'pino';
import { lastValueFrom, merge } from 'rxjs';
import { expect, onTestFinished } from 'vitest';
import { ProductMemory } from '../../src/pipeline/loaded-products.ts';
import { serviceMonitor } from '../../src/pipeline/metrics.ts';
import { RefreshBudget } from '../../src/pipeline/schedule.ts';
import { rankerSettings } from '../../src/pipeline/settings.ts';
import { analyzerRole, rankerRole } from '../../src/pipeline/topology.ts';
import { Queries } from '../../src/queries/queries.ts';
import { openEmbedded } from '../../src/runtime/embedded/runtime.ts';
import { startServer } from '../../src/server/app.ts';
import { eventually, scratchFolder } from '../support/command.ts';
import { plainAnalyzer } from '../support/opinions.ts';

/** The embedded service in this process, on a real socket, for the current test. */
export async function startService({ analyzer = plainAnalyzer, window = undefined, ...options } = {}) {
  const logger = pino({ level: 'silent' });
  const folder = scratchFolder();
  const runtime = await openEmbedded(folder);
  const { monitor, registry } = serviceMonitor(runtime, logger);
  const context = {
    settings: rankerSettings({ window }),
    memory: new ProductMemory(2 ** 28),
    budget: new RefreshBudget(),
    monitor,
    now: Date.now,
  };
  const roles = merge(analyzerRole(runtime, analyzer, monitor), rankerRole(runtime, context));
  const running = lastValueFrom(roles, { defaultValue: undefined });
  const { url, close } = await startServer(
    { host: '127.0.0.1', port: 0, maxBacklog: 50_000, ...options },
    { runtime, registry, logger, queries: new Queries(runtime.store, undefined, context.memory.rowsOf) },
  );
  onTestFinished(async () => {
    runtime.stop();
    await running;
    await close();
    await runtime.close();
  });

  const request = async (path, init) => {
    const response = await fetch(url + path, init);
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
  const post = (body, init) =>
    request('/v1/reviews', {
      method: 'POST',
      body: typeof body === 'string' ? body : JSON.stringify(body),
      ...init,
    });
  const ranked = (reviews, productId = 'kettle') =>
    eventually(async () => {
      const { body } = await request(`/v1/products/${encodeURIComponent(productId)}/ranking`);
      expect(body.reviews).toBe(reviews);
      return body;
    });
  return { url, request, post, ranked, runtime, folder };
}

/** Collects server-sent events until `stop` is called or the test ends. */
export async function listen(url, headers = {}) {
  const stopped = new AbortController();
  const { body } = await fetch(url, { headers, signal: stopped.signal });
  const stream = { messages: [], lastId: undefined, stop: () => stopped.abort() };
  const parser = createParser({
    onEvent({ id, data }) {
      stream.messages.push(JSON.parse(data));
      stream.lastId = id ?? stream.lastId;
    },
  });
  const sink = new WritableStream({ write: (text) => parser.feed(text) });
  body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(sink)
    .catch(() => {});
  onTestFinished(stream.stop);
  return stream;
}

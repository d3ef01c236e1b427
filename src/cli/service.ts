import { type Logger, pino } from 'pino';
import { EMPTY, fromEvent, lastValueFrom, map, merge, type Observable, take } from 'rxjs';
import { type WebhookOptions, Webhooks } from '../delivery/webhooks.ts';
import { importPath } from '../imports/import-path.ts';
import { Imports } from '../imports/imports.ts';
import { serviceOf } from '../imports/service.ts';
import { readTaxonomy } from '../interpret/taxonomy-file.ts';
import { resolveOptions } from '../language/analyzer-options.ts';
import { fingerprintOf } from '../language/fingerprint.ts';
import type { DigestPeriod } from '../messages/digest.ts';
import { UsageError } from '../messages/errors.ts';
import type { AnalyzerStart } from '../messages/taxonomy.ts';
import { AnalyzerPool, type PoolOptions } from '../pipeline/analyzer-pool.ts';
import { ProductMemory } from '../pipeline/loaded-products.ts';
import { serviceMonitor } from '../pipeline/metrics.ts';
import type { Polling } from '../pipeline/poll-sources.ts';
import type { Runtime } from '../pipeline/ports.ts';
import type { RankerContext } from '../pipeline/ranker.ts';
import { RefreshBudget } from '../pipeline/schedule.ts';
import { loadRankerSettings, type RankerOptions, type TaxonomyOption } from '../pipeline/settings.ts';
import { StoredTaxonomy } from '../pipeline/stored-taxonomy.ts';
import { analyzerRole, rankerRole } from '../pipeline/topology.ts';
import { Queries } from '../queries/queries.ts';
import { retry } from '../retry.ts';
import type { DistributedOptions } from '../runtime/distributed/options.ts';
import { checkAccess } from '../server/access.ts';
import { type ServerOptions, startServer } from '../server/app.ts';
import { readSources } from '../sources/sources-file.ts';

export const ROLES = ['analyzer', 'ranker', 'api'] as const;
export type Role = (typeof ROLES)[number];

export interface ServiceOptions extends ServerOptions, PoolOptions, RankerOptions, WebhookOptions {
  kafka?: DistributedOptions['kafka'];
  sources?: string;
  cacheMb: number;
  logLevel: string;
  digest?: DigestPeriod;
}

export interface Service<Opened extends Runtime = Runtime> {
  url: string;
  runtime: Opened;
  logger: Logger;
  /** Aborts when the service begins to stop. */
  stopping: AbortSignal;
}

/**
 * Runs some roles on a runtime until SIGINT or SIGTERM, then drains them. Every process has probes and
 * metrics. `started` is called once all is up, and its failure is the service's.
 */
export async function runService<Opened extends Runtime>(
  roles: readonly Role[],
  options: ServiceOptions,
  open: (logger: Logger) => Promise<Opened>,
  started?: (service: Service<Opened>) => Promise<void>,
): Promise<void> {
  checkAccess(options);
  if (options.digest && roles.includes('ranker') && !options.webhook?.length) {
    throw new UsageError('--digest needs somewhere to send it. Add --webhook URL.');
  }
  const logger = loggerAt(options.logLevel);
  const webhooks = new Webhooks(options, logger);
  const closers: (() => Promise<void>)[] = [];
  const stopping = new AbortController();
  try {
    const analyzer = roles.includes('analyzer') ? await startAnalyzer(options, closers) : undefined;
    const settings = roles.includes('ranker') ? await loadRankerSettings(options) : undefined;
    const sources = settings && options.sources ? await readSources(options.sources) : [];
    const runtime = await open(logger);
    closers.push(() => runtime.close());
    stopping.signal.addEventListener('abort', () => runtime.stop());
    if (analyzer) await announce(analyzer.start, runtime, logger, stopping.signal);

    const { monitor, registry } = serviceMonitor(runtime, logger);
    const cacheBytes = options.cacheMb * 2 ** 20;
    const memory = new ProductMemory(cacheBytes);
    const queries = new Queries(runtime.store, cacheBytes, memory.rowsOf);
    const hasApi = roles.includes('api');
    const imports = new Imports(serviceOf(runtime));
    const polling: Polling = {
      sources,
      logger,
      maxBacklog: options.maxBacklog,
      importFile: (path, given) => importPath(imports, path, given),
    };
    const { url, close } = await startServer(options, {
      runtime,
      registry,
      logger,
      queries: hasApi ? queries : undefined,
      imports,
    });
    closers.push(close);
    webhooks.queries = queries;
    if (hasApi) webhooks.ownUrl = url;
    logger.info({ url, roles }, 'Started');

    // A second signal finds no listener, and so ends the process at once.
    const signalled = merge(fromEvent(process, 'SIGINT'), fromEvent(process, 'SIGTERM')).pipe(take(1));
    await lastValueFrom(
      merge(
        signalled.pipe(map(() => stopping.abort())),
        analyzer ? analyzerRole(runtime, analyzer.pool, monitor) : EMPTY,
        settings
          ? startRanker(runtime, { settings, monitor, webhooks, memory }, queries, polling, options)
          : EMPTY,
        started?.({ url, runtime, logger, stopping: stopping.signal }) ?? EMPTY,
      ),
    );
    logger.info('Stopped');
  } finally {
    stopping.abort();
    for (const close of closers.reverse()) await close();
  }
}

function loggerAt(level: string): Logger {
  // A Redis error holds its command's arguments, which may be a password or reviews.
  return pino(
    { level, redact: ['err.command'] },
    // A log on a full disk must not end the service. Lines wait for room, up to this many bytes.
    pino.destination({ dest: 2, sync: true, maxLength: 2 ** 20 }).on('error', () => {}),
  );
}

/** Gives the analyzer's pool, and the message by which the rankers learn of it. */
async function startAnalyzer(options: PoolOptions & TaxonomyOption, closers: (() => Promise<void>)[]) {
  const start: AnalyzerStart = {
    type: 'analyzer-start',
    fingerprint: fingerprintOf(await resolveOptions(options)),
    aspects: options.taxonomy === undefined ? undefined : await readTaxonomy(options.taxonomy),
  };
  const pool = new AnalyzerPool('service', options);
  closers.push(() => pool.close());
  await pool.warmUp();
  return { pool, start };
}

/** Rankers start after the first attempt, so that one in this process never applies an earlier start's file. */
function announce(
  start: AnalyzerStart,
  { taxonomy }: Runtime,
  logger: Logger,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((attempted) => {
    const onRetry = (err: unknown) => {
      logger.warn(
        { err },
        "The analyzer could not write to the taxonomy's log, so stored reviews are not yet tagged again",
      );
      attempted();
    };
    const policy = { firstWaitMs: 5000, longestWaitMs: 600_000, signal, onRetry };
    retry(() => new StoredTaxonomy(taxonomy).announce(start), policy).then(attempted, () => attempted());
  });
}

function startRanker(
  runtime: Runtime,
  parts: Required<Pick<RankerContext, 'settings' | 'monitor' | 'webhooks' | 'memory'>>,
  queries: Queries,
  polling: Polling,
  { digest: period }: ServiceOptions,
): Observable<never> {
  const { settings, webhooks } = parts;
  const everyMs = Math.max(1, settings.backfillPause) * 1000;
  return rankerRole(
    runtime,
    {
      ...parts,
      budget: new RefreshBudget(),
      now: Date.now,
      digests: period && { period, everyMs, queries, webhooks, now: Date.now },
    },
    polling,
  );
}

import type { Logger } from 'pino';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Monitor } from './monitor.ts';
import type { Runtime } from './ports.ts';

/** A service's monitor: it keeps Prometheus metrics, and logs what went wrong. */
export function serviceMonitor(runtime: Runtime, logger: Logger): { monitor: Monitor; registry: Registry } {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 200 });
  const metric = (name: string, help: string) => ({
    name: `aspectrank_${name}`,
    help,
    registers: [registry],
  });

  const analyzed = new Counter(
    metric('reviews_analyzed_total', 'Reviews and deletions through the analyzer'),
  );
  const applied = new Counter(
    metric('opinions_applied_total', 'Opinions and deletions taken in by the ranker'),
  );
  const waiting = new Gauge(metric('products_waiting', 'Products with changes that are not published yet'));
  const failures = new Counter(metric('refresh_failures_total', 'Refreshes of a product that failed'));
  const deadLetters = new Counter({
    ...metric('dead_letters_total', 'Messages that could not be used'),
    labelNames: ['stage'],
  });
  const emTime = new Histogram({
    ...metric('em_seconds', "Time to fit one product's ranking"),
    buckets: [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3],
  });
  const staleness = new Histogram({
    ...metric('ranking_staleness_seconds', "Time from a product's oldest unpublished change to its refresh"),
    buckets: [0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 300],
  });
  new Gauge({
    ...metric('consumer_lag_messages', 'Messages that wait in the reviews and opinions logs'),
    async collect() {
      this.set(await runtime.backlog().catch(() => Number.NaN));
    },
  });
  for (const stage of ['analyzer', 'ranker']) deadLetters.inc({ stage }, 0);

  const monitor: Monitor = {
    analyzed: (count) => analyzed.inc(count),
    applied: (count) => applied.inc(count),
    waiting: (change) => waiting.inc(change),
    refreshed({ rankingMs, stalenessMs }) {
      emTime.observe(rankingMs / 1000);
      staleness.observe(stalenessMs / 1000);
    },
    rejected(letters) {
      for (const { stage, origin, cause } of letters) {
        deadLetters.inc({ stage });
        logger.warn({ stage, origin, cause }, 'A message went to dead letters');
      }
    },
    retagged: (reviews) =>
      logger.info({ reviews }, 'The analyzer has changed, so stored reviews were sent to it again'),
    retagFailed: (err) =>
      logger.warn({ err }, 'Stored reviews could not be sent to the new analyzer; this is tried again'),
    failed(productId, error) {
      failures.inc();
      logger.error({ productId, err: error }, 'A product could not be refreshed');
    },
  };
  return { monitor, registry };
}

import { Gauge, type Registry } from 'prom-client';
import { Page } from '../../messages/api.ts';
import { SourceStatus } from '../../messages/source-status.ts';
import { pageOf } from '../../queries/page.ts';
import { listSources } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import { type Api, Paging, reading } from '../api.ts';

const GAUGES: [name: string, help: string, value: (status: SourceStatus) => number][] = [
  ['reviews', 'Reviews that a source has handed over', ({ reviews }) => reviews],
  ['error', "1 if a source's last poll failed", ({ error }) => Number(error !== undefined)],
  [
    'last_success_timestamp_seconds',
    "When a source's poll last ended well; 0 if none has",
    ({ lastSuccess }) => (lastSuccess ? Date.parse(lastSuccess) / 1000 : 0),
  ],
];

/** The rankers keep their sources' statuses in the store, so every API process tells of them all. */
export function sourceRoutes(api: Api, store: Store, registry: Registry): void {
  api.get(
    '/v1/sources',
    reading("Each source's last success, count and error", Paging, Page(SourceStatus)),
    async ({ query }) => pageOf(await listSources(store), query),
  );
  for (const [name, help, measure] of GAUGES) {
    new Gauge({
      name: `aspectrank_source_${name}`,
      help,
      labelNames: ['source', 'product'],
      registers: [registry],
      async collect() {
        const statuses = await listSources(store).catch(() => []);
        this.reset();
        for (const each of statuses)
          this.set({ source: each.name, product: each.productId ?? '' }, measure(each));
      },
    });
  }
}

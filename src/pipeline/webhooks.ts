import { createHash } from 'node:crypto';
import type { Logger } from 'pino';
import {
  defer,
  finalize,
  from,
  ignoreElements,
  merge,
  NEVER,
  type Observable,
  ReplaySubject,
  race,
  repeat,
  switchMap,
  take,
  timer,
} from 'rxjs';
import type { Alert } from '../messages/alert.ts';
import { UsageError } from '../messages/errors.ts';
import * as layout from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import { post, type WebhookOptions } from './webhooks-request.ts';

export type { WebhookOptions };

const TABLE = 'webhooks';
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 10 * 60_000;
const GIVE_UP_MS = 24 * 3_600_000;

/** One alert on its way to one address. The address may hold a secret, so only its digest is stored. */
interface Delivery {
  format: 1;
  target: string;
  queuedAt: number;
  /** Without its quotes: they are looked up when it is sent, so that a deleted review's words do not wait here. */
  alert: Alert;
}

/** Refuses an address that could never be posted to, without repeating it. */
export function checkWebhooks({ urls }: WebhookOptions): void {
  for (const [index, address] of urls.entries()) {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password) {
      throw new UsageError(
        `webhook ${index + 1} is not a usable address; give an http:// or https:// URL with no user name or password`,
      );
    }
  }
}

/** Writes to commit together with the alerts, so that a crash loses neither without the other. */
export function queueDeliveries(alerts: Alert[], { urls }: WebhookOptions): Write[] {
  return alerts.flatMap((alert) =>
    urls.map((url): Write => {
      const queuedAt = alert.announcedAt ? Date.parse(alert.announcedAt) : Date.now();
      const delivery: Delivery = {
        format: 1,
        target: digest(url),
        queuedAt,
        alert: { ...alert, quotes: [] },
      };
      return [
        TABLE,
        digest(JSON.stringify([url, alert.id, alert.status, queuedAt])),
        JSON.stringify(delivery),
      ];
    }),
  );
}

/** Posts what is queued, at least once, for as long as it is subscribed. It fails only if the store does. */
export function deliverWebhooks(
  tables: Tables,
  commit: (writes: Write[]) => Promise<void>,
  options: WebhookOptions,
  queued: Observable<void>,
  logger: Logger,
): Observable<never> {
  const urls = [...new Set(options.urls)];
  const targets = urls.map(digest);

  /** Each address has a loop of its own, so that a dead one holds up no other. */
  function serve(url: string, index: number): Observable<never> {
    // Whoever knows an address can post to it, so the log names it by its place in the configuration.
    const log = logger.child({ webhook: index + 1 });
    const retries = new Map<string, { failures: number; dueAt: number }>();

    async function deliverDue(signal: AbortSignal): Promise<void> {
      const waiting = new Set<string>();
      for (const [id, { alert, queuedAt }] of await readQueue(
        tables,
        (target) => target === targets[index],
      )) {
        const { failures = 0, dueAt = 0 } = retries.get(id) ?? {};
        // An incident's statuses arrive in order.
        if (waiting.has(alert.id)) continue;
        if (dueAt > Date.now()) {
          waiting.add(alert.id);
          continue;
        }
        const current = await layout.alerts.get(tables, alert.productId);
        const quotes = current?.find((each) => each.id === alert.id)?.quotes ?? [];
        const failure = await post(url, id, { ...alert, quotes }, options, signal);
        if (signal.aborted) return;
        if (failure && Date.now() - queuedAt < GIVE_UP_MS) {
          const waitMs = Math.min(
            LONGEST_RETRY_MS,
            Math.max(FIRST_RETRY_MS * 2 ** failures, failure.retryAfterMs),
          );
          log.warn({ alert: alert.id, cause: failure.cause, waitMs }, 'webhook failed and will be retried');
          retries.set(id, { failures: failures + 1, dueAt: Date.now() + waitMs });
          waiting.add(alert.id);
          continue;
        }
        if (failure) log.error({ alert: alert.id, cause: failure.cause }, 'webhook given up after a day');
        await commit([[TABLE, id]]);
        retries.delete(id);
      }
    }

    return defer(() => {
      // Listening starts before the queue is read, so that nothing queued during a round is missed.
      const woken = new ReplaySubject<void>(1);
      const stopping = new AbortController();
      const listening = queued.subscribe(() => woken.next());
      return from(deliverDue(stopping.signal)).pipe(
        switchMap(() => {
          const dueAt = [...retries.values()].reduce(
            (soonest, retry) => Math.min(soonest, retry.dueAt),
            Infinity,
          );
          return race(woken, dueAt === Infinity ? NEVER : timer(new Date(dueAt)));
        }),
        take(1),
        finalize(() => {
          listening.unsubscribe();
          stopping.abort();
        }),
      );
    }).pipe(repeat(), ignoreElements());
  }

  const dropUnconfigured = defer(async () => {
    const strays = await readQueue(tables, (target) => !targets.includes(target));
    if (strays.length === 0) return;
    logger.warn(
      { deliveries: strays.length },
      'dropped webhooks for addresses that are no longer configured',
    );
    await commit(strays.map(([id]) => [TABLE, id]));
  });
  return merge(dropUnconfigured.pipe(ignoreElements()), ...urls.map(serve));
}

/** Oldest first. */
async function readQueue(tables: Tables, wanted: (target: string) => boolean): Promise<[string, Delivery][]> {
  const deliveries = new Map<string, Delivery>();
  for await (const page of tables.scan(TABLE)) {
    for (const [id, json] of page) {
      const delivery = JSON.parse(json.toString()) as Delivery;
      if (wanted(delivery.target)) deliveries.set(id, delivery);
    }
  }
  return [...deliveries].sort(([, a], [, b]) => a.queuedAt - b.queuedAt);
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';
import {
  concatMap,
  defer,
  distinct,
  filter,
  finalize,
  groupBy,
  ignoreElements,
  mergeAll,
  mergeMap,
  type OperatorFunction,
  startWith,
} from 'rxjs';
import { isPlainUrl } from '../messages/address.ts';
import { causeOf, UsageError } from '../messages/errors.ts';
import { RequestFailure } from '../messages/request-failure.ts';
import type { Queries } from '../queries/queries.ts';
import { retry } from '../retry.ts';
import type { Tables, Write } from '../store/store.ts';
import { Address, BACKOFF } from './address.ts';
import { bodyOf, isNotice, subjectOf } from './notices.ts';
import { type Delivery, dequeue, digest, enqueue, readQueue } from './queue.ts';
import { post } from './request.ts';

export interface WebhookOptions {
  webhook?: string[];
  webhookSecret?: string;
  webhookFormat?: 'json' | 'slack';
  publicUrl?: string;
}

type Messages = readonly { type: string }[];

const GIVE_UP_MS = 24 * 3_600_000;

/** A process's webhooks. Each partition has a queue in its tables, and all share the addresses. */
export class Webhooks {
  /** Where this process serves the dashboard, if it does. */
  ownUrl?: string;
  /** What digests are written from. */
  queries?: Queries;
  readonly #options: WebhookOptions;
  readonly #log: Logger;
  /** By their digests. */
  readonly #addresses = new Map<string, Address>();

  constructor(options: WebhookOptions, log: Logger) {
    this.#options = options;
    this.#log = log;
    if (options.publicUrl !== undefined && !isPlainUrl(options.publicUrl)) {
      throw new UsageError('Give --public-url as an http:// or https:// URL with no user name or password.');
    }
    for (const [index, url] of (options.webhook ?? []).entries()) {
      // Whoever knows an address can post to it, so it is named by its place in the configuration.
      if (!isPlainUrl(url)) {
        throw new UsageError(
          `webhook ${index + 1} is not a usable address; give an http:// or https:// URL with no user name or password`,
        );
      }
      this.#addresses.set(digest(url), new Address(url, log.child({ webhook: index + 1 })));
    }
  }

  /** Writes that queue the notices among the messages. Commit the two together, so that a crash loses neither. */
  queue(messages: Messages): Write[] {
    const targets = [...this.#addresses.keys()];
    return messages.filter(isNotice).flatMap((notice) => targets.map((target) => enqueue(notice, target)));
  }

  /**
   * The delivery stage. Given the messages that a partition has committed, it posts what is queued, at least
   * once. When they end, it completes as soon as the requests under way are answered and recorded.
   */
  deliver(tables: Tables, commit: (writes: Write[]) => Promise<void>): OperatorFunction<Messages, never> {
    return (committed) =>
      defer(() => {
        const stopping = new AbortController();
        setMaxListeners(0, stopping.signal);
        const settle = async (delivery: Delivery) => {
          if (await this.#send(delivery, tables, stopping.signal)) await commit([dequeue(delivery)]);
        };
        return committed.pipe(
          finalize(() => stopping.abort()),
          filter((messages) => messages.some(isNotice)),
          startWith([]),
          concatMap(() => readQueue(tables)),
          mergeAll(),
          distinct(({ id }) => id),
          groupBy(({ target, notice }) => `${target} ${subjectOf(notice)}`),
          mergeMap(concatMap(settle)),
          ignoreElements(),
        );
      });
  }

  /** Whether the delivery is over: sent, dropped or given up. If not, it waits for the partition's next owner. */
  async #send({ id, target, queuedAt, notice }: Delivery, tables: Tables, signal: AbortSignal) {
    const about = { [notice.type]: subjectOf(notice) };
    const address = this.#addresses.get(target);
    if (!address) {
      this.#log.warn(about, 'webhook dropped, since its address is no longer configured');
      return true;
    }
    const { webhookFormat, webhookSecret, publicUrl = this.ownUrl } = this.#options;
    const request = async () => {
      const body = await bodyOf(notice, {
        tables,
        queries: this.queries,
        isSlack: webhookFormat === 'slack',
        dashboard: publicUrl,
      });
      if (body) await post(address.url, id, JSON.stringify(body), webhookSecret);
    };
    try {
      await retry(() => address.inTurn(request, signal), {
        ...BACKOFF,
        signal,
        curable: (error) =>
          error instanceof RequestFailure && !address.gone && Date.now() - queuedAt < GIVE_UP_MS,
        onRetry: (error, { waitMs }) =>
          address.log.warn({ ...about, cause: causeOf(error), waitMs }, 'webhook failed and will be retried'),
      });
    } catch (error) {
      if (!(error instanceof RequestFailure)) throw error;
      if (signal.aborted) return false;
      address.log.error(
        { ...about, cause: error.message },
        address.gone ? 'webhook dropped, since its address is gone' : 'webhook given up after a day',
      );
    }
    return true;
  }
}

import { exhaustMap, filter, type Observable, timer } from 'rxjs';
import type { ProductCard } from '../messages/api.ts';
import type { DigestPeriod } from '../messages/digest.ts';
import { NotFoundError, UnavailableError } from '../messages/errors.ts';
import { datesOf, lastWhole } from '../queries/digest.ts';
import type { Queries } from '../queries/queries.ts';
import { cards, digested } from '../store/layout.ts';
import type { Tables, Write } from '../store/store.ts';
import type { DueDigest } from './notices.ts';
import type { Webhooks } from './webhooks.ts';

/** A period's digest waits this long for its last reviews to arrive. */
const GRACE_MS = 6 * 3_600_000;
/** A new product's first digest waits for its history to stop growing, for so many rounds at most. */
const MOST_ROUNDS = 50;

export interface DigestOptions {
  period: DigestPeriod;
  /** The time between rounds. */
  everyMs: number;
  queries: Queries;
  webhooks: Webhooks;
  now: () => number;
}

/**
 * Queues one digest a period for each of a partition's products that had reviews in it, and emits what it has queued.
 * The note that a period is done is committed with its digest, and only the partition's owner can commit.
 */
export function queueDigests(
  tables: Tables,
  commit: (writes: Write[]) => Promise<void>,
  { period, everyMs, queries, webhooks, now }: DigestOptions,
): Observable<DueDigest[]> {
  const loading = new Map<string, { reviews: number; rounds: number }>();

  function isLoading({ productId, reviews }: ProductCard): boolean {
    const seen = loading.get(productId);
    const rounds = (seen?.rounds ?? 0) + 1;
    loading.set(productId, { reviews, rounds });
    return seen?.reviews !== reviews && rounds < MOST_ROUNDS;
  }

  async function round(): Promise<DueDigest[]> {
    const dates = datesOf(lastWhole(period, now() - GRACE_MS));
    const queued: DueDigest[] = [];
    for await (const page of cards.pages(tables)) {
      const done = await digested.getMany(
        tables,
        page.map(({ productId }) => productId),
      );
      for (const [place, card] of page.entries()) {
        const { productId } = card;
        const doneUntil = done[place]?.to;
        if (doneUntil === undefined ? isLoading(card) : doneUntil >= dates.to) continue;
        loading.delete(productId);
        const facets = await queries.facets(productId, dates).catch((error) => {
          // The next round sees whether it is still there.
          if (!(error instanceof NotFoundError || error instanceof UnavailableError)) throw error;
        });
        if (!facets) continue;
        const due: DueDigest[] = facets.from ? [{ type: 'digest', productId, period, on: dates.from }] : [];
        await commit([digested.put(productId, { to: dates.to }), ...webhooks.queue(due)]);
        queued.push(...due);
      }
    }
    return queued;
  }

  return timer(everyMs, everyMs).pipe(
    exhaustMap(round),
    filter((queued) => queued.length > 0),
  );
}

import { Forecast } from '../ledger/forecast.ts';
import { stampOf, type Version } from '../messages/change.ts';
import type { HeldProduct } from '../messages/imports.ts';
import { accept } from '../messages/incoming.ts';
import { parseJson } from '../messages/json.ts';
import type { RatingScale } from '../messages/review.ts';
import type { Entry, ReviewRecord } from '../pipeline/ports.ts';
import type { Service } from './service.ts';

/** As much of a waiting message as tells whether it matters. Anyone may have written it, so it is not yet checked. */
interface Glance {
  type?: unknown;
  productId?: unknown;
  id?: unknown;
  into?: unknown;
}

/** A database's record may stand for several messages, or for none. */
async function* glancesAt(service: Service): AsyncIterable<[Glance, ReviewRecord | Version][]> {
  const glancesIn = (record: ReviewRecord | Version): Glance[] => {
    if ('heading' in record)
      return [record.heading.type === 'product-merge' ? record.read() : record.heading];
    return (
      record.accepted?.flatMap(({ submission }) => submission ?? []) ?? [parseJson(record.value).value ?? {}]
    );
  };
  for await (const records of service.pending())
    yield records.flatMap((record) =>
      glancesIn(record).map((glance): [Glance, typeof record] => [glance, record]),
    );
}

function entryOf(record: ReviewRecord, value: unknown): Required<Entry> | undefined {
  const { submission } = accept(value);
  return (
    submission && { submission, stamp: record.stamp ?? stampOf(submission, record.acceptedAt, record.offset) }
  );
}

/**
 * Some products as they will be once all that is accepted has been applied, with any that they are merged into.
 * Given `ids`, it is right about those reviews only.
 */
export async function forecastOf(
  service: Service,
  productIds: Iterable<string>,
  ids?: ReadonlySet<string>,
): Promise<Forecast> {
  const wanted = new Set(productIds);
  for (;;) {
    const { size } = wanted;
    const waiting: (Required<Entry> | Version)[] = [];
    for await (const page of glancesAt(service)) {
      for (const [glance, record] of page) {
        const [productId, into] = [String(glance.productId), String(glance.into)];
        if (glance.type === 'product-merge' && wanted.has(into)) wanted.add(productId);
        if (!wanted.has(productId) || (ids && glance.id && !ids.has(String(glance.id)))) continue;
        const entry = 'heading' in record ? record : entryOf(record, glance);
        if (entry) waiting.push(entry);
      }
    }
    // The store is read last, so what has left the logs meanwhile is in it.
    const forecast = new Forecast(await service.storeOf(wanted));
    await forecast.catchUp(waiting);
    await forecast.finishSweeps(wanted);
    for (const destination of await Promise.all(Array.from(wanted, (id) => forecast.destination(id))))
      wanted.add(destination);
    if (wanted.size === size) return forecast;
  }
}

/** The products that have messages waiting. */
export async function pendingProducts(service: Service): Promise<HeldProduct[]> {
  const scales = new Map<string, RatingScale | undefined>();
  for await (const page of glancesAt(service)) {
    for (const [glance, record] of page) {
      if (scales.get(String(glance.productId))) continue;
      const message = 'heading' in record ? record.read() : accept(glance).submission;
      if (message?.type === 'review' || message?.type === 'opinions')
        scales.set(message.productId, 'ratingScale' in message ? message.ratingScale : undefined);
    }
  }
  return Array.from(scales, ([productId, ratingScale]) => ({ productId, ratingScale }));
}

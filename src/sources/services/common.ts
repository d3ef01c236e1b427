import type { z } from 'zod';
import { formatTime } from '../../messages/incoming.ts';
import type { SERVICE_FIELDS, Source } from '../source.ts';

type Entry = z.infer<z.ZodObject<typeof SERVICE_FIELDS>> & { kind: string; every: number };

export const MINUTE_MS = 60_000;

export interface Labels {
  productId: string;
  productName?: string;
  source: string;
}

/** `subject` is what the service calls the product, and `store` the reviews' `source` unless the entry gives one. */
export function sourceOf(
  entry: Entry,
  subject: string,
  store: string,
  poll: (labels: Labels, ...given: Parameters<Source['poll']>) => Promise<unknown>,
): Source {
  const {
    kind,
    name = `${kind} ${subject}`,
    product: productId = subject,
    productName,
    source = store,
  } = entry;
  return {
    name,
    kind,
    productId,
    everyMs: entry.every,
    poll: async (destination) => void (await poll({ productId, productName, source }, destination)),
  };
}

export function fromUnixSeconds(seconds: number | null | undefined): string | undefined {
  return seconds ? formatTime(seconds * 1000) : undefined;
}

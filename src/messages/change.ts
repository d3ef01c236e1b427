import { z } from 'zod';
import type { LazyJson } from './json.ts';
import { Opinions } from './opinions.ts';
import { Id } from './review.ts';

/**
 * Orders the versions of one review. All three parts come from the reviews log, so a redelivered
 * version compares exactly as it did the first time.
 */
export const Stamp = z.tuple([
  z.number().describe('updatedAt, else createdAt, else the time of acceptance; Unix milliseconds'),
  z.number().describe('When the log accepted it; Unix milliseconds'),
  z.number().describe('Its offset in the log'),
]);
export type Stamp = z.infer<typeof Stamp>;

export function compareStamps(a: Stamp, b: Stamp): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
}

export const StampedOpinions = Opinions.extend({ stamp: Stamp });
export type StampedOpinions = z.infer<typeof StampedOpinions>;

/** What a deleted review leaves behind. */
export const Marker = z.object({ type: z.literal('marker'), productId: Id, id: Id, stamp: Stamp });
export type Marker = z.infer<typeof Marker>;

/** A product's deletion. Its empty id sets it apart from every review. */
export const ProductMarker = Marker.extend({ type: z.literal('product-marker'), id: z.literal('') });
export type ProductMarker = z.infer<typeof ProductMarker>;

/** What the opinions log carries, and what the store keeps of each review. */
export const Change = z.discriminatedUnion('type', [StampedOpinions, Marker, ProductMarker]);
export type Change = z.infer<typeof Change>;

/** As much of a change as it takes to file it. */
export type Heading = VersionKey & Pick<Change, 'type'> & Pick<Opinions, 'createdAt' | 'updatedAt'>;

/** A change on its way into the store, which takes its JSON as it came. Most are never read on that way. */
export interface Version {
  heading: Heading;
  json: string | Buffer | LazyJson;
  read(): Change;
}

/** Names one version of one review. */
export type VersionKey = Pick<Change, 'productId' | 'id' | 'stamp'>;

/** The stamp that a review or deletion gets from its place in the log. */
export function stampOf(times: object, acceptedAt: number, offset: number): Stamp {
  const { createdAt, updatedAt }: { createdAt?: string; updatedAt?: string } = times;
  const time = updatedAt ?? createdAt;
  return [time === undefined ? acceptedAt : Date.parse(time), acceptedAt, offset];
}

import { z } from 'zod';
import { Opinions } from './opinions.ts';
import {
  Deletion,
  Id,
  ImportUndo,
  type ProductCommand,
  ProductDeletion,
  ProductMerge,
  ProductRename,
  type Review,
  type Submission,
} from './review.ts';

/** Names one version of a review. It comes from the reviews log, so a redelivered version has the same one. */
export const Stamp = z.tuple([
  z.number().describe("updatedAt, else a review's createdAt, else the time of acceptance; Unix milliseconds"),
  z.number().describe('When the log first accepted it; Unix milliseconds'),
  z.number().describe('Its offset in the log, with its partition as a fraction'),
]);
export type Stamp = z.infer<typeof Stamp>;

const Placed = z.object({
  stamp: Stamp,
  merged: z
    .object({
      from: z.array(Id).describe('The products that it has been in'),
      at: Stamp.describe('When it joined this one'),
    })
    .optional(),
});

export const StampedOpinions = Opinions.extend(Placed.shape);
export type StampedOpinions = z.infer<typeof StampedOpinions>;

/** What a deleted review leaves behind. */
export const Marker = Deletion.pick({ productId: true, id: true, source: true, importId: true }).extend({
  type: z.literal('marker'),
  contentKey: z.string().optional().describe('A hash of what it deleted, which the ranker adds'),
  ...Placed.shape,
});
export type Marker = z.infer<typeof Marker>;

/** A version without its words, kept for as long as its source or its time decides about others. */
export const Stub = Deletion.omit({ deleted: true }).extend({
  type: z.literal('stub'),
  ...Placed.shape,
});
export type Stub = z.infer<typeof Stub>;

export type ReviewChange = StampedOpinions | Marker | Stub;

/** In place of a review's id, for what concerns the whole product. */
export const WHOLE_PRODUCT = '';
const ofProduct = { id: z.literal(WHOLE_PRODUCT), ...Placed.shape };

/** A product's deletion. */
export const ProductMarker = ProductDeletion.extend({ type: z.literal('product-marker'), ...ofProduct });
export type ProductMarker = z.infer<typeof ProductMarker>;

/** What the opinions log carries, and what the store keeps of each review. */
export const Change = z.discriminatedUnion('type', [
  StampedOpinions,
  Marker,
  Stub,
  ProductMarker,
  ProductRename.extend(ofProduct),
  ProductMerge.extend(ofProduct),
  ImportUndo.extend(ofProduct),
]);
export type Change = z.infer<typeof Change>;
export type ProductChange = Exclude<Change, ReviewChange>;

export function isOfReview(change: Change): change is ReviewChange {
  return change.id !== WHOLE_PRODUCT;
}

export type Dated = Pick<Review, 'createdAt' | 'updatedAt'>;

/** As much of a change as it takes to file it. */
export type Heading = VersionKey & Pick<Change, 'type'> & Dated;

/** A change on its way into the store, and not read on that way if the store's bytes for it came with it. */
export interface Version {
  heading: Heading;
  packed?: Buffer;
  read(): Change;
}

export function versionOf(change: Change): Version {
  return { heading: change, read: () => change };
}

/** Names one version of one review. */
export type VersionKey = Pick<Change, 'productId' | 'id' | 'stamp'>;

const MOST_AHEAD_MS = 86_400_000;

/** No clock or time zone is wrong by more than a day, so such a date is a mistake. */
export function isFarAhead(time: number, acceptedAt: number): boolean {
  return time > acceptedAt + MOST_AHEAD_MS;
}

/** The message itself, unless it has a date that is far ahead. */
export function withoutDatesFarAhead<Message extends object>(message: Message, acceptedAt: number): Message {
  let kept: Message & Dated = message;
  for (const field of ['createdAt', 'updatedAt'] as const) {
    const time = kept[field];
    if (time === undefined || !isFarAhead(Date.parse(time), acceptedAt)) continue;
    kept = { ...kept };
    delete kept[field];
  }
  return kept;
}

/** The stamp that a message gets from its place in the log. A deletion's `createdAt` is only its review's. */
export function stampOf(submission: Submission, acceptedAt: number, offset: number): Stamp {
  const { createdAt, updatedAt }: Dated & Pick<Submission, 'type'> = withoutDatesFarAhead(
    submission,
    acceptedAt,
  );
  const time = 'deleted' in submission ? updatedAt : (updatedAt ?? createdAt);
  return [time === undefined ? acceptedAt : Date.parse(time), acceptedAt, offset];
}

/** The change that comes of a submission with no words to analyse. */
export function changeOf(submission: Deletion | ProductCommand, stamp: Stamp): Change {
  if (submission.type === 'review') {
    const { deleted: _deleted, createdAt: _createdAt, updatedAt: _updatedAt, ...named } = submission;
    return { ...named, type: 'marker', stamp };
  }
  return submission.type === 'product-deletion'
    ? { ...submission, type: 'product-marker', id: WHOLE_PRODUCT, stamp }
    : { ...submission, id: WHOLE_PRODUCT, stamp };
}

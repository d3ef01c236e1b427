/**
 * Release 0.1.0 derived ids from a review as it was written, and read fewer of a row's cells. A row and the review
 * that it once became share one of the keys below.
 */
import { formerContentId, plainWords } from '../../messages/content-id.ts';
import type { HeldReview } from '../../messages/imports.ts';
import type { Review } from '../../messages/review.ts';

/** The fields that 0.1.0 may have left unread. */
const OPTIONAL = ['title', 'pros', 'cons', 'source'] as const;
const FACTS = ['rating', 'createdAt'] as const;

/** The hash in an id that was derived, without a twin's number. */
export const hashIn = (id: string) => /^([\da-f]{20})(-\d+)?$/.exec(id)?.[1];

export function formerKeysOfHeld(held: HeldReview): string[] {
  const hash = hashIn(held.id);
  if (hash === undefined) return [];
  if ('deleted' in held) return held.contentKey === undefined ? [hash] : [];
  return hash === formerContentId(held) ? [hash, exactKey(held), wordsKey(held)] : [hash];
}

/** The closest first. A deleted review has left only its id, so each way to read the row is hashed. */
export function* formerKeysOfRow(review: Review, amongMarkers: boolean): Iterable<string> {
  yield formerContentId(review);
  for (const reading of lacking(review, FACTS)) yield exactKey(reading);
  if (!amongMarkers) return;
  for (const reading of lacking(review, [...FACTS, ...OPTIONAL])) yield formerContentId(reading);
}

/** The words alone, whatever the rating and the date were read as. */
export function wordsKey({ title, text, pros, cons }: Review): string {
  const body = text ? [text] : pros || cons ? [pros, cons] : [title];
  return JSON.stringify(body.map(plainWords));
}

function exactKey(review: Review): string {
  return `${review.rating} ${review.createdAt} ${wordsKey(review)}`;
}

/** A review with and without each of some fields. */
function lacking(review: Review, fields: readonly (keyof Review)[]): Review[] {
  const readings = [review];
  for (const field of fields)
    if (review[field] !== undefined)
      readings.push(...readings.map((each) => ({ ...each, [field]: undefined })));
  return readings;
}

/**
 * Release 0.1.0 derived ids from a review as it was written, and read some rows otherwise. A row and the review
 * that it once became share one of the keys below.
 */
import { formerContentId, plainWords } from '../../messages/content-id.ts';
import type { HeldReview } from '../../messages/imports.ts';
import { formatTime } from '../../messages/incoming.ts';
import type { Review } from '../../messages/review.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import type { FormerCells } from '../columns/former-columns.ts';
import { parseYesNo, shortText } from '../values/cell.ts';
import { DATE_ORDERS, inOrder, parseDate } from '../values/date.ts';
import { parseRating } from '../values/rating.ts';

/** The fields that 0.1.0 may have left unread. */
const OPTIONAL = ['title', 'pros', 'cons', 'source'] as const;
/** It counted the days of some workbooks from 1900, where they count from 1904. */
const FROM_1900_TO_1904_MS = 1462 * DAY_MS;

/** The hash in an id that was derived, without a twin's number. */
export const hashIn = (id: string) => /^([\da-f]{20})(-\d+)?$/.exec(id)?.[1];

export function formerKeysOfHeld(held: HeldReview): string[] {
  const hash = hashIn(held.id);
  if (hash === undefined) return [];
  if ('deleted' in held) return held.contentKey === undefined ? [hash] : [];
  if (hash !== formerContentId(held)) return [hash];
  const words = wordsKey(held);
  return [hash, exactKey(held, words), words];
}

/** The closest first. A deleted review has left only its id, so each way to read the row is hashed. */
export function* formerKeysOfRow(
  review: Review,
  cells: FormerCells | undefined,
  amongMarkers: boolean,
): Iterable<string> {
  yield formerContentId(review);
  const facts = factsOf(review, cells);
  for (const reading of cells?.isTextListed ? lacking(review, ['text']) : [review]) {
    const words = wordsKey(reading);
    for (const each of facts) yield exactKey(each, words);
    for (const fields of amongMarkers ? lacking(reading, OPTIONAL) : [])
      for (const each of facts) yield formerContentId({ ...fields, ...each });
  }
}

/** The words alone, whatever the rating and the date were read as. */
export function wordsKey({ title, text, pros, cons }: Review): string {
  const body = text ? [text] : pros || cons ? [pros, cons] : [title];
  return JSON.stringify(body.map(plainWords));
}

type Facts = Pick<Review, 'rating' | 'createdAt'>;

function exactKey({ rating, createdAt }: Facts, words: string): string {
  return `${rating} ${createdAt} ${words}`;
}

/** Each rating that the row may have been given, with each date. */
function factsOf({ rating, createdAt }: Review, cells?: FormerCells): Facts[] {
  const ratings = (cells?.ratings ?? []).map((cell) => parseRating(cell)?.value ?? Number(parseYesNo(cell)));
  const times = (cells?.dates ?? []).flatMap(timesIn);
  const others = [...times, ...times.map((time) => time - FROM_1900_TO_1904_MS)];
  const dates = [...new Set([createdAt, undefined, ...others.map(formatTime)])];
  return [...new Set([rating, undefined, ...ratings.filter(Number.isFinite)])].flatMap((rating) =>
    dates.map((createdAt) => ({ rating, createdAt })),
  );
}

/** A file's order is judged on the dates that can be read, which are now more. So each order is tried. */
function timesIn(cell: unknown): number[] {
  const date = parseDate(cell);
  // It took any three numbers for a day, even those of "5pm, March 14, 2021".
  const numbers = shortText(cell).match(/\d+/g)?.map(Number);
  const readings = numbers?.length === 3 ? [date, { written: '', numbers, clock: 0 }] : [date];
  return readings.flatMap((each) =>
    typeof each === 'object' ? DATE_ORDERS.flatMap((order) => inOrder(each, order) ?? []) : (each ?? []),
  );
}

/** A review with and without each of some fields. */
function lacking(review: Review, fields: readonly (keyof Review)[]): Review[] {
  const readings = [review];
  for (const field of fields)
    if (review[field] !== undefined)
      readings.push(...readings.map((each) => ({ ...each, [field]: undefined })));
  return readings;
}

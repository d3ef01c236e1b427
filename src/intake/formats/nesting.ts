import { MAX_ID_LENGTH } from '../../messages/limits.ts';
import { cellOf, columnsOf, isObject } from '../columns/column.ts';
import { COULD_BE, isProse } from '../columns/fit.ts';
import {
  type Field,
  isOfSomethingElse,
  isSubject,
  lastWordOf,
  meaningsOf,
  NAMED,
  squash,
} from '../columns/names.ts';
import words from '../words/values.json' with { type: 'json' };
import { withAnswersAsFields } from './answers.ts';
import { rowsOfFrame } from './data-frame.ts';
import type { Row } from './row.ts';

type JsonObject = Record<string, unknown>;

const DEEPEST_LIST = 4;
const MAX_SURROUNDINGS = 100;

/** The records in a JSON value: itself, or the reviews that it wraps, as a page of results or a product does. */
export function recordsIn(value: unknown): unknown[] {
  if (!isObject(value)) return isListOfObjects(value) ? value.flatMap(recordsIn) : [value];
  const record = withAnswersAsFields(value);
  if (isPlainlyReview(record)) return [record];
  return rowsOfFrame(record) ?? listedIn(record) ?? reviewsById(record) ?? [record];
}

/** A row for each record in these rows. */
export async function* rowsIn(batches: AsyncIterable<Row[]>): AsyncIterable<Row[]> {
  for await (const rows of batches) {
    const records: Row[] = [];
    for (const row of rows) {
      if (row.cause !== undefined) records.push(row);
      else for (const value of recordsIn(row.value)) records.push({ line: row.line, value });
    }
    yield records;
  }
}

/** Whether an array under this key, judged by its first element, holds reviews or things that have reviews. */
export function leadsToReviews(key: string, element: unknown, depth = 0): boolean {
  if (!isObject(element)) return isListOfObjects(element) && leadsToReviews(key, element[0], depth);
  const first = withAnswersAsFields(element);
  if (saysReviews(key) || (first !== element && isCollection(key)) || listedIn(first, {}, depth)) return true;
  if (isSubject(key) && !isCollection(key)) return false;
  const fields = columnsOf([first]).map((column) => ({
    meanings: meaningsOf(column.name),
    cell: cellOf(first, column),
  }));
  const has = (field: Field) => fields.some(({ meanings }) => (meanings.get(field) ?? 0) >= NAMED);
  if (has('text') || has('pros'))
    return has('rating') || has('createdAt') || isCollection(key) || hints('rating');
  return (hints('text') || hints('pros')) && (hints('rating') || hints('createdAt'));

  /** A name that only holds a cue, as a deeply nested one does, counts if the cell bears it out. */
  function hints(field: 'text' | 'pros' | 'rating' | 'createdAt'): boolean {
    const fits = field === 'text' || field === 'pros' ? isProse : COULD_BE[field];
    return (
      (isCollection(key) || !isOfSomethingElse(key)) &&
      fields.some(({ meanings, cell }) => meanings.has(field) && fits(cell))
    );
  }
}

/** The plain fields of the objects around a list, and any that describes the product whose reviews it holds. */
export function surroundingsOf(holders: JsonObject[]): JsonObject {
  const fields = holders
    .flatMap(Object.entries)
    .filter(([key, value]) => (isObject(value) ? describesProduct(key) : typeof value !== 'object'));
  return Object.fromEntries(fields.slice(0, MAX_SURROUNDINGS));
}

/** "product" or "place_info". */
function describesProduct(key: string): boolean {
  const subject = key.length < 30 ? key.replace(/_?(info|details)$/i, '') : '';
  return !subject.endsWith('s') && (isSubject(subject) || subject === 'place');
}

function isListOfObjects(value: unknown): value is JsonObject[] {
  return Array.isArray(value) && isObject(value[0]);
}

/** What an object's key says of the reviews inside: "B01" and "Brio Kettle" name a product, and "page2" does not. */
export function namedBy(key: string): JsonObject {
  const isCodeOrName = /^(?=.*\d).*\p{Lu}|^\d{5}|\S \S/u.test(key.slice(0, MAX_ID_LENGTH));
  return isCodeOrName && !/^page|^\d{4}-\d\d/i.test(key) ? { key } : {};
}

/** Gives the records in each element of the list under `key`, with their surroundings as their `parent`. */
export function elementReader(key: string, surroundings: JsonObject): (element: unknown) => unknown[] {
  const namesList = key !== '' && !isCollection(key) && !saysReviews(key) && !isSubject(key);
  const parent = namesList ? { ...surroundings, key } : surroundings;
  if (Object.keys(parent).length === 0) return recordsIn;
  return (element) => recordsIn(element).map((record) => (isObject(record) ? { parent, ...record } : record));
}

/** Whether an object has a rating and a text of its own, so that a list in it holds replies or answers. */
export function isReviewItself(record: JsonObject): boolean {
  const cellsOf = (field: Field) =>
    Object.entries(record).flatMap(([name, cell]) =>
      (meaningsOf(name).get(field) ?? 0) >= NAMED && !words.descriptions.includes(lastWordOf(name))
        ? [cell]
        : [],
    );
  return (
    cellsOf('rating').some(COULD_BE.rating) &&
    cellsOf('text').some((cell) => cell === null || typeof cell === 'string')
  );
}

export function saysReviews(key: string): boolean {
  return (
    key.length < 100 &&
    /(reviews|reviews?_?(list|data)|^review)$/i.test(key) &&
    !/highlight|other|related|similar|author|reviewer/i.test(key)
  );
}

/** A program's name for a list, such as "results" or "satisfaction_ratings", rather than a product's. */
function isCollection(key: string): boolean {
  return words.collections.includes(/^[a-z]\w*$/.test(key) ? lastWordOf(key) : squash(key));
}

/** Spares nearly every row the search: it has no nested object, or a review's own fields and no list of reviews. */
function isPlainlyReview(record: JsonObject): boolean {
  const nested = Object.entries(record).filter(([, value]) => typeof value === 'object' && value !== null);
  if (nested.length === 0) return true;
  const has = (key: string) => key in record && typeof record[key] !== 'object';
  if (['text', 'reviewText', 'reviewId', 'review_id', 'body', 'content'].some(has))
    return !nested.some(([key]) => saysReviews(key));
  // A product has a rating too, beside a list of rated texts.
  const listsReviews = ([key, value]: [string, unknown]) =>
    saysReviews(key) || (isListOfObjects(value) && isReviewItself(value[0]));
  return has('rating') && !nested.some(listsReviews);
}

function listedIn(record: JsonObject, around: JsonObject = {}, depth = 0): unknown[] | undefined {
  const nested = Object.entries(record).filter(([, value]) => typeof value === 'object' && value !== null);
  if (nested.length === 0 || depth > DEEPEST_LIST) return undefined;
  const surroundings = surroundingsOf([around, record]);
  const named = nested.find(
    ([key, value]) => saysReviews(key) && !isOwnText(key, value, record) && membersOf(value),
  );
  if (named) return membersOf(named[1])?.flatMap(elementReader(named[0], surroundings));

  const lists = nested.map(([key, value]) => {
    if (isObject(value)) return listedIn(value, { ...surroundings, ...namedBy(key) }, depth + 1);
    const isList = Array.isArray(value) && leadsToReviews(key, value[0], depth + 1);
    return isList ? value.flatMap(elementReader(key, surroundings)) : undefined;
  });
  return lists.some(Boolean) && !isReviewItself(record) ? lists.flatMap((list) => list ?? []) : undefined;
}

/** A scraper's `review` is a list of one text's paragraphs. */
function isOwnText(key: string, value: unknown, record: JsonObject): boolean {
  const isOfTexts = Array.isArray(value) && !value.some(isObject);
  return isOfTexts && (/^review$/i.test(key) || isReviewItself(record));
}

/** The objects in an array, or in an object that lists them by id. A list of bare texts gives an object for each. */
function membersOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value) && value.every((text) => typeof text === 'string'))
    return value.map((text) => ({ text }));
  if (Array.isArray(value)) return value.some(isObject) ? value : undefined;
  const isById =
    isObject(value) && Object.entries(value).every(([key, member]) => /\d/.test(key) && isObject(member));
  return isById ? Object.values(value) : undefined;
}

function reviewsById(record: JsonObject): unknown[] | undefined {
  const members = membersOf(record);
  return members && leadsToReviews('data', members[0]) ? members : undefined;
}

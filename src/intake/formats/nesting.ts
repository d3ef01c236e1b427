import { columnsOf, isObject } from '../columns/column.ts';
import { type Field, isSubject, meaningsOf, NAMED, squash } from '../columns/names.ts';
import words from '../words/values.json' with { type: 'json' };

type JsonObject = Record<string, unknown>;

const DEEPEST_LIST = 4;
const SAYS_REVIEWS = /^(?!.*(highlight|other|related|similar)).*(reviews|reviews?_?(list|data))$|^review$/i;

/** The records in a JSON value: itself, or the reviews that it wraps, as a page of results or a product does. */
export function recordsIn(value: unknown): unknown[] {
  if (!isObject(value) || isPlainlyReview(value)) return [value];
  return fromColumns(value) ?? listedIn(value, [], 0) ?? [value];
}

/** Whether an array under this key, judged by its first element, holds reviews or things that have reviews. */
export function leadsToReviews(key: string, first: unknown): boolean {
  if (!isObject(first)) return false;
  if (SAYS_REVIEWS.test(key) || listedIn(first, [], 0)) return true;
  if (isSubject(key) && !isCollection(key)) return false;
  const meanings = columnsOf([first]).map(({ name }) => meaningsOf(name));
  const has = (field: Field) => meanings.some((meaning) => (meaning.get(field) ?? 0) >= NAMED);
  return (has('text') || has('pros')) && (has('rating') || has('createdAt') || isCollection(key));
}

/** The records in one element of a list, with the plain fields of the objects around the list as their `parent`. */
export function recordsInElement(element: unknown, key: string, around: JsonObject[]): unknown[] {
  const fields = around.flatMap(Object.entries).filter(([, value]) => typeof value !== 'object');
  if (key && !isCollection(key) && !SAYS_REVIEWS.test(key) && !isSubject(key)) fields.push(['key', key]);
  const parent = Object.fromEntries(fields.slice(0, 100));
  return recordsIn(element).map((record) =>
    isObject(record) && fields.length > 0 ? { parent, ...record } : record,
  );
}

function isCollection(key: string): boolean {
  return words.collections.includes(squash(key));
}

/** Spares nearly every row the search: it has no nested object, or it has a rating or a text of its own. */
function isPlainlyReview(record: JsonObject): boolean {
  const isOwn = ['text', 'rating', 'reviewText', 'reviewId', 'review_id', 'body', 'content'].some(
    (key) => key in record && typeof record[key] !== 'object',
  );
  if (isOwn) return typeof (record.reviews ?? 0) !== 'object';
  return Object.values(record).every((value) => typeof value !== 'object' || value === null);
}

function listedIn(record: JsonObject, around: JsonObject[], depth: number): unknown[] | undefined {
  if (depth > DEEPEST_LIST) return undefined;
  const holders = [...around, record];
  const entries = Object.entries(record);
  const named = entries.filter(([key, value]) => SAYS_REVIEWS.test(key) && membersOf(value));
  const lists = (named.length > 0 ? named.slice(0, 1) : entries).flatMap(([key, value]) => {
    const members =
      named.length > 0
        ? membersOf(value)
        : Array.isArray(value) && leadsToReviews(key, value[0])
          ? value
          : undefined;
    const records = members?.flatMap((member) => recordsInElement(member, key, holders));
    const found = records ?? (isObject(value) ? listedIn(value, holders, depth + 1) : undefined);
    return found ? [found] : [];
  });
  return lists.length > 0 ? lists.flat() : undefined;
}

/** The objects in an array, or in an object that lists them by id. */
function membersOf(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value.length === 0 || value.some(isObject) ? value : undefined;
  const isById =
    isObject(value) && Object.entries(value).every(([key, member]) => /\d/.test(key) && isObject(member));
  return isById ? Object.values(value) : undefined;
}

/** pandas writes a table column by column: {"text": {"0": …, "1": …}, "rating": {"0": …, "1": …}}. */
function fromColumns(table: JsonObject): unknown[] | undefined {
  const columns = Object.entries(table);
  const isColumn = ([, cells]: [string, unknown]) =>
    isObject(cells) && Object.entries(cells).every(([row, cell]) => /^\d+$/.test(row) && !isObject(cell));
  if (!columns[0] || !columns.every(isColumn)) return undefined;
  const rows = new Map<string, [string, unknown][]>();
  for (const [name, cells] of columns) {
    for (const [row, cell] of Object.entries(cells as JsonObject)) {
      if (!rows.has(row)) rows.set(row, []);
      rows.get(row)?.push([name, cell]);
    }
  }
  return [...rows.values()].map((cells) => Object.fromEntries(cells));
}

/** Makes a message of a database's row. */
import type { ColumnMap } from '../../intake/column-map.ts';
import { isObject, valueAt } from '../../intake/columns/column.ts';
import { type Field, meaningsOf, NAMED, squash } from '../../intake/columns/names.ts';
import { isBlank, parseNumber, parseYesNo } from '../../intake/values/cell.ts';
import { parseDate } from '../../intake/values/date.ts';
import { formatTime } from '../../messages/incoming.ts';
import { parseJson } from '../../messages/json.ts';
import { type RatingScale, TEXT_FIELDS } from '../../messages/review.ts';
import { DAY_MS } from '../../trends/calendar.ts';
import type { Row } from './unwrap.ts';

/** What a user has said of a topic's rows. */
export interface RowOptions extends ColumnMap {
  scale?: RatingScale;
  /** Of a row that names none. */
  product?: string;
}

/** These are also found under the names that exports give them. The others could be a table's own business. */
const GUESSED: Field[] = [
  'productId',
  'id',
  'productName',
  ...TEXT_FIELDS,
  'rating',
  'createdAt',
  'updatedAt',
];
const OWN = [...GUESSED, 'category', 'source', 'version', 'language', 'ratingScale', 'deleted', 'attributes'];
const OWN_BY_SPELLING = new Map(OWN.map((field) => [squash(field), field]));
/** A smaller number counts days from 1970, as Connect writes a date. */
const MOST_DAYS = 100_000;

export function messageOf(row: Row, options?: RowOptions): Row {
  const cellAt = (name: string) => (name in row ? row[name] : valueAt(row, name.split('.')));
  const chosen = [...(options?.map.values() ?? [])];
  const message: Row = {};
  for (const [field, name] of columnsAmong(Object.keys(row)))
    if (!chosen.includes(name)) message[field] = row[name];
  for (const [field, name] of options?.map ?? []) message[field] = name ? cellAt(name) : undefined;

  for (const [field, name] of options?.moreProse ?? [])
    message[field] = [message[field], cellAt(name)].filter((cell) => !isBlank(cell)).join('\n\n');
  message.productId ??= options?.map.has('productId')
    ? options.product
    : (options?.product ?? message.productName);
  message.rating = parseNumber(message.rating) ?? message.rating;
  message.ratingScale = fromJson(message.ratingScale) ?? scaleOf(message) ?? options?.scale;
  const thumbsUp = parseYesNo(message.thumbs);
  if (thumbsUp !== undefined) [message.rating, message.ratingScale] = [Number(thumbsUp), { min: 0, max: 1 }];
  for (const field of ['createdAt', 'updatedAt']) message[field] = timeOf(message[field]) ?? message[field];
  // A time of deletion says yes too.
  message.deleted = !isBlank(message.deleted) && parseYesNo(message.deleted) !== false;

  const labels = [...(options?.attributes.chosen ?? [])].flatMap(([name, column]) =>
    column && !isBlank(cellAt(column)) ? [[name, String(cellAt(column))]] : [],
  );
  const attributes = options?.attributes.areFound === false ? undefined : fromJson(message.attributes);
  message.attributes =
    labels.length > 0
      ? { ...(isObject(attributes) && attributes), ...Object.fromEntries(labels) }
      : attributes;
  return message;
}

/** A topic's rows have the same columns, so the last answer is kept. */
let last = { key: '', columns: new Map<string, string>() };

/** Each field's column: that of its own name in any spelling, such as `product_id`, or else the best known one. */
function columnsAmong(names: string[]): Map<string, string> {
  const key = names.join('\n');
  if (key === last.key) return last.columns;
  const claims = names.flatMap((name): { field: string; name: string; score: number }[] => {
    const own = OWN_BY_SPELLING.get(squash(name));
    if (own) return [{ field: own, name, score: Number.MAX_VALUE }];
    // Without cells to judge by, "likes" could be votes.
    const meanings = [...meaningsOf(name)].filter(
      ([field]) => GUESSED.includes(field) && field !== 'pros' && field !== 'cons',
    );
    return meanings.flatMap(([field, score]) => (score >= NAMED ? [{ field, name, score }] : []));
  });
  const columns = new Map<string, string>();
  for (const { field, name } of claims.sort((a, b) => b.score - a.score))
    if (!columns.has(field) && ![...columns.values()].includes(name)) columns.set(field, name);
  last = { key, columns };
  return columns;
}

/** A column of JSON comes as a string. */
function fromJson(cell: unknown): unknown {
  return (typeof cell === 'string' ? parseJson(cell).value : undefined) ?? cell ?? undefined;
}

function scaleOf({ scaleMin, scaleMax }: Row): RatingScale | undefined {
  const max = parseNumber(scaleMax);
  return max === undefined ? undefined : { min: parseNumber(scaleMin) ?? 1, max };
}

function timeOf(cell: unknown): string | undefined {
  if (isBlank(cell)) return undefined;
  const isDays = typeof cell === 'number' && cell >= 0 && cell < MOST_DAYS;
  const time = isDays ? cell * DAY_MS : parseDate(cell);
  return typeof time === 'number' ? formatTime(time) : undefined;
}

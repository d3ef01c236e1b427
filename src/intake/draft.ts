import { hash } from 'node:crypto';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from '../messages/limits.ts';
import { TEXT_FIELDS } from '../messages/review.ts';
import { type Column, cellOf, isObject } from './columns/column.ts';
import type { Layout } from './columns/layout.ts';
import type { Row } from './formats/row.ts';
import { isBlank, parseNumber, parseYesNo, quoted } from './values/cell.ts';
import { type DateReading, parseDate } from './values/date.ts';
import { parseRating, parseScale, type Rating } from './values/rating.ts';
import words from './words/values.json' with { type: 'json' };

/** A row read as far as it can be alone. Its rating and dates wait for what the whole file says of scale and order. */
export interface Draft {
  fields: Record<string, unknown>;
  rating?: Rating;
  createdAt?: DateReading;
  updatedAt?: DateReading;
  /** The first value that could not be read, and why. */
  unread?: string;
}

export const DATE_FIELDS = ['createdAt', 'updatedAt'] as const;
const LABEL_FIELDS = ['productId', 'id', 'category', 'source', 'version'] as const;
const NO_TEXT = new Set(words.noText);

/** `product` is that of a row which names none. */
export function draftOf(row: Row, layout: Layout, product: string): Row<Draft> {
  if (row.cause !== undefined) return row;
  const { line, value: record } = row;
  const { columns, contract, productByName } = layout;
  const isMessage = contract && isObject(record);
  if (typeof record !== 'object' || record === null || (layout.isJson && !isObject(record))) {
    return { line, cause: 'expected a JSON object' };
  }
  const cell = (column: Column | undefined) => column && cellOf(record, column);
  const fields: Record<string, unknown> = { type: cell(columns.type) };
  const draft: Draft = { fields };
  const parsed = <Value>(column: Column | undefined, parse: (cell: unknown) => Value, kind: string) => {
    const written = cell(column);
    if (isBlank(written)) return undefined;
    const value = parse(written);
    if (value === undefined) draft.unread ??= `${column?.name}: ${quoted(written)} is not ${kind}`;
    return value;
  };

  for (const field of TEXT_FIELDS)
    fields[field] = contract ? cell(columns[field]) : asText(cell(columns[field]));
  for (const field of LABEL_FIELDS)
    fields[field] = isMessage ? cell(columns[field]) : asLabel(cell(columns[field]), contract);
  const name = isMessage
    ? cell(columns.productName)
    : asText(cell(columns.productName))?.slice(0, MAX_NAME_LENGTH);
  fields.productName = name;
  if (!contract)
    fields.productId = (productByName ? asLabel(name, false) : undefined) ?? fields.productId ?? product;

  fields.deleted = parsed(columns.deleted, parseYesNo, 'true or false');
  for (const field of DATE_FIELDS) draft[field] = parsed(columns[field], parseDate, 'a date');
  draft.rating = parsed(columns.rating, parseRating, 'a rating');

  const scale = cell(columns.ratingScale);
  const max = parsed(isObject(scale) ? undefined : columns.scaleMax, parseNumber, 'a number');
  if (isObject(scale)) fields.ratingScale = scale;
  else if (max !== undefined)
    fields.ratingScale = { min: parsed(columns.scaleMin, parseNumber, 'a number') ?? 1, max };
  else fields.ratingScale = parsed(columns.ratingScale, parseScale, 'a scale');

  const thumbsUp = parsed(columns.thumbs, parseYesNo, 'yes or no');
  if (thumbsUp !== undefined) {
    draft.rating = { value: Number(thumbsUp) };
    fields.ratingScale = { min: 0, max: 1 };
  }
  return { line, value: draft };
}

function asText(cell: unknown): string | undefined {
  if (typeof cell !== 'string' && typeof cell !== 'number') return undefined;
  const text = String(cell).trim();
  return text.length < 50 && NO_TEXT.has(text) ? undefined : text;
}

/** An export's overlong label is cut, with a hash to keep it apart from others. The contract's is left to be refused. */
function asLabel(cell: unknown, contract: boolean): string | undefined {
  const label = (contract ? String(cell ?? '').trim() : asText(cell))?.normalize();
  if (!label || contract || label.length <= MAX_ID_LENGTH) return label?.toWellFormed() || undefined;
  return `${label.slice(0, MAX_ID_LENGTH - 9).toWellFormed()}~${hash('sha1', label).slice(0, 8)}`;
}

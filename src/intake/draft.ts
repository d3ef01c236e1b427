import { hash } from 'node:crypto';
import { MAX_ID_LENGTH, MAX_NAME_LENGTH } from '../messages/limits.ts';
import { TEXT_FIELDS } from '../messages/review.ts';
import { isFitLabel } from './columns/attributes.ts';
import { type Column, cellOf, isObject, valueAt } from './columns/column.ts';
import type { FormerCells } from './columns/former-columns.ts';
import { idInLink } from './columns/identity.ts';
import type { Layout } from './columns/layout.ts';
import type { Row } from './formats/row.ts';
import { ownTexts, type Texts, writtenTexts } from './texts.ts';
import { asText, isBlank, parseNumber, parseYesNo, quoted } from './values/cell.ts';
import { type DateReading, parseDate } from './values/date.ts';
import { parseRating, parseScale, type Rating } from './values/rating.ts';

/** A row read as far as it can be alone. Its rating and dates wait for what the whole file says of scale and order. */
export interface Draft {
  fields: Record<string, unknown>;
  rating?: Rating;
  createdAt?: DateReading;
  updatedAt?: DateReading;
  /** The product's code, where its name stands in `fields.productId`. */
  productCode?: string;
  /** Never stored. */
  author?: string;
  /** The cells of the title, text, pros and cons, where the fields differ from them. Release 0.1.0 stored these. */
  written?: Texts;
  /** The products under which release 0.1.0 may hold the review. */
  formerProducts?: string[];
  formerCells?: FormerCells;
  /** Whether the row names no product, and so has the file's. */
  isUnplaced?: boolean;
  /** The first value that could not be read, and why. */
  unread?: string;
}

export const DATE_FIELDS = ['createdAt', 'updatedAt'] as const;
const LABEL_FIELDS = ['productId', 'id', 'category', 'source', 'version', 'language'] as const;

interface Kind<Value> {
  name: string;
  parse(cell: unknown): Value | undefined;
}
const YES_OR_NO = { name: 'true or false', parse: parseYesNo };
const DATE = { name: 'a date', parse: parseDate };
const RATING = { name: 'a rating', parse: parseRating };
const NUMBER = { name: 'a number', parse: parseNumber };
const SCALE = { name: 'a scale', parse: parseScale };

/** `product` is that of a row which names none. */
export function draftOf(row: Row, layout: Layout, product: string): Row<Draft> {
  if (row.cause !== undefined) return row;
  const { line, value: record } = row;
  if (layout.isJson && !isObject(record)) return { line, cause: 'expected a JSON object' };
  const cause = layout.whyNoReview?.(record);
  if (cause) return { line, cause };
  const { columns, formerProduct, link } = layout;
  const draft: Draft = { fields: labelsOf(record, layout), author: asText(cellOf(record, layout.author)) };
  addTexts(draft, record, layout);
  if (link) draft.fields.id = asLabel(idInLink(cellOf(record, link)), false);
  draft.formerCells = layout.formerCellsOf?.(record);
  if (formerProduct || [columns.productName, columns.productId].some((column) => column?.path[1]))
    draft.formerProducts = [cellOf(record, formerProduct), ...(draft.formerCells?.products ?? [])].map(
      (cell) => asLabel(cell, false) ?? product,
    );
  if (!(layout.ownShape && columns.productId) && draft.fields.productId === undefined) {
    draft.fields.productId = product;
    draft.isUnplaced = true;
  }
  if (layout.productByName) draft.productCode = asLabel(cellOf(record, columns.productId), false);
  draft.fields.deleted = read(record, columns.deleted, YES_OR_NO, draft);
  draft.createdAt = read(record, columns.createdAt, DATE, draft);
  draft.updatedAt = read(record, columns.updatedAt, DATE, draft);
  draft.rating = read(record, columns.rating, RATING, draft);
  draft.fields.ratingScale = ownScale(record, layout, draft);

  const thumbsUp = read(record, columns.thumbs, YES_OR_NO, draft);
  if (thumbsUp !== undefined) {
    draft.rating = { value: Number(thumbsUp) };
    draft.fields.ratingScale = { min: 0, max: 1 };
  }
  return { line, value: draft };
}

/** A message's words go on as they stand, unless further columns of prose come with them. */
function addTexts(draft: Draft, record: unknown, layout: Layout): void {
  if (layout.ownShape && layout.prose.length === 0) {
    for (const field of TEXT_FIELDS)
      draft.fields[field] = layout.columns[field] && valueAt(record, layout.columns[field].path);
    return;
  }
  const written = writtenTexts(record, layout);
  const { texts, hadReply } = ownTexts(written, record, layout);
  Object.assign(draft.fields, texts);
  if (TEXT_FIELDS.some((field) => texts[field] !== written[field])) draft.written = written;
  if (hadReply && !layout.ownShape) draft.unread = "the text holds the shop's reply";
}

/** A message in JSON goes on as it stands; a table's cells, and an export's, are tidied. */
function labelsOf(record: unknown, layout: Layout): Draft['fields'] {
  const { columns, ownShape, isJson, productByName } = layout;
  const isMessage = ownShape && isJson;
  const fields: Draft['fields'] = { type: cellOf(record, columns.type) };
  if (isMessage) fields.attributes = (record as Draft['fields']).attributes;
  if (layout.attributes.size > 0)
    fields.attributes = { ...(fields.attributes as object), ...attributesOf(record, layout) };
  for (const field of LABEL_FIELDS) {
    const cell = cellOf(record, columns[field]);
    if (cell !== undefined) fields[field] = isMessage ? cell : asLabel(cell, ownShape);
  }
  const name = cellOf(record, columns.productName);
  fields.productName = isMessage ? name : asText(name)?.slice(0, MAX_NAME_LENGTH);
  if (productByName) fields.productId = asLabel(name, false) ?? fields.productId;
  return fields;
}

function attributesOf(record: unknown, { attributes }: Layout): Record<string, string> {
  const labels = [...attributes].flatMap(([name, column]) => {
    const cell = cellOf(record, column);
    const label = isBlank(cell) || isObject(cell) ? undefined : asLabel(String(cell), false);
    return label && (column.isChosen || isFitLabel(label)) ? [[name, label]] : [];
  });
  return Object.fromEntries(labels);
}

function ownScale(record: unknown, { columns }: Layout, draft: Draft): unknown {
  const whole = cellOf(record, columns.ratingScale);
  if (isObject(whole)) return whole;
  const max = read(record, columns.scaleMax, NUMBER, draft);
  if (max === undefined) return read(record, columns.ratingScale, SCALE, draft);
  return { min: read(record, columns.scaleMin, NUMBER, draft) ?? 1, max };
}

/** A cell's value. One that is there but cannot be read is noted on the draft. */
function read<Value>(
  record: unknown,
  column: Column | undefined,
  kind: Kind<Value>,
  draft: Draft,
): Value | undefined {
  const cell = cellOf(record, column);
  if (isBlank(cell)) return undefined;
  const value = kind.parse(cell);
  if (value === undefined) draft.unread ??= `${column?.name}: ${quoted(cell)} is not ${kind.name}`;
  return value;
}

/** An export's overlong label is cut, with a hash to keep it apart from others. A message's is left to be refused. */
function asLabel(cell: unknown, ownShape: boolean): string | undefined {
  const label = (ownShape ? String(cell ?? '').trim() : asText(cell))?.normalize();
  if (!label || ownShape || label.length <= MAX_ID_LENGTH) return label?.toWellFormed() || undefined;
  return `${label.slice(0, MAX_ID_LENGTH - 9).toWellFormed()}~${hash('sha1', label).slice(0, 8)}`;
}

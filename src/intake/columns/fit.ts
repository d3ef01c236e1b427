import { MAX_ID_LENGTH } from '../../messages/limits.ts';
import { isBlank, parseNumber, parseYesNo, shortText } from '../values/cell.ts';
import { parseDate } from '../values/date.ts';
import { parseRating, parseScale } from '../values/rating.ts';
import words from '../words/values.json' with { type: 'json' };
import { cellOf, type Profile } from './column.ts';
import type { Field } from './names.ts';

const CELLS_TRIED = 60;
const GREETING = new RegExp(`^\\s*(${words.greetings.join('|')})\\b`, 'i');

/** The share of a column's cells that pass a test, judged on an even spread of them. */
export function shareOf({ cells }: Profile, test: (cell: unknown) => boolean): number {
  const step = Math.ceil(cells.length / CELLS_TRIED);
  const tried = cells.filter((_, index) => index % step === 0);
  return tried.length === 0 ? 0 : tried.filter(test).length / tried.length;
}

export function meanLength({ cells }: Profile): number {
  return cells.reduce<number>((sum, cell) => sum + String(cell).length, 0) / (cells.length || 1);
}

function isWords(cell: unknown): boolean {
  if (typeof cell !== 'string' || /^(https?:\/\/\S*$|\[["'{\]]|\{["'])/.test(cell)) return false;
  return /[\p{L}\p{Extended_Pictographic}]/u.test(cell) && parseYesNo(cell) === undefined;
}

export function isProse(cell: unknown): boolean {
  return isWords(cell) && /\S\s+\S+\s+\S/.test(String(cell).slice(0, 200));
}

const isLabel = (cell: unknown) => typeof cell !== 'boolean' && String(cell).length <= MAX_ID_LENGTH;
const isNumber = (cell: unknown) => parseNumber(cell) !== undefined;
export const isDate = (cell: unknown) => parseDate(cell) !== undefined;

/** Whether a cell could hold each field. */
export const COULD_BE: Record<Field, (cell: unknown) => boolean> = {
  text: isWords,
  title: isWords,
  pros: isWords,
  cons: isWords,
  rating: (cell) => parseRating(cell) !== undefined,
  thumbs: (cell) => parseYesNo(cell) !== undefined,
  ratingScale: (cell) => parseScale(cell) !== undefined,
  scaleMin: isNumber,
  scaleMax: isNumber,
  createdAt: isDate,
  updatedAt: isDate,
  id: isLabel,
  productId: isLabel,
  productName: (cell) => typeof cell !== 'boolean',
  category: isLabel,
  source: (cell) => isLabel(cell) && isWords(cell),
  version: isLabel,
  language: isLabel,
  deleted: (cell) => parseYesNo(cell) !== undefined,
  type: (cell) => ['review', 'product-deletion'].includes(shortText(cell)),
};

/** Whether a column merely numbers the rows. */
export function countsRows({ cells }: Profile): boolean {
  const first = Number(cells[0]);
  return first <= 1 && cells.every((cell, index) => Number(cell) === first + index);
}

function isFractional(column: Profile): boolean {
  return shareOf(column, (cell) => (parseNumber(cell) ?? 0) % 0.5 !== 0) >= 0.5;
}

/** Whether each product has the same fraction in all its many rows, wherever they stand. */
export function isAverageOf(product: Profile, column: Profile, records: unknown[]): boolean {
  if (product.distinct * 10 > product.cells.length || !isFractional(column)) return false;
  const named = records.filter((record) => !isBlank(cellOf(record, product)));
  const pairs = new Set(named.map((record) => `${cellOf(record, product)}\n${cellOf(record, column)}`));
  return pairs.size <= product.distinct;
}

/** Whether fractions such as 4.3 come in long runs, as a product's mean rating does, and not from sorting. */
export function isAverage(column: Profile): boolean {
  if (!isFractional(column)) return false;
  const numbers = column.cells.map((cell) => parseNumber(cell) ?? 0);
  const steps = numbers
    .slice(1)
    .map((number, index) => Math.sign(number - numbers[index]))
    .filter(Boolean);
  return (steps.length + 1) * 10 <= numbers.length && new Set(steps).size !== 1;
}

/** Whether it is written to the reviewer: "Dear Ann, thank you…". */
export function isReply(cell: unknown): boolean {
  return GREETING.test(String(cell));
}

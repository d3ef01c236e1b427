import { MAX_ID_LENGTH } from '../../messages/limits.ts';
import { isBlank, parseNumber, parseYesNo, shortText } from '../values/cell.ts';
import { isRelativeDate, parseDate } from '../values/date.ts';
import { parseRating, parseScale } from '../values/rating.ts';
import words from '../words/values.json' with { type: 'json' };
import { cellOf, type Profile } from './column.ts';
import type { Field } from './names.ts';

const CELLS_TRIED = 60;
/** So many marks for "no answer" may stand among a column's ratings. */
const MOST_MARKS = 2;
const SHOP_VOICE = new RegExp(`^\\s*(${words.greetings.join('|')})\\b|${words.shopPhrases.join('|')}`, 'i');
/** Three words, two and a stop, or six characters of a script that is written without spaces. */
const PHRASE = /\S\s+\S+(?:\s+\S|\p{Ll}[.!]$)|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{6}/u;

/** The share of a column's cells that pass a test, judged on an even spread of them. */
export function shareOf({ cells }: Profile, test: (cell: unknown) => boolean): number {
  const step = Math.ceil(cells.length / CELLS_TRIED);
  const tried = cells.filter((_, index) => index % step === 0);
  return tried.length === 0 ? 0 : tried.filter(test).length / tried.length;
}

export function meanLength({ cells }: Profile): number {
  return cells.reduce<number>((sum, cell) => sum + String(cell).length, 0) / (cells.length || 1);
}

export function isWords(cell: unknown): boolean {
  if (typeof cell !== 'string' || /^(https?:\/\/\S*$|\[["'{\]]|\{["'])/.test(cell)) return false;
  return /[\p{L}\p{Extended_Pictographic}]/u.test(cell) && parseYesNo(cell) === undefined;
}

export function isProse(cell: unknown): boolean {
  return isWords(cell) && PHRASE.test(String(cell).slice(0, 200));
}

const isLabel = (cell: unknown) => typeof cell !== 'boolean' && String(cell).length <= MAX_ID_LENGTH;
export const isNumber = (cell: unknown) => parseNumber(cell) !== undefined;
export const isDate = (cell: unknown) => parseDate(cell) !== undefined;

export const tellsTime = (cell: unknown) => isDate(cell) || isRelativeDate(cell);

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

/**
 * Whether a column could hold a field. Ratings may stand among marks such as "offered", and dates among "2 weeks
 * ago", so where the name is sure a few readable values are enough.
 */
export function fits(field: Field, column: Profile, isNameSure = false): boolean {
  const couldBe = COULD_BE[field];
  if (shareOf(column, couldBe) >= 0.5) return true;
  if (field === 'createdAt' || field === 'updatedAt')
    return (isNameSure || shareOf(column, tellsTime) >= 0.5) && column.cells.some(isWrittenDate);
  if (field !== 'rating' && field !== 'thumbs') return false;
  const values = [...new Set(column.cells)];
  const readable = values.filter(couldBe).length;
  return (
    readable > 0 &&
    values.length - readable <= (isNameSure ? MOST_MARKS : 0) + readable &&
    meanLength(column) < 25
  );
}

/** A number that could be a date is more often something else. */
export function isWrittenDate(cell: unknown): boolean {
  return !isNumber(cell) && isDate(cell);
}

/** Whether a column merely numbers the rows. */
export function countsRows({ cells }: Profile): boolean {
  const first = Number(cells[0]);
  return first <= 1 && cells.every((cell, index) => Number(cell) === first + index);
}

function isFractional(column: Profile): boolean {
  return shareOf(column, (cell) => (parseNumber(cell) ?? 0) % 0.5 !== 0) >= 0.5;
}

/** Whether each product has one value in all its rows, wherever they stand, and most have several rows. */
export function isFixedBy(product: Profile, column: Profile, records: unknown[]): boolean {
  const filled = records.filter(
    (record) => !isBlank(cellOf(record, product)) && !isBlank(cellOf(record, column)),
  );
  const products = new Set(filled.map((record) => cellOf(record, product)));
  const pairs = new Set(filled.map((record) => `${cellOf(record, product)}\n${cellOf(record, column)}`));
  return pairs.size === products.size && filled.length >= Math.max(3, 2 * products.size);
}

export function isAverageOf(product: Profile, column: Profile, records: unknown[]): boolean {
  return (
    column.cells.some((cell) => (parseNumber(cell) ?? 0) % 0.5 !== 0) && isFixedBy(product, column, records)
  );
}

/** Whether fractions such as 4.3 come in long runs, as a product's mean rating does, and not from sorting. */
export function isAverage(column: Profile): boolean {
  if (!isFractional(column)) return false;
  if (column.distinct === 1) return column.cells.length >= 3;
  const numbers = column.cells.map((cell) => parseNumber(cell) ?? 0);
  const steps = numbers
    .slice(1)
    .map((number, index) => Math.sign(number - numbers[index]))
    .filter(Boolean);
  return (steps.length + 1) * 10 <= numbers.length && new Set(steps).size !== 1;
}

/** Whether it is written to the reviewer: "Dear Ann, thank you…". */
export function isReply(cell: unknown): boolean {
  return SHOP_VOICE.test(String(cell));
}

import { MAX_ATTRIBUTE_NAME_LENGTH } from '../../messages/limits.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import type { Column, Profile } from './column.ts';
import { COULD_BE, isFixedBy, isNumber, meanLength, shareOf, tellsTime } from './fit.ts';
import { lastWordOf, mentions, wordsOf } from './names.ts';

const MOST_VALUES = 30;
const LONGEST_MEAN_VALUE = 50;
const LONGEST_VALUE = 100;
/** An email or web address, a handle, a masked name, a phone number or an IP address. */
const CONTACT = /@|:\/\/|www\.|\*\*|^[+(]*(?:\d[\s().-]{0,2}){7,}$/;
/** "Ann Lee" or "Ann L." */
const FULL_NAME = /^\p{Lu}\p{Ll}+(?: \p{Lu}(?:[\p{Ll}'-]+|\.)?){1,2}$/u;

export interface Attribute extends Column {
  /** Whether the user named it, and so wants all its values. */
  isChosen?: boolean;
}

/** Even in a column of labels, a stray value may be a contact, or a text that an export has shifted. */
export function isFitLabel(label: string): boolean {
  return label.length <= LONGEST_VALUE && !CONTACT.test(label);
}

/** A label's name as a filter takes it: "Traveller Type" becomes `traveller_type`. */
function attributeName({ name }: Column): string {
  const words = wordsOf(name).filter((word, place) => place > 0 || !vocabulary.wrappers.includes(word));
  return words.join('_').slice(0, MAX_ATTRIBUTE_NAME_LENGTH).toWellFormed();
}

/** The columns of few values by which reviews can be sliced, those with a label's usual name first. */
export function attributesAmong(
  free: Profile[],
  product: Profile | undefined,
  records: unknown[],
): Map<string, Column> {
  // A "type" that never changes is a program's, such as "Feature".
  const isUsual = ({ name, distinct }: Profile) =>
    mentions(name, vocabulary.labels) && (distinct > 1 || lastWordOf(name) !== 'type');
  const hasFewValues = (column: Profile) =>
    column.distinct > 1 &&
    column.distinct * 2 <= column.cells.length &&
    shareOfCommonest(column) >= 0.9 &&
    shareOf(column, isNumber) < 0.5 &&
    !(product && isFixedBy(product, column, records));
  const labels = free.filter(
    (column) =>
      isLabel(column) && !isPersonal(column, isUsual(column)) && (isUsual(column) || hasFewValues(column)),
  );
  const named = labels
    .toSorted((a, b) => Number(isUsual(b)) - Number(isUsual(a)))
    .map((column) => [attributeName(column), column] as const)
    .filter(([name]) => /\p{L}{2}/u.test(name) && name !== 'language');
  return new Map(named);
}

function shareOfCommonest({ cells }: Profile): number {
  const counts = new Map<unknown, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const commonest = [...counts.values()].sort((a, b) => b - a).slice(0, MOST_VALUES);
  return commonest.reduce((sum, count) => sum + count, 0) / cells.length;
}

function isLabel(column: Profile): boolean {
  const isUnique = column.distinct > MOST_VALUES && column.distinct > 0.7 * column.cells.length;
  return (
    column.cells.length > 0 &&
    !isUnique &&
    !mentions(column.name, vocabulary.notLabels) &&
    meanLength(column) <= LONGEST_MEAN_VALUE &&
    shareOf(column, (cell) => !isNumber(cell) && (tellsTime(cell) || COULD_BE.rating(cell))) < 0.5
  );
}

/** "Reviewer country" and "Store name" are labels, while "Reviewer", "Name" and "Billing city" are not. */
function isPersonal(column: Profile, isUsual: boolean): boolean {
  const { name } = column;
  if (shareOf(column, (cell) => CONTACT.test(String(cell))) > 0.2) return true;
  const endsInLabel = vocabulary.labels.includes(lastWordOf(name.replace(/[\W_]?(name|code|id)$/i, '')));
  if (endsInLabel) return false;
  if (mentions(name, [...vocabulary.contacts, ...vocabulary.writers])) return true;
  return !isUsual && shareOf(column, (cell) => FULL_NAME.test(String(cell))) >= 0.5;
}

import { TEXT_FIELDS } from '../../messages/review.ts';
import { wordsIn } from '../values/cell.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import type { BODY_FIELDS } from './claims.ts';
import { type Column, type Profile, textOf } from './column.ts';
import { COULD_BE, isProse, isReply, meanLength, shareOf, tellsTime } from './fit.ts';
import { isOfSomethingElse, isQuestion, meaningsOf, mentions } from './names.ts';
import type { Assignment } from './recognise.ts';

export type BodyField = (typeof BODY_FIELDS)[number];

/** A further column of the reviewer's words, which is read after its field's own. */
export interface Prose {
  field: BodyField;
  column: Column;
}

/** With no telling name, shorter cells are labels, such as a job's title. */
const LEAST_MEAN_LENGTH = 25;
const ROWS_COMPARED = 100;
/** In each row, each is compared with all before it. Any further ones are named. */
const MOST_COLUMNS = 30;

/**
 * Sorts the columns of prose that no field has taken into the reviewer's own, which are read, and the others, which
 * the notes name. A field that the user has `given` takes no further column.
 */
export function furtherProse(
  free: Profile[],
  assignment: Assignment,
  given: Assignment,
  records: unknown[],
): { read: Prose[]; unread: Profile[] } {
  const read: Prose[] = [];
  const unread: Profile[] = [];
  const sample = records.slice(0, ROWS_COMPARED);
  const wordsByRow = (column?: Column) =>
    sample.map((record) => wordsIn(String((column && textOf(record, column)) ?? '')));
  const known = sample.map(() => new Set<string>());
  const learn = (column?: Column) => {
    for (const [row, words] of wordsByRow(column).entries()) for (const word of words) known[row].add(word);
  };
  for (const field of TEXT_FIELDS) learn(assignment.get(field));
  for (const column of free) {
    const field = fieldOf(column);
    if (!holdsProse(column, field !== undefined)) continue;
    const isOpen =
      field &&
      read.length < MOST_COLUMNS &&
      !given.has(field) &&
      ![column, assignment.get(field)].some(isOneVersion);
    if (isOpen && isReviewers(column) && !isCopy(wordsByRow(column), known)) {
      read.push({ field, column });
      learn(column);
    } else unread.push(column);
  }
  return { read, unread };
}

function fieldOf({ name }: Column): BodyField | undefined {
  const meanings = meaningsOf(name);
  const side = (['cons', 'pros'] as const).find((field) => meanings.has(field));
  const isText = meanings.has('text') || isQuestion(name) || mentions(name, vocabulary.furtherProse.cues);
  return side ?? (isText ? 'text' : undefined);
}

/** What a product or a list of choices supplies repeats, and a reviewer's words do not. */
function holdsProse(column: Profile, isNameTelling: boolean): boolean {
  const sentences = shareOf(column, (cell) => isProse(cell) && !tellsTime(cell) && !COULD_BE.rating(cell));
  const phrases = { ...column, cells: column.cells.filter(isProse) };
  if (new Set(phrases.cells).size * 2 <= phrases.cells.length) return false;
  return isNameTelling ? sentences > 0 : sentences >= 0.3 && meanLength(phrases) >= LEAST_MEAN_LENGTH;
}

/** A translation and its original share no words, but say the same. */
function isOneVersion(column: Column | undefined): boolean {
  return (
    column !== undefined &&
    !isQuestion(column.name) &&
    mentions(column.name, vocabulary.furtherProse.versions)
  );
}

function isReviewers(column: Profile): boolean {
  const { name } = column;
  // "What is your address?" is a question too.
  const asksForContact = !meaningsOf(name).size && mentions(name, [...vocabulary.contacts, 'name']);
  const isOther = isQuestion(name)
    ? asksForContact
    : isOfSomethingElse(name, ['product', 'order', 'purchase', 'reviewer']) ||
      mentions(name, vocabulary.furtherProse.unless);
  // A list inside a review holds what others have written about it.
  return !isOther && !column.path.includes('0') && shareOf(column, isReply) < 0.3;
}

/** Whether nearly all of a column's words stand in others too, as when it joins them or is a cleaned version. */
function isCopy(wordsByRow: string[][], known: Set<string>[]): boolean {
  const shares = wordsByRow.flatMap((words, row) =>
    words.length > 0 ? words.filter((word) => known[row].has(word)).length / words.length : [],
  );
  return shares.length > 0 && shares.filter((share) => share >= 0.75).length >= 0.9 * shares.length;
}

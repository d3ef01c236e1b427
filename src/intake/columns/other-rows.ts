/** Tells the rows of an export that are not a customer's review. */
import { isBlank, parseNumber, parseYesNo, quoted, wordsIn } from '../values/cell.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import words from '../words/values.json' with { type: 'json' };
import { cellOf, isObject, type Profile } from './column.ts';
import { COULD_BE, shareOf } from './fit.ts';
import { isOneOf, lastWordOf, mentions, wordsOf } from './names.ts';
import type { Assignment } from './recognise.ts';

/** Why a record is not a review, if it is not. */
export type RowTest = (record: unknown) => string | undefined;

/** The columns in which a reply names the review that it answers. */
export function parentColumns(columns: Profile[], id: Profile | undefined): Profile[] {
  const ids = new Set(id?.cells.map(String));
  return columns.filter((column) => {
    // Where every row has a value, it says something else, such as that the review has a reply.
    const parents = { ...column, cells: column.cells.filter(namesParent) };
    if (column === id || parents.cells.length * column.filled >= 0.9 * column.cells.length) return false;
    if (isOneOf(column.name, vocabulary.replyParents)) return true;
    return mentions(column.name, ['parent']) && shareOf(parents, (cell) => ids.has(String(cell))) >= 0.5;
  });
}

function namesParent(cell: unknown): boolean {
  return (
    !isBlank(cell) && typeof cell !== 'object' && parseYesNo(cell) !== false && (parseNumber(cell) ?? 1) > 0
  );
}

export function otherRowTest(
  parents: Profile[],
  free: Profile[],
  assignment: Assignment,
  records: unknown[],
): RowTest {
  const rating = assignment.get('rating') ?? assignment.get('thumbs');
  const isRated = (record: unknown) =>
    COULD_BE.rating(cellOf(record, rating)) || COULD_BE.thumbs(cellOf(record, rating));
  const kinds = free.filter(tellsKindOfRow).map((column) => {
    // A reviewer can be an "owner" too, but then gives a rating.
    const ofReviews = new Set(records.filter(isRated).map((record) => kindIn(record, column)));
    const roles = ofReviews.size > 0 ? words.shopRoles.filter((role) => !ofReviews.has(role)) : [];
    return { column, roles };
  });
  const isListed = (record: unknown) => isObject(record) && isObject(record.parent);
  const text = assignment.get('text');
  const areListed = text !== undefined && records.filter(isListed).length * 2 > records.length;

  return (record) => {
    const parent = parents.find((column) => namesParent(cellOf(record, column)));
    if (parent) return `it is a reply and not a review, by the column ${quoted(parent.name)}`;
    for (const { column, roles } of kinds) {
      const kind = kindIn(record, column);
      if (words.notReviews.includes(kind) || (roles.includes(kind) && !isRated(record)))
        return `it is not a customer's review: ${quoted(column.name)} is ${quoted(cellOf(record, column))}`;
    }
    if (areListed && !isListed(record) && cellOf(record, text) === undefined)
      return 'it is a product that lists no reviews';
    return undefined;
  };
}

/** "type", "author_role" or "comment_approved", but not "seat_type". */
function tellsKindOfRow({ name }: Profile): boolean {
  const { rowKinds, rowSubjects } = vocabulary;
  return (
    rowKinds.includes(lastWordOf(name)) &&
    wordsOf(name).every((word) => rowKinds.includes(word) || rowSubjects.includes(word))
  );
}

function kindIn(record: unknown, column: Profile): string {
  const cell = cellOf(record, column);
  return typeof cell === 'string' ? wordsIn(cell.slice(0, 40)).join(' ') : '';
}

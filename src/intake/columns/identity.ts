/** Finds what tells reviews apart in an export that has no column of ids. */
import { isBlank } from '../values/cell.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import words from '../words/values.json' with { type: 'json' };
import type { Profile } from './column.ts';
import { shareOf } from './fit.ts';
import { lastWordOf, mentions, wordsOf } from './names.ts';

const IDS_IN_LINKS = words.idsInLinks.map((pattern) => new RegExp(pattern, 'i'));

/** The id in a link to a review, such as `…/review-details?reviewId=0f3a`. */
export function idInLink(cell: unknown): string | undefined {
  if (isBlank(cell)) return undefined;
  for (const pattern of IDS_IN_LINKS) {
    const id = pattern.exec(String(cell))?.[1];
    if (id) return id.replace(/%3A/gi, ':');
  }
  return undefined;
}

/** A link that is the same for a product's reviews names none of them. */
export function linkWithIds(free: Profile[], reviews: number): Profile | undefined {
  return free.find(
    (column) =>
      shareOf(column, (cell) => idInLink(cell) !== undefined) > 0.5 &&
      new Set(column.cells.map(idInLink)).size >= 0.5 * Math.min(column.cells.length, reviews),
  );
}

/** The column that best tells reviewers apart: "author", "user_id", "Reviewer Name". */
export function authorAmong(free: Profile[]): Profile | undefined {
  const isAuthor = ({ name }: Profile) =>
    mentions(name, vocabulary.writers) &&
    wordsOf(name).length <= 4 &&
    !mentions(name, [...vocabulary.labels, ...vocabulary.subjects, 'reply', 'response', 'owner', 'agent']) &&
    [...vocabulary.writers, 'id'].includes(lastWordOf(name));
  return free.filter(isAuthor).toSorted((a, b) => b.distinct - a.distinct)[0];
}

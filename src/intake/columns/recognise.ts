import { InputError } from '../../messages/errors.ts';
import { parseNumber, quoted } from '../values/cell.ts';
import { parseDate } from '../values/date.ts';
import { parseRating } from '../values/rating.ts';
import type { Profile } from './column.ts';
import { COULD_BE, isDate, isProse, meanLength, shareOf } from './fit.ts';
import { type Field, isOfSomethingElse, meaningsOf, NAMED, namesProductIfRepeated, squash } from './names.ts';

/** The column of each field; `undefined` where the user has said that there is none. */
export type Assignment = Map<Field, Profile | undefined>;

interface Claim {
  field: Field;
  column: Profile;
  score: number;
  /** Whether the whole name is a known one, rather than holding a cue. */
  named: boolean;
}

/** Claims on a vital field whose scores are this close leave no way to choose. */
const TIE = 10;

/** Completes an assignment by the columns' names and what they hold. */
export function recognise(columns: Profile[], given: Assignment): Assignment {
  const assignment = new Map(given);
  const taken = new Set(given.values());
  const claims = claimsOf(columns).sort((a, b) => b.score - a.score);
  for (const claim of claims) {
    const { field, column } = claim;
    if (assignment.has(field) || taken.has(column)) continue;
    if (!claim.named && (field === 'text' || field === 'rating')) {
      const rivals = claims.filter((other) => other.field === field && !taken.has(other.column));
      refuseTie(
        field,
        rivals.filter(({ score }) => score > claim.score - TIE).map((rival) => rival.column),
      );
    }
    assignment.set(field, column);
    taken.add(column);
  }
  recogniseByContent(
    columns.filter((column) => !taken.has(column) && !isOfSomethingElse(column.name)),
    assignment,
  );
  if (!given.has('text') && !given.has('title')) putLongerAsText(assignment);
  return assignment;
}

function claimsOf(columns: Profile[]): Claim[] {
  const meanings = new Map(columns.map((column) => [column, meaningsOf(column.name)]));
  const wordy = columns.filter((column) =>
    (['text', 'pros', 'cons'] as const).some((field) => meanings.get(column)?.has(field)),
  );
  const reviews = Math.max(
    0,
    ...wordy.filter((column) => fits('text', column)).map(({ distinct }) => distinct),
  );

  return columns.flatMap((column) => {
    // What is said of a product, such as its name or its description, comes again with each of its reviews.
    const repeats = column.filled > 0.8 && column.distinct * 3 <= reviews;
    const meaning = new Map(meanings.get(column));
    if (repeats && namesProductIfRepeated(column.name)) {
      meaning.delete('title');
      meaning.set('productName', NAMED);
    }
    return [...meaning].flatMap(([field, nameScore]) => {
      const named = nameScore >= NAMED;
      if (column.cells.length === 0 ? !named : !fits(field, column)) return [];
      const evidence = evidenceFor(field, column, { repeats, reviews, named });
      return evidence === undefined ? [] : [{ field, column, named, score: nameScore + evidence }];
    });
  });
}

function fits(field: Field, column: Profile): boolean {
  return shareOf(column, COULD_BE[field]) >= 0.5;
}

/** What the cells add to a name's score; nothing if they rule the field out. */
function evidenceFor(
  field: Field,
  column: Profile,
  { repeats, reviews, named }: { repeats: boolean; reviews: number; named: boolean },
): number | undefined {
  const presence = column.cells.length === 0 ? -NAMED : 20 * column.filled;
  switch (field) {
    case 'text':
    case 'pros':
    case 'cons':
      if (repeats && (!named || column.distinct === 1)) return undefined;
      if (!named && shareOf(column, isProse) < 0.2) return undefined;
      return presence - (repeats ? 70 : 0) + (named ? 0 : 5 * Math.log2(meanLength(column)) - 25);
    case 'rating': {
      if (!named && shareOf(column, (cell) => (parseRating(cell)?.value ?? 0) > 100) > 0.2) return undefined;
      // A product's average is seldom a whole number.
      return presence + 20 * shareOf(column, (cell) => Number.isInteger(parseRating(cell)?.value));
    }
    case 'createdAt':
      return presence - (shareOf(column, (cell) => typeof parseDate(cell) === 'object') > 0.5 ? 10 : 0);
    case 'updatedAt':
      return repeats ? undefined : presence;
    case 'id':
      return column.distinct < 0.7 * Math.min(column.cells.length, reviews) ? undefined : presence;
    default:
      return presence;
  }
}

/** For files with no header, or with names that say nothing. */
function recogniseByContent(free: Profile[], assignment: Assignment): void {
  const take = (field: Field, candidates: Profile[]) => {
    if (!assignment.has(field) && candidates.length === 1) assignment.set(field, candidates[0]);
  };
  const dates = free.filter(
    (column) => shareOf(column, (cell) => isDate(cell) && parseNumber(cell) === undefined) > 0.9,
  );
  const spelledOut = free.filter(
    (column) =>
      shareOf(column, (cell) => parseRating(cell)?.outOf !== undefined && /[\d★]/.test(String(cell))) > 0.9,
  );
  if (!assignment.has('updatedAt')) take('createdAt', dates);
  take('rating', spelledOut);

  const unnamed = free.filter(({ name }) => /^(column|col|field|q|v|x)?\d*$/.test(squash(name)));
  const stars = unnamed.filter(
    (column) =>
      column.distinct > 1 && column.cells.every((cell) => /^([1-9]|10)([.,][05])?$/.test(String(cell))),
  );
  if (!assignment.has('rating')) refuseTie('rating', stars);
  take('rating', stars);

  if ((['text', 'pros', 'cons'] as const).some((field) => assignment.has(field))) return;
  const prose = free.filter(
    (column) =>
      !dates.includes(column) &&
      !spelledOut.includes(column) &&
      shareOf(column, isProse) >= 0.4 &&
      column.distinct * 3 > column.cells.length,
  );
  const longest = Math.max(...prose.map(meanLength));
  const candidates = prose.filter((column) => meanLength(column) > longest / 2);
  refuseTie('text', candidates);
  take('text', candidates);
}

/** Some shops call the headline "review" and the review "summary". */
function putLongerAsText(assignment: Assignment): void {
  const text = assignment.get('text');
  const title = assignment.get('title');
  if (
    !text?.cells.length ||
    !title ||
    squash(text.name) === 'text' ||
    !squash(title.name).endsWith('summary')
  )
    return;
  if (meanLength(title) > 1.5 * meanLength(text)) assignment.set('text', title).set('title', text);
}

function refuseTie(field: Field, rivals: Profile[]): void {
  if (rivals.length < 2) return;
  const names = rivals.slice(0, 8).map(({ name }) => quoted(name));
  throw new InputError(
    `the ${field} could be any of the columns ${names.join(', ')}. Choose with --map ${field}=COLUMN`,
  );
}

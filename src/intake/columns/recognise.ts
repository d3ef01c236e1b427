import { InputError } from '../../messages/errors.ts';
import type { NameOption } from '../option-names.ts';
import { quoted } from '../values/cell.ts';
import { parseRating } from '../values/rating.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import { BODY_FIELDS, claimsOf } from './claims.ts';
import type { Profile } from './column.ts';
import { isDate, isNumber, isProse, isReply, isWrittenDate, meanLength, shareOf, tellsTime } from './fit.ts';
import {
  essenceOf,
  type Field,
  isOfSomethingElse,
  isOneOf,
  meaningsOf,
  mentions,
  squash,
  wordsOf,
} from './names.ts';

/** The column of each field; `undefined` where the user has said that there is none. */
export type Assignment = Map<Field, Profile | undefined>;

/** Claims on the rating whose scores are this close leave no way to choose. */
const TIE = 10;

/** A column with no telling name is known by more than this share of its cells. */
const MOST = 0.7;

/** "Column 3", a question's code, or a page's class name that a scraper kept: "_3LWZlK". */
const SAYS_NOTHING =
  /^(column|col|field|q|qid|v|x)?\d*$|^[a-z]{0,3}\d+[a-z][a-z\d]{2,5}$|^(?=.*\d)[\da-f]{8,}$/;

/** Completes an assignment by the columns' names and what they hold. */
export function recognise(all: Profile[], given: Assignment, option: NameOption): Assignment {
  const assignment = new Map(given);
  const taken = new Set(given.values());
  const columns = withoutListedDates(all);
  const claims = claimsOf(columns);
  for (const claim of claims) {
    const { field, column } = claim;
    if (assignment.has(field) || taken.has(column)) continue;
    if (!claim.named && field === 'rating') {
      const rivals = claims.filter((other) => other.field === field && !taken.has(other.column));
      refuseTie(
        field,
        rivals.filter(({ score }) => score > claim.score - TIE).map((rival) => rival.column),
        option,
      );
    }
    assignment.set(field, column);
    taken.add(column);
  }
  recogniseByContent(
    columns.filter((column) => !taken.has(column) && !isOfSomethingElse(column.name)),
    assignment,
    option,
  );
  const free = columns.filter((column) => !taken.has(column));
  takeSurveyAnswer(free, assignment);
  takeSchemaTitle(free, assignment);
  if (!given.has('text') && !given.has('title')) putLongerAsText(assignment);
  return assignment;
}

/** Where the text is not in a list, a date in one is that of a reply or a photo. */
function withoutListedDates(columns: Profile[]): Profile[] {
  const isListed = ({ path }: Profile) => path.includes('0');
  const hasOwnText = columns.some((column) => !isListed(column) && meaningsOf(column.name).has('text'));
  return hasOwnText
    ? columns.filter((column) => !isListed(column) || shareOf(column, isDate) < 0.5)
    : columns;
}

/** For files with no header, or with names that say nothing. */
function recogniseByContent(free: Profile[], assignment: Assignment, option: NameOption): void {
  const take = (field: Field, candidates: Profile[]) => {
    if (!assignment.has(field) && candidates.length === 1) assignment.set(field, candidates[0]);
  };
  const dates = free.filter(
    (column) =>
      shareOf(column, (cell) => tellsTime(cell) && !isNumber(cell)) > MOST &&
      column.cells.some(isWrittenDate),
  );
  const spelledOut = free.filter((column) => shareOf(column, isSpelledRating) > MOST);
  const ownDates = dates.filter(({ name }) => !mentions(name, vocabulary.fields.createdAt.unless));
  if (!assignment.has('updatedAt')) take('createdAt', dates.length > 1 ? ownDates : dates);
  take('rating', spelledOut);

  const unnamed = free.filter(({ name }) => SAYS_NOTHING.test(essenceOf(wordsOf(name))));
  const stars = unnamed.filter(
    (column) =>
      column.distinct > 1 &&
      shareOf(column, (cell) => /^([1-9]|10)([.,][05])?$/.test(String(cell))) > MOST &&
      !column.cells.some((cell) => Number(cell) === 0 || Number(cell) > 10),
  );
  if (!assignment.has('rating')) refuseTie('rating', stars, option);
  take('rating', stars);

  if (BODY_FIELDS.some((field) => assignment.has(field))) return;
  const prose = free.filter(
    (column) =>
      !dates.includes(column) &&
      !spelledOut.includes(column) &&
      shareOf(column, isProse) >= 0.4 &&
      shareOf(column, isReply) < 0.5 &&
      column.distinct * 3 > column.cells.length,
  );
  const longest = Math.max(...prose.map(meanLength));
  const candidates = prose.filter((column) => meanLength(column) > longest / 2);
  refuseTie('text', candidates, option);
  take('text', candidates);
}

/** "4 out of 5", "4 stars" or "★★★★☆", which need no name to be a rating. */
function isSpelledRating(cell: unknown): boolean {
  const rating = parseRating(cell);
  if (!rating || !/[\d★⭐]/.test(String(cell))) return false;
  // After any label, a number could be anything: "Size - 8".
  return rating.outOf !== undefined || /^[^-–=(]*[\p{L}★⭐][^-–=(]*$/u.test(String(cell));
}

/** "Response" is the shop's beside a review, and the customer's where there is no other text. */
function takeSurveyAnswer(free: Profile[], assignment: Assignment): void {
  if (BODY_FIELDS.some((field) => assignment.has(field))) return;
  const answer = free.find(
    (column) =>
      isOneOf(column.name, vocabulary.answers) &&
      shareOf(column, isProse) >= 0.2 &&
      shareOf(column, isReply) < 0.5,
  );
  if (answer) assignment.set('text', answer);
}

/** In a schema.org review, `name` is the headline. */
function takeSchemaTitle(free: Profile[], assignment: Assignment): void {
  const name = free.find((column) => column.name === 'name');
  const namesAuthor = free.some((column) => column.name.startsWith('author'));
  if (name && namesAuthor && assignment.get('text')?.name === 'reviewBody' && !assignment.has('title'))
    assignment.set('title', name);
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

function refuseTie(field: Field, rivals: Profile[], option: NameOption): void {
  if (rivals.length < 2) return;
  const names = rivals.slice(0, 8).map(({ name }) => quoted(name));
  throw new InputError(
    `the ${field} could be any of the columns ${names.join(', ')}. Choose with ${option('map', `${field}=COLUMN`)}`,
  );
}

import { shortText } from '../values/cell.ts';
import { parseDate } from '../values/date.ts';
import { parseRating } from '../values/rating.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };
import words from '../words/values.json' with { type: 'json' };
import type { Profile } from './column.ts';
import { fits, isAverage, isDate, isProse, meanLength, shareOf } from './fit.ts';
import { type Field, meaningsOf, mentions, NAMED, namesIfRepeated, speaksOf } from './names.ts';

/** A column's bid to be a field. */
export interface Claim {
  field: Field;
  column: Profile;
  score: number;
  /** Whether the whole name is a known one, rather than holding a cue. */
  named: boolean;
}

export const BODY_FIELDS = ['text', 'pros', 'cons'] as const;

const LAST_RESORT = 1;
/** A survey's record is created when it is sent, so the time of its answer comes before a plain "date". */
const TIME_OF_ANSWER = 25;

/** What each column could be by its name and its cells, the strongest claim first. */
export function claimsOf(columns: Profile[]): Claim[] {
  const meanings = new Map(columns.map((column) => [column, meaningsOf(column.name)]));
  const bodies = columns.filter(
    (column) => BODY_FIELDS.some((field) => meanings.get(column)?.has(field)) && fits('text', column),
  );
  const reviews = Math.max(0, ...bodies.map(({ distinct }) => distinct));
  const written = Math.max(0, ...bodies.map(({ filled }) => filled));

  const hasReplies =
    bodies.length > 0 &&
    columns.some(
      (column) =>
        !bodies.includes(column) &&
        mentions(column.name, vocabulary.replies) &&
        shareOf(column, isProse) > 0.5 &&
        !fits('createdAt', column),
    );

  const claims = [...meanings].flatMap(([column, meaning]) => {
    // What is said of a product, such as its name or its description, comes again with each of its reviews.
    const repeats = column.filled > 0.8 && column.distinct * 3 <= reviews;
    if (repeats && namesIfRepeated('productName', column.name) && shareOf(column, isStockPhrase) < 0.03) {
      meaning.delete('title');
      meaning.set('productName', NAMED);
    }
    if (repeats && namesIfRepeated('productId', column.name) && isCode(column))
      meaning.set('productId', LAST_RESORT);
    return [...meaning].flatMap(([field, nameScore]) => {
      const named = nameScore >= NAMED;
      if (column.cells.length === 0 ? !named : !fits(field, column, named)) return [];
      const evidence = evidenceFor(field, column, { repeats, reviews, written, hasReplies, named });
      return evidence === undefined ? [] : [{ field, column, named, score: nameScore + evidence }];
    });
  });
  return withoutSellers(claims).sort((a, b) => b.score - a.score);
}

/** Headlines and reviewers' names may repeat as a product's name does: "Five Stars", "Anonymous", "A***3". */
function isStockPhrase(cell: unknown): boolean {
  const text = shortText(cell);
  return parseRating(cell)?.outOf !== undefined || words.notProducts.includes(text) || text.includes('**');
}

/** Small numbers that repeat may only count the rows of each page. */
function isCode(column: Profile): boolean {
  return column.distinct > 1 && shareOf(column, (cell) => /^\d{1,3}$/.test(String(cell))) < 0.5;
}

/** A shop is what its reviews are of only where no column names its goods. */
function withoutSellers(claims: Claim[]): Claim[] {
  const isOf = (party: 'goods' | 'sellers', { field, column }: Claim) =>
    (field === 'productId' || field === 'productName') && speaksOf(party, column.name);
  const namesGoods = claims.some((claim) => isOf('goods', claim) && claim.column.filled >= 0.5);
  return namesGoods ? claims.filter((claim) => isOf('goods', claim) || !isOf('sellers', claim)) : claims;
}

interface Context {
  /** Whether the column's values come again from review to review. */
  repeats: boolean;
  /** How many different texts the file has, and the share of its rows that have one. */
  reviews: number;
  written: number;
  /** Whether a column holds the shop's replies. */
  hasReplies: boolean;
  named: boolean;
}

/** What the cells add to a name's score; nothing if they rule the field out. */
function evidenceFor(
  field: Field,
  column: Profile,
  { repeats, reviews, written, hasReplies, named }: Context,
): number | undefined {
  const presence = column.cells.length === 0 ? -NAMED : 20 * column.filled;
  switch (field) {
    case 'text':
    case 'pros':
    case 'cons':
      if (repeats && field === 'text' && (column.distinct === 1 || !named)) return undefined;
      // Pros and cons that are picked from a list repeat too, but so does the question that they answer.
      if (repeats && shareOf(column, (cell) => String(cell).endsWith('?')) > 0.5) return undefined;
      // Empty "likes" are more often votes.
      if (column.cells.length === 0 && /likes$/i.test(column.name)) return undefined;
      if (named) return presence - (repeats ? 70 : 0);
      // Among answers to several questions, the longer is likelier to be the review.
      return shareOf(column, isProse) < 0.2 ? undefined : presence + 5 * Math.log2(meanLength(column) / 32);
    case 'rating':
      if (!named && shareOf(column, (cell) => (parseRating(cell)?.value ?? 0) > 100) > 0.2) return undefined;
      if (isAverage(column)) return undefined;
      // A product's average is seldom a whole number.
      return presence + 20 * shareOf(column, (cell) => Number.isInteger(parseRating(cell)?.value));
    case 'createdAt': {
      // A "response date" is a survey's if every answer has one, and otherwise that of the shop's reply.
      const isOfAnswer = mentions(column.name, vocabulary.answerTimes);
      if (isOfAnswer && (hasReplies || column.filled < written)) return undefined;
      // The safer column is that whose dates can all be read, and need no order.
      const needsOrder = shareOf(column, (cell) => typeof parseDate(cell) === 'object') > 0.5;
      const unreadable = shareOf(column, (cell) => !isDate(cell));
      return presence + (isOfAnswer ? TIME_OF_ANSWER : 0) - NAMED * unreadable - (needsOrder ? 10 : 0);
    }
    case 'productName':
      return named || column.distinct * 2 <= column.cells.length ? presence : undefined;
    case 'updatedAt':
      return repeats ? undefined : presence;
    case 'id':
      return column.distinct < 0.7 * Math.min(column.cells.length, reviews) ? undefined : presence;
    default:
      return presence;
  }
}

/** Reviews are stored under these hashes, so each recipe is part of the data format. */
import { hash } from 'node:crypto';
import { type Review, TEXT_FIELDS } from './review.ts';

type Content = Pick<Review, 'source' | 'rating' | 'createdAt' | (typeof TEXT_FIELDS)[number]>;

/** Anything but printable ASCII, a quote other than the apostrophe, or a space beside a space or an apostrophe. */
const MAY_CHANGE = /[^ !#-_a-~]| [ ']|' /;

/** Words without what an editor or an export changes: Unicode form, and the style of quotes, dashes and spaces. */
export function plainWords(text = ''): string {
  if (!MAY_CHANGE.test(text)) return text.trim();
  // Most texts are plain ASCII, which the Unicode steps would only search.
  const plain = /^[\n -~]*$/.test(text) ? text.replace(/["`]/g, "'") : inPlainCharacters(text);
  return plain
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(/ ' ?|' /g, "'")
    .trim();
}

function inPlainCharacters(text: string): string {
  return text
    .replace(/[\p{Quotation_Mark}`´ʼ′″]/gu, "'")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKC')
    .replace(/\p{Dash}/gu, '-');
}

/** What a review says, wherever it is from and whatever its id. */
export function contentKey(review: Content): string {
  return digest([review.rating, review.createdAt, ...TEXT_FIELDS.map((field) => plainWords(review[field]))]);
}

/** The id of a review that came without one. */
export function contentId(review: Content): string {
  const key = contentKey(review);
  return review.source === undefined ? key : digest([review.source, key]);
}

/** The id that release 0.1.0 derived, under which its stores hold reviews and their deletions. */
export function formerContentId(review: Content & Pick<Review, 'productId'>): string {
  const { productId, source, rating, createdAt, title, text, pros, cons } = review;
  return digest([productId, source, rating, createdAt, title, text, pros, cons]);
}

function digest(parts: unknown[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 20);
}

import { wordsIn } from '../values/cell.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };

/** What a column can be: a field of a review, one end of its scale, or a thumbs-up that stands in for a rating. */
export type Field = keyof typeof vocabulary.fields;
export const FIELDS = Object.keys(vocabulary.fields) as Field[];

interface Wording {
  /** Whole names, best first. `{subject}` stands for product, app, hotel and the like. */
  names: string[];
  prefixes?: string[];
  /** Names that count only where the column's values repeat from review to review. */
  ifRepeated?: string[];
  /** Words that suggest the field inside a longer name, such as a survey's question, unless one of `unless` is there. */
  cues?: string[];
  unless?: string[];
}

const WORDING: Record<Field, Wording> = vocabulary.fields;
const FILLERS = new Set(vocabulary.fillers);
/** Keys that only hold other fields, as in `attributes.rating`. */
const WRAPPERS = new Set(vocabulary.wrappers);
const NOT_OF_THE_REVIEW = new Set(vocabulary.notOfTheReview);
const LONGEST_NAME = 300;
/** From this many words on, a name is a question, in which "product" or "order" is just part of the sentence. */
const QUESTION_WORDS = 5;

/** A whole known name scores from here up to `BEST_NAME`, by its place in its list. */
export const NAMED = 60;
const BEST_NAME = 100;
const CUED = 30;
/** Added for "review_date" over "date", since an export may hold a product's or an order's columns too. */
const SAYS_REVIEW = 45;

/** What may follow a name without changing it: "(1-5)", "[optional]", "out of 10", "/5". */
const TRAILER = /(?<=\S)\s?(\(.*\)|\[.*\]|(out.of|\/).?\d+)\s*$/i;
/** What a database puts around a field: "_source.text", "Item.text.S", "text.stringValue", "rating.$numberInt". */
const ENVELOPE =
  /^_source\.|^Item\.(?=.*\.[SN]$)|\.(?:[SN]|(?:string|integer|double|timestamp)Value)$|\.\$\w+/g;
/** How well a search engine's hit matches the query. */
const RELEVANCE = '_score';
/** "customer_rating" is a rating, but "customer_id" is no review's id. */
const WRITER = /^(customer|user|guest|buyer)(?!id$|name$|title$|type$)/;
/** "product_review" is a review, not a product. */
const SUBJECT_OF_REVIEW = new RegExp(
  `^(${vocabulary.subjects.join('|').replaceAll(' ', '')})(?=(review|feedback|comment)(s|id|text|title|body|content|date)?$)`,
);

const SCORES = new Map(FIELDS.map((field) => [field, scoresOf(WORDING[field].names)]));

function scoresOf(templates: string[]): Map<string, number> {
  const { subjects } = vocabulary;
  const scores = new Map<string, number>();
  const step = (BEST_NAME - NAMED) / 2 / templates.length;
  for (const [rank, template] of templates.entries()) {
    const name = template.normalize('NFKD').replaceAll(' ', '');
    for (const [order, subject] of (name.includes('{') ? subjects : ['']).entries()) {
      scores.set(name.replace('{subject}', subject.replace(' ', '')), BEST_NAME - rank * step - order / 3);
    }
  }
  return scores;
}

export function wordsOf(name: string): string[] {
  const spaced = name.slice(0, LONGEST_NAME).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  const unaccented = spaced.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return wordsIn(unaccented);
}

/** A name without its case, spacing and punctuation, so that "Product ID" equals "productId". */
export function squash(name: string): string {
  return wordsOf(name).join('');
}

/** How strongly a column's name says each field that it may be. A whole known name scores `NAMED` or more. */
export function meaningsOf(written: string): Map<Field, number> {
  const name = written === RELEVANCE ? '' : written.slice(0, LONGEST_NAME).replace(ENVELOPE, '');
  const words = wordsOf(name.replace(TRAILER, ''));
  const meanings = byWholeName(words);
  if (meanings.size > 0) return meanings;
  return isOfSomethingElse(name) ? asProduct(name) : byCues(words);
}

/** "Business Name" is the product's name however deep it lies, unless inside something else, such as the author. */
function asProduct(name: string): Map<Field, number> {
  const cut = name.lastIndexOf('.');
  const isName = cut > 0 && !isOfSomethingElse(name.slice(0, cut), ['product']);
  return new Map(
    isName && SCORES.get('productName')?.has(squash(name.slice(cut))) ? [['productName', NAMED]] : [],
  );
}

function byWholeName(words: string[]): Map<Field, number> {
  const whole = essenceOf(words);
  const plain = whole.replace(WRITER, '').replace(SUBJECT_OF_REVIEW, '');
  // Without its spaces, "reviewscore" may be "reviews core" or "review score".
  const withoutReview = [/reviews?(?!e[rd])/, /review(?=s)/].map((word) => plain.replace(word, ''));
  // Of one time in two columns, that in UTC is the true one.
  const inUtc = words.includes('utc') || words.includes('gmt') ? 0.1 : 0;

  // A list of reviews within a review, as in "author.reviews.0.rating", holds other reviews.
  const isListed = words.indexOf('0') > 1;

  const meanings = new Map<Field, number>();
  for (const [field, scores] of SCORES) {
    const prefix = WORDING[field].prefixes?.find((start) => whole.startsWith(start));
    const ofReview = scores.get(withoutReview[0]) ?? scores.get(withoutReview[1]);
    const score =
      scores.get(whole) ??
      scores.get(prefix ? whole.slice(prefix.length) : plain) ??
      (ofReview && ofReview + (isListed ? -SAYS_REVIEW / 2 : SAYS_REVIEW));
    if (score) meanings.set(field, score + inUtc);
  }
  return meanings;
}

function byCues(words: string[]): Map<Field, number> {
  const phrase = ` ${words.join(' ')} `;
  const meanings = new Map<Field, number>();
  for (const field of FIELDS) {
    const { cues = [], unless = [] } = WORDING[field];
    const found = cues.findIndex((cue) => phrase.includes(` ${cue} `));
    if (found < 0 || unless.some((word) => words.includes(word))) continue;
    // "Positive review" is first of all a pro, and "overall" picks one rating among several.
    meanings.set(field, field === 'text' ? CUED - 10 : CUED + (found === 0 ? 15 : 0));
  }
  return meanings;
}

/** The words that carry a name's meaning, run together. */
export function essenceOf(words: string[]): string {
  const isWrapper = (word: string, place: number) => WRAPPERS.has(word) && place < words.length - 1;
  return (
    words.filter((word, place) => !FILLERS.has(word) && !isWrapper(word, place)).join('') || words.join('')
  );
}

/** Whether a name speaks of a reply, the reviewer, votes, a link and so on. */
export function isOfSomethingElse(name: string, allowed: string[] = []): boolean {
  return (
    !isQuestion(name) && wordsOf(name).some((word) => NOT_OF_THE_REVIEW.has(word) && !allowed.includes(word))
  );
}

export function isQuestion(name: string): boolean {
  return name.includes('?') || (wordsOf(name).length >= QUESTION_WORDS && /\byour?\b/i.test(name));
}

/** Whether any of some words or phrases occurs in a name. */
export function mentions(name: string, phrases: string[]): boolean {
  const words = ` ${wordsOf(name).join(' ')} `;
  return phrases.some((phrase) => words.includes(` ${phrase} `));
}

/** Whether a name is one of some phrases, whatever its case and spacing. */
export function isOneOf(name: string, phrases: string[]): boolean {
  const squashed = squash(name);
  return phrases.some((phrase) => phrase.replaceAll(' ', '') === squashed);
}

export function namesIfRepeated(field: 'productName' | 'productId', name: string): boolean {
  const essence = essenceOf(wordsOf(name));
  return WORDING[field].ifRepeated?.some((known) => squash(known) === essence) ?? false;
}

/** Whether a name speaks of what is sold, or of who sells it. */
export function speaksOf(party: 'goods' | 'sellers', name: string): boolean {
  return mentions(name, vocabulary[party]);
}

export function lastWordOf(name: string): string {
  return wordsOf(name).at(-1) ?? '';
}

export function isSubject(name: string): boolean {
  return vocabulary.subjects.includes(squash(name).replace(/s$/, ''));
}

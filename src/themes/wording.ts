/** What a theme is called and quoted by: words of its own reviews, chosen afresh so that deleted ones leave. */

import { readLabelled } from '../language/model-files.ts';
import { compareNames } from '../messages/names.ts';
import { type Quotation, quote, textOf } from '../messages/opinions.ts';
import { compareReviews } from '../messages/review.ts';
import { blankTags, closeUp } from '../messages/tags.ts';
import { MAX_THEME_NAME_LENGTH } from '../messages/themes.ts';
import { wordsOf as splitWords } from '../summaries/words.ts';
import type { Member } from './member.ts';

const QUOTES = 2;
const NAME_CANDIDATES = 50;
/** A tag may open or close outside a clause, so this many characters around it are read too. */
const TAG_REACH = 400;
const OPENERS = [...readLabelled('clauses').values(), ...readLabelled('openers').values()].flat();
const OPENING = new RegExp(`^(?:[^\\p{L}\\p{N}$€£]+|\\w\\) |(?:${OPENERS.join('|')})\\b[,:]? )+`, 'iu');
const CLOSING = /[^\p{L}\p{M}\p{N}%+]+$/u;

export function wordsOf({ opinions, sentence, from, to }: Member): string {
  const start = Math.max(0, from - TAG_REACH);
  const around = textOf(opinions, {
    field: opinions.sentences[sentence].field,
    from: start,
    to: to + TAG_REACH,
  });
  return closeUp(blankTags(around).slice(from - start, to - start));
}

/** The highest scoring few. Ties are broken by review and place, so that no order of arrival shows. */
function best(members: readonly Member[], count: number, scoreOf: (member: Member) => number): Member[] {
  const precedes = (a: Member, b: Member) =>
    (scoreOf(b) - scoreOf(a) ||
      compareReviews(a.opinions, b.opinions) ||
      a.sentence - b.sentence ||
      a.from - b.from) < 0;
  const kept: Member[] = [];
  for (const member of members) {
    let place = kept.length;
    while (place > 0 && precedes(member, kept[place - 1])) place--;
    if (place === count) continue;
    kept.splice(place, 0, member);
    if (kept.length > count) kept.pop();
  }
  return kept;
}

function stemsOf(member: Member): string[] {
  member.stems ??= [
    ...new Set(splitWords(wordsOf(member)).flatMap(({ stem, content }) => (content ? stem : []))),
  ];
  return member.stems;
}

/**
 * A short, central clause that reads like a name, and is not among those `taken`. It should have the words that
 * most of the theme's clauses have, and no others: a word adds to its score if over a sixth of them have it.
 */
export function nameOf(members: readonly Member[], taken: ReadonlySet<string>): string {
  const sample = best(members, NAME_CANDIDATES, ({ asName }) => asName);
  const counts = new Map<string, number>();
  for (const member of sample)
    for (const stem of stemsOf(member)) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const worthOf = (stem: string) => 0.15 * (Math.sqrt((counts.get(stem) ?? 0) / sample.length) - 0.4);
  const scores = new Map(
    sample.map((member) => [
      member,
      stemsOf(member).reduce((sum, stem) => sum + worthOf(stem), member.asName),
    ]),
  );
  const names = best(sample, 3, (member) => scores.get(member) ?? 0).map((member) => tidy(wordsOf(member)));
  return names.find((name) => name !== '' && !taken.has(name)) ?? names[0];
}

function tidy(clause: string): string {
  const words = clause.replace(/\s+/g, ' ').replace(OPENING, '').replace(CLOSING, '').split(' ');
  const capitals = words.filter((word) => /^\p{Lu}/u.test(word)).length;
  const isHeadline = capitals > words.length / 2;
  // Few abbreviations have five letters, or stand side by side.
  const isShouted = /\p{Lu}{5}|\p{Lu}{2} \p{Lu}{2}/u.test(clause);
  const plain = words.map((word, index) =>
    isShouted || ((isHeadline || index === 0) && /^\p{Lu}(?:[\p{Ll}'’-]{2,}|\p{Ll})$|^A$/u.test(word))
      ? word.toLowerCase()
      : word,
  );
  return plain.join(' ').slice(0, MAX_THEME_NAME_LENGTH).toWellFormed();
}

/** The commonest spelling of a rival's name. */
export function spellingOf(members: readonly Member[]): string {
  return commonest(members, wordsOf)?.name ?? '';
}

export function commonest(
  members: readonly Member[],
  nameIn: (member: Member) => string | undefined,
): { name: string; count: number } | undefined {
  const counts = new Map<string, number>();
  for (const member of members) {
    const name = nameIn(member);
    if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return Array.from(counts, ([name, count]) => ({ name, count })).sort(
    (a, b) => b.count - a.count || compareNames(a.name, b.name),
  )[0];
}

export function quotationOf({ entry, opinions, sentence }: Member): Quotation {
  const quotation = quote(opinions, sentence);
  if (entry.kind === 'problem') quotation.polarity = 'negative';
  if (entry.kind === 'praise') quotation.polarity = 'positive';
  return quotation;
}

/** Typical sentences, long enough to tell more than the name, from different reviews. */
export function quotesOf(members: readonly Member[]): Quotation[] {
  const quotes: Quotation[] = [];
  for (const quotation of best(members, 4 * QUOTES, ({ asQuote }) => asQuote).map(quotationOf)) {
    const isNew = quotes.every(
      ({ reviewId, source, text }) =>
        (reviewId !== quotation.reviewId || source !== quotation.source) && text !== quotation.text,
    );
    if (isNew && quotes.length < QUOTES) quotes.push(quotation);
  }
  return quotes;
}

/** What a theme is called and quoted by: words of its own reviews, chosen afresh so that deleted ones leave. */
import { readLabelled } from '../language/model-files.ts';
import { compareNames } from '../messages/names.ts';
import { type Quotation, quote, textOf } from '../messages/opinions.ts';
import { MAX_THEME_NAME_LENGTH } from '../messages/themes.ts';
import type { Member } from './assign.ts';
import { T } from './tune.ts';

const QUOTES = 2;
const OPENERS = [...readLabelled('clauses').values(), ...readLabelled('openers').values()].flat();
const OPENING = new RegExp(`^(?:[^\\p{L}\\p{N}$€£]+|(?:${OPENERS.join('|')})\\b[,:]? )+`, 'iu');
const CLOSING = /[^\p{L}\p{M}\p{N}%+]+$/u;

export function wordsOf({ opinions, sentence, from, to }: Member): string {
  return textOf(opinions, { field: opinions.sentences[sentence].field, from, to });
}

/** The highest scoring few. Ties are broken by review and place, so that no order of arrival shows. */
function best(members: readonly Member[], count: number, scoreOf: (member: Member) => number): Member[] {
  const kept: { member: Member; score: number }[] = [];
  for (const member of members) {
    const score = scoreOf(member);
    if (kept.length === count && score < kept[count - 1].score) continue;
    kept.push({ member, score });
    kept.sort(
      ({ member: a, score: x }, { member: b, score: y }) =>
        y - x || compareNames(a.opinions.id, b.opinions.id) || a.sentence - b.sentence || a.from - b.from,
    );
    kept.length = Math.min(kept.length, count);
  }
  return kept.map(({ member }) => member);
}

/** How far a length is outside a range, as a share of the nearer end. */
function misfit(length: number, shortest: number, longest: number): number {
  return Math.max(0, 1 - length / shortest, length / longest - 1);
}

/** A short, central clause that reads like a name, and is not among those `taken`. */
export function nameOf(members: readonly Member[], taken: ReadonlySet<string>): string {
  const names = best(
    members,
    5,
    ({ fit, naming, from, to }) => fit + T.naming * naming - 0.15 * misfit(to - from, 20, 50),
  ).map((member) => tidy(wordsOf(member)));
  return names.find((name) => name !== '' && !taken.has(name)) ?? names[0];
}

function tidy(clause: string): string {
  const words = clause.replace(/\s+/g, ' ').replace(OPENING, '').replace(CLOSING, '').split(' ');
  const capitals = words.filter((word) => /^\p{Lu}/u.test(word)).length;
  const isHeadline = capitals > words.length / 2;
  const isShouted = !/\p{Ll}/u.test(clause);
  const plain = words.map((word, index) =>
    isShouted || ((isHeadline || index === 0) && /^\p{Lu}(?:[\p{Ll}'’-]{2,}|\p{Ll})$|^A$/u.test(word))
      ? word.toLowerCase()
      : word,
  );
  return plain.join(' ').slice(0, MAX_THEME_NAME_LENGTH).toWellFormed();
}

/** The commonest spelling of a rival's name. */
export function spellingOf(members: readonly Member[]): string {
  return commonest(members.map(wordsOf))?.name ?? '';
}

export function commonest(names: Iterable<string>): { name: string; count: number } | undefined {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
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
  const scoreOf = ({ fit, opinions, sentence }: Member) =>
    fit - 0.3 * misfit(opinions.sentences[sentence].to - opinions.sentences[sentence].from, 60, 140);
  for (const quotation of best(members, 4 * QUOTES, scoreOf).map(quotationOf)) {
    const isNew = quotes.every(
      ({ reviewId, text }) => reviewId !== quotation.reviewId && text !== quotation.text,
    );
    if (isNew && quotes.length < QUOTES) quotes.push(quotation);
  }
  return quotes;
}

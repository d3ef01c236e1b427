/** What a theme is called and quoted by: words of its own reviews, chosen afresh so that deleted ones leave. */
import { readLabelled } from '../language/model-files.ts';
import { compareNames } from '../messages/names.ts';
import { languageAt, type Quotation, quote, textOf } from '../messages/opinions.ts';
import { MAX_THEME_NAME_LENGTH } from '../messages/themes.ts';
import { wordsOf as splitWords } from '../summaries/words.ts';
import type { Member } from './assign.ts';

const QUOTES = 2;
const NAME_CANDIDATES = 60;
const OPENERS = [...readLabelled('clauses').values(), ...readLabelled('openers').values()].flat();
const OPENING = new RegExp(`^(?:[^\\p{L}\\p{N}$€£]+|\\w\\) |(?:${OPENERS.join('|')})\\b[,:]? )+`, 'iu');
const CLOSING = /[^\p{L}\p{M}\p{N}%+]+$/u;

export function wordsOf({ opinions, sentence, from, to }: Member): string {
  return textOf(opinions, { field: opinions.sentences[sentence].field, from, to });
}

/** The highest scoring few. Ties are broken by review and place, so that no order of arrival shows. */
function best(members: readonly Member[], count: number, scoreOf: (member: Member) => number): Member[] {
  const scores = Float64Array.from(members, scoreOf);
  const least = scores.toSorted().at(-count) ?? -Infinity;
  const inOrder = (a: Member, b: Member) =>
    compareNames(a.opinions.id, b.opinions.id) || a.sentence - b.sentence || a.from - b.from;
  const kept: number[] = [];
  for (let index = 0; index < scores.length; index++) if (scores[index] >= least) kept.push(index);
  kept.sort((a, b) => scores[b] - scores[a] || inOrder(members[a], members[b]));
  return kept.slice(0, count).map((index) => members[index]);
}

/** How far a length is outside a range, as a share of the nearer end. */
function misfit(length: number, shortest: number, longest: number): number {
  return Math.max(0, 1 - length / shortest, length / longest - 1);
}

const isForeign = ({ opinions, sentence }: Member) => languageAt(opinions, sentence) !== 'en';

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
  const scoreOf = (member: Member) =>
    member.fit - 0.2 * misfit(member.to - member.from, 18, 50) - Number(isForeign(member));
  const sample = best(members, NAME_CANDIDATES, scoreOf);
  const shares = new Map<string, number>();
  for (const stem of sample.flatMap(stemsOf)) shares.set(stem, (shares.get(stem) ?? 0) + 1 / sample.length);
  const names = best(sample, 5, (member) => {
    const typical = stemsOf(member).reduce((sum, stem) => sum + Math.sqrt(shares.get(stem) ?? 0) - 0.4, 0);
    const opens = member.from === member.opinions.sentences[member.sentence].from;
    return scoreOf(member) + 0.015 * member.naming + 0.15 * typical + 0.03 * Number(opens);
  }).map((member) => tidy(wordsOf(member)));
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
  const scoreOf = (member: Member) => {
    const { from, to } = member.opinions.sentences[member.sentence];
    // A sentence that the tagger reads the other way would puzzle a reader.
    const opposite = member.entry.kind === 'praise' ? 'negative' : 'positive';
    const isMixed = member.opinions.mentions.some(
      ({ sentence, polarity }) => sentence === member.sentence && polarity === opposite,
    );
    return member.fit - 0.3 * misfit(to - from, 50, 140) - 0.1 * Number(isMixed);
  };
  for (const quotation of best(members, 4 * QUOTES, scoreOf).map(quotationOf)) {
    const isNew = quotes.every(
      ({ reviewId, text }) => reviewId !== quotation.reviewId && text !== quotation.text,
    );
    if (isNew && quotes.length < QUOTES) quotes.push(quotation);
  }
  return quotes;
}

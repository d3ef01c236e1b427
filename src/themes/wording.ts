/** What a theme is quoted by: words of its own reviews, chosen afresh so that deleted ones leave. */
import { compareNames } from '../messages/names.ts';
import { type Quotation, quote, textOf } from '../messages/opinions.ts';
import { compareReviews } from '../messages/review.ts';
import { blankTags, closeUp } from '../messages/tags.ts';
import type { Member } from './member.ts';

const QUOTES = 2;
/** A tag may open or close outside a clause, so this many characters around it are read too. */
const TAG_REACH = 400;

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
export function best(
  members: readonly Member[],
  count: number,
  scoreOf: (member: Member) => number,
): Member[] {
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

export function commonest<Item>(
  items: readonly Item[],
  nameIn: (item: Item) => string | undefined,
): { name: string; count: number } | undefined {
  const counts = new Map<string, number>();
  for (const item of items) {
    const name = nameIn(item);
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

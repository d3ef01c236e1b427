import { type Resolved, stanceOn } from '../interpret/resolved.ts';
import { compareNames } from '../messages/names.ts';
import { type Quotation, quote, textOf } from '../messages/opinions.ts';
import { wordsOf } from '../summaries/words.ts';

const QUOTES = 3;
/** Enough to learn what an incident's reviews have in common. */
const MAX_REVIEWS = 100;
/** Added to a sentence's length, so that a bare "Bad update" does not beat one that says what is wrong. */
const LENGTH_OFFSET = 4;
/** A word counts for this much less once it is quoted, so that three quotations are not one. */
const QUOTED_WEIGHT = 0.5;

/** The sentences on `aspect` that share most words with the others, from different reviews. */
export function typicalQuotes(reviews: readonly Resolved[], aspect: string): Quotation[] {
  const sampled = reviews.toSorted((a, b) => compareNames(a.id, b.id)).slice(0, MAX_REVIEWS);
  let candidates = sampled.flatMap((review) => candidatesOf(review, aspect));
  const users = new Map<string, Set<Resolved>>();
  for (const { review, stems } of candidates) {
    for (const stem of stems) users.set(stem, (users.get(stem) ?? new Set<Resolved>()).add(review));
  }
  const echoes = new Map(Array.from(users, ([stem, { size }]) => [stem, size - 1]));
  const scoreOf = ({ stems }: { stems: string[] }) =>
    stems.reduce((sum, stem) => sum + (echoes.get(stem) ?? 0), 0) / Math.sqrt(stems.length + LENGTH_OFFSET);

  const quotes: Quotation[] = [];
  while (quotes.length < QUOTES && candidates.length > 0) {
    const best = candidates.reduce((a, b) => (scoreOf(b) > scoreOf(a) ? b : a));
    quotes.push(quote(best.review, best.sentence, aspect));
    for (const stem of best.stems) echoes.set(stem, (echoes.get(stem) ?? 0) * QUOTED_WEIGHT);
    candidates = candidates.filter(({ review, text }) => review !== best.review && text !== best.text);
  }
  return quotes;
}

/** The sentences that carry the review's own stance, each with its content words other than the aspect's terms. */
function candidatesOf(review: Resolved, aspect: string) {
  const polarity = stanceOn(review, aspect) < 0 ? 'negative' : 'positive';
  const mentions = review.mentions.filter(
    (mention) => mention.aspect === aspect && mention.kind !== 'general' && mention.polarity === polarity,
  );
  const terms = new Map(mentions.map(({ sentence, term }) => [sentence, term]));
  return Array.from(terms, ([sentence, term]) => {
    const text = textOf(review, review.sentences[sentence]);
    const stems = new Set(wordsOf(text).flatMap(({ content, stem }) => (content ? stem : [])));
    for (const { stem } of wordsOf(term)) stems.delete(stem);
    return { review, sentence, text, stems: [...stems] };
  });
}

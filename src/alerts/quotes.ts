import type { Resolved } from '../interpret/resolved.ts';
import type { Sign } from '../messages/alert.ts';
import { type Quotation, quote, textOf } from '../messages/opinions.ts';
import { compareReviews } from '../messages/review.ts';
import { wordsOf } from '../summaries/words.ts';
import { matcherOf } from './signs.ts';

const QUOTES = 3;
/** Enough to learn what an incident's reviews have in common. */
const MAX_REVIEWS = 100;
/** Added to a sentence's length, so that a bare "Bad update" does not beat one that says what is wrong. */
const LENGTH_OFFSET = 4;
/** A word counts for this much less once it is quoted, so that three quotations are not one. */
const QUOTED_WEIGHT = 0.5;

/** Of the sentences that a sign counts, those that share most words with the others, from different reviews. */
export function typicalQuotes(reviews: readonly Resolved[], sign: Sign): Quotation[] {
  const matches = matcherOf(sign);
  let candidates = reviews
    .toSorted(compareReviews)
    .slice(0, MAX_REVIEWS)
    .flatMap((review) =>
      [...new Set(matches(review))].map((sentence) => candidateOf(review, sentence, sign)),
    );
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
    quotes.push(quotationOf(best.review, best.sentence, sign));
    for (const stem of best.stems) echoes.set(stem, (echoes.get(stem) ?? 0) * QUOTED_WEIGHT);
    candidates = candidates.filter(({ review, text }) => review !== best.review && text !== best.text);
  }
  return quotes;
}

function quotationOf(review: Resolved, sentence: number, sign: Sign): Quotation {
  const quotation = quote(review, sentence, 'aspect' in sign ? sign.aspect : undefined);
  return sign.test === 'theme' ? { ...quotation, polarity: 'negative' } : quotation;
}

/** A sentence with its content words, other than the aspect's terms, which all of them have. */
function candidateOf(review: Resolved, sentence: number, sign: Sign) {
  const text = textOf(review, review.sentences[sentence]);
  const stems = new Set(wordsOf(text).flatMap(({ content, stem }) => (content ? stem : [])));
  for (const mention of review.mentions) {
    if (mention.sentence !== sentence || !('aspect' in sign) || mention.aspect !== sign.aspect) continue;
    for (const { stem } of wordsOf(mention.term)) stems.delete(stem);
  }
  return { review, sentence, text, stems: [...stems] };
}

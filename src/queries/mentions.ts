import { polarityOn, type Resolved } from '../interpret/resolved.ts';
import type { MentionQuotation } from '../messages/api.ts';
import { type Mention, type Opinions, type Polarity, type Quotation, quote } from '../messages/opinions.ts';

/** What a review says of an aspect that it mentions. Where it says both, the other side comes too. */
export function mentionOf(review: Resolved, aspect: string): MentionQuotation {
  const polarity = polarityOn(review, aspect);
  const mentions = review.mentions
    .filter((mention) => mention.aspect === aspect && mention.kind !== 'general')
    .sort((a, b) => b.confidence - a.confidence);
  const surest = (side: Polarity) => mentions.find((mention) => mention.polarity === side);
  const [praise, complaint] = [surest('positive'), surest('negative')];
  const [term = mentions[0], opposite] = polarity === 'negative' ? [complaint, praise] : [praise, complaint];
  return {
    ...withReview({ ...quote(review, term.sentence), polarity }, term, review),
    opposite: opposite && termQuotationOf(review, opposite),
  };
}

function termQuotationOf(review: Opinions, { sentence, polarity, from, to }: Mention) {
  return { ...quote(review, sentence), polarity, term: { from, to } };
}

export function withReview(
  quotation: Quotation,
  { from, to }: MentionQuotation['term'],
  { rating, ratingScale, source, updatedAt, createdAt = updatedAt }: Opinions,
): MentionQuotation {
  return {
    ...quotation,
    term: { from, to },
    rating,
    ratingScale: ratingScale && { ...ratingScale },
    source,
    createdAt,
  };
}

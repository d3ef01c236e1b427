import { type Quotation, quote } from '../messages/opinions.ts';
import { unitRating } from '../messages/review.ts';
import { sumOf } from '../ranking/design.ts';
import { byPlace, placeOf } from '../summaries/review-order.ts';
import { readSentence } from '../summaries/sentence.ts';
import { quotesOf } from '../themes/wording.ts';
import type { Themed, Trait } from './traits.ts';

const QUOTES = 2;
const READ_REVIEWS = 40;

/** Typical sentences of the reviews that have a trait. */
export function quotesFor({ kind, id, polarity }: Trait, reviews: readonly Themed[]): Quotation[] {
  if (kind === 'theme') {
    return quotesOf(reviews.flatMap(({ members }) => members.filter(({ entry }) => entry.id === id)));
  }
  const sample = reviews
    .map(({ opinions }) => ({ opinions, place: placeOf(opinions) }))
    .sort(byPlace)
    .slice(0, READ_REVIEWS)
    .map(({ opinions }) => opinions);
  const usual = sumOf(sample.map((review) => unitRating(review) ?? 0)) / sample.length;
  const quotations = sample
    .flatMap((review) => {
      const telling = review.mentions.find(
        (mention) => kind === 'mix' || (mention.aspect === id && mention.polarity === polarity),
      );
      if (!telling) return [];
      const typical = 1 - Math.abs((unitRating(review) ?? 0) - usual);
      const { clarity } = readSentence(review, telling.sentence);
      return { merit: clarity * typical, quotation: quote(review, telling.sentence, id) };
    })
    .sort((a, b) => b.merit - a.merit)
    .map(({ quotation }) => quotation);
  return quotations
    .filter(({ text }, at) => quotations.findIndex((other) => other.text === text) === at)
    .slice(0, QUOTES);
}

import { type Quotation, quote } from '../messages/opinions.ts';
import { unitRating } from '../messages/review.ts';
import { sumOf } from '../ranking/design.ts';
import { type Steps, visiting } from '../ranking/steps.ts';
import { byPlace, type Placed, placeOf } from '../summaries/review-order.ts';
import { readSentence } from '../summaries/sentence.ts';
import { quotesOf } from '../themes/wording.ts';
import type { Themed, Trait } from './traits.ts';

const QUOTES = 2;
/** A theme's clauses are rated as quotations already, so many more can be looked at. */
const READ_REVIEWS = { ofTheme: 1000, ofOthers: 40 };

/** Typical sentences of the reviews that have a trait. */
export function* quotesFor({ kind, id, polarity }: Trait, reviews: readonly Themed[]): Steps<Quotation[]> {
  const read = yield* sampleOf(reviews, kind === 'theme' ? READ_REVIEWS.ofTheme : READ_REVIEWS.ofOthers);
  if (kind === 'theme') {
    return quotesOf(read.flatMap(({ members }) => members.filter(({ entry }) => entry.id === id)));
  }
  const sample = read.map(({ opinions }) => opinions);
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

/** The first reviews in their shuffled order. */
function* sampleOf(reviews: readonly Themed[], size: number): Steps<Themed[]> {
  let sample: (Themed & Placed)[] = [];
  const first = () => sample.sort(byPlace).slice(0, size);
  let lastPlace = Infinity;
  yield* visiting(reviews, (review) => {
    const place = placeOf(review.opinions);
    if (place > lastPlace || sample.push({ ...review, place }) < 2 * size) return;
    sample = first();
    lastPlace = sample[size - 1].place;
  });
  return first();
}

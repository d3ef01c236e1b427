import { polarityOn, type Resolved } from '../interpret/resolved.ts';
import type { MentionQuotation, Page } from '../messages/api.ts';
import type { Slice } from '../messages/comparison.ts';
import { compareNames } from '../messages/names.ts';
import { type Mention, type Opinions, type Polarity, type Quotation, quote } from '../messages/opinions.ts';
import { reviewTime } from '../messages/review.ts';
import { inSlice } from '../ranking/slice.ts';
import { type Paging, pageOf } from './page.ts';

export type MentionFilter = Slice & Paging & { polarity?: Polarity };

/** A product's reviews by the aspects that they mention. */
export class MentionIndex {
  readonly #reviews = new Map<string, Set<Resolved>>();

  add(opinions: Resolved): void {
    for (const { aspect } of opinions.stances) {
      const reviews = this.#reviews.get(aspect);
      if (reviews) reviews.add(opinions);
      else this.#reviews.set(aspect, new Set([opinions]));
    }
  }

  remove(opinions: Resolved): void {
    for (const { aspect } of opinions.stances) {
      const reviews = this.#reviews.get(aspect);
      if (reviews?.delete(opinions) && reviews.size === 0) this.#reviews.delete(aspect);
    }
  }

  on(aspect: string): Iterable<Resolved> {
    return this.#reviews.get(aspect) ?? [];
  }
}

/** One quotation for each review that a ranking counts under the aspect, newest first. */
export function mentionsOf(
  index: MentionIndex,
  aspect: string,
  filter: MentionFilter,
): Page<MentionQuotation> {
  const belongs = inSlice(filter);
  const isAbout = (mention: Mention) => mention.aspect === aspect && mention.kind !== 'general';
  const found: { opinions: Resolved; polarity: Polarity }[] = [];
  for (const opinions of index.on(aspect)) {
    if (!belongs(opinions)) continue;
    const polarity = polarityOn(opinions, aspect);
    if (polarity === (filter.polarity ?? polarity)) found.push({ opinions, polarity });
  }

  const page = pageOf(newestFirst(found), filter);
  const items = page.items.map(({ opinions, polarity }) => {
    const mentions = opinions.mentions.filter(isAbout);
    const agreeing = mentions.filter((mention) => mention.polarity === polarity);
    const [term] = (agreeing.length > 0 ? agreeing : mentions).sort((a, b) => b.confidence - a.confidence);
    return withReview({ ...quote(opinions, term.sentence), polarity }, term, opinions);
  });
  return { ...page, items };
}

export function newestFirst<Item extends { opinions: Opinions }>(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, time: reviewTime(item.opinions) ?? Number.MIN_SAFE_INTEGER }))
    .sort((a, b) => b.time - a.time || compareNames(a.item.opinions.id, b.item.opinions.id))
    .map(({ item }) => item);
}

export function withReview(
  quotation: Quotation,
  { from, to }: MentionQuotation['term'],
  { rating, ratingScale, source, createdAt }: Opinions,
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

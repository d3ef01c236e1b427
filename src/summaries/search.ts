import { polarityOn, type Resolved } from '../interpret/resolved.ts';
import { netPolarity, type Polarity } from '../messages/opinions.ts';
import { MOST_MATCHES } from '../messages/summary.ts';
import type { AnswerIndex, IndexedReview } from './answer-index.ts';
import { byPlace } from './review-order.ts';
import { readSentence, type Sentence, type Side } from './sentence.ts';
import type { Topic } from './topic.ts';

export interface Match {
  sentence: Sentence;
  /** How much of the topic it covers, from 0 to 1. */
  coverage: number;
  /** Its opinion on the topic. */
  polarity: Polarity;
  /** Whether it surely is about the topic, and does not merely touch on it. */
  sure: boolean;
  /** How many sure matches come before it in its review. */
  earlier: number;
}

export interface Found {
  matches: Match[];
  /** The reviews that speak of the topic, each with its opinion on it. */
  counted: Map<Resolved, Polarity>;
}

export interface Narrowing {
  side?: Side;
  among?: (review: Resolved) => boolean;
  /** A review's sentences that are about the topic, whatever their words. */
  alsoAbout?: (review: Resolved) => number[];
}

interface Hit {
  review: IndexedReview;
  slot: number;
  coverage: number;
  sure: boolean;
  earlier: number;
}

const TOUCHING = 0.01;

function bestFirst(a: Hit, b: Hit): number {
  return (
    Number(b.sure) - Number(a.sure) ||
    b.coverage - a.coverage ||
    byPlace(a.review, b.review) ||
    a.slot - b.slot
  );
}

/** Keeps the best `MOST_MATCHES` of the hits offered, and turns most away with one comparison. */
class BestHits {
  #hits: Hit[] = [];
  #worst: Hit | undefined;

  offer(hit: Hit): void {
    if (this.#worst && bestFirst(hit, this.#worst) > 0) return;
    if (this.#hits.push(hit) === 2 * MOST_MATCHES) this.#worst = this.sorted().at(-1);
  }

  sorted(): Hit[] {
    this.#hits = this.#hits.sort(bestFirst).slice(0, MOST_MATCHES);
    return this.#hits;
  }
}

/** The sentences that speak to a topic. None, where no review surely does. */
export function search(index: AnswerIndex, topic: Topic, { side, among, alsoAbout }: Narrowing): Found {
  const { coverage, isAbout } = topic.measure(index);
  const counted = new Map<Resolved, Polarity>();
  const hits = new BestHits();
  for (let first = 0; first < coverage.length; ) {
    const review = index.slots[first];
    if (!review) {
      first++;
      continue;
    }
    const { opinions, firstSlot } = review;
    first += opinions.sentences.length;
    if (among && !among(opinions)) continue;

    const also = alsoAbout?.(opinions);
    const about: number[] = [];
    for (let at = 0; at < opinions.sentences.length; at++)
      if (also?.includes(at) || isAbout(firstSlot + at, opinions, at)) about.push(at);
    const polarity = about.length > 0 ? polarityOf(opinions, about, topic) : undefined;
    const counts = polarity !== undefined && polarity === (side ?? polarity);
    if (counts) counted.set(opinions, polarity);
    // Asked for one side, people expect the matches to agree with the count.
    if (side && !counts) continue;
    for (let slot = firstSlot; slot < first; slot++) {
      const sure = about.includes(slot - firstSlot);
      const isWanted = side
        ? sure && topic.opinionIn(opinions, slot - firstSlot) === side
        : sure || coverage[slot] >= TOUCHING;
      if (!isWanted) continue;
      const earlier = about.findLastIndex((at) => firstSlot + at < slot) + 1;
      hits.offer({ review, slot, coverage: coverage[slot], sure, earlier });
    }
  }
  const matches = (counted.size > 0 ? hits.sorted() : []).map(({ review, slot, ...hit }) => ({
    ...hit,
    sentence: readSentence(review.opinions, slot - review.firstSlot),
    polarity: topic.opinionIn(review.opinions, slot - review.firstSlot),
  }));
  return { matches, counted };
}

/** On an aspect, a review's opinion is the one that the ranking counts. */
function polarityOf(review: Resolved, sentences: readonly number[], topic: Topic): Polarity | undefined {
  const { aspect } = topic;
  if (aspect !== undefined)
    return review.stances.some((stance) => stance.aspect === aspect) ? polarityOn(review, aspect) : undefined;
  return netPolarity(sentences.map((at) => ({ polarity: topic.opinionIn(review, at) })));
}

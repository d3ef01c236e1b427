import { type Polarity, SIGN } from '../messages/opinions.ts';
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
}

/** The reviews that have a sure match, and how many of them on balance praise the topic or complain of it. */
export interface Tally {
  reviews: number;
  positive: number;
  negative: number;
}

interface Hit {
  review: IndexedReview;
  slot: number;
  coverage: number;
}

const POLARITIES = ['negative', 'neutral', 'positive'] as const;
/** A sentence surely is about the topic with this share of the best sentence's coverage. */
const SURE = 0.72;
const NEARLY_SURE = 0.8;
const TOUCHING = 0.01;

/**
 * The coverage that some sentence must reach for a question to have an answer. It rises with the
 * product's size, from 100 sentences to 3,000: among many sentences, one comes close by chance.
 */
function leastCoverage(sentences: number): number {
  return Math.min(0.72, 0.47 + 0.17 * Math.log10(Math.max(sentences, 100) / 100));
}

function byCoverage(a: Hit, b: Hit): number {
  return b.coverage - a.coverage || byPlace(a.review, b.review) || a.slot - b.slot;
}

/** Keeps the best `MOST_MATCHES` of the hits offered, and turns most away with one comparison. */
class BestHits {
  #hits: Hit[] = [];
  #worst: Hit | undefined;

  offer(review: IndexedReview, slot: number, coverage: number): void {
    const worst = this.#worst;
    if (worst && (coverage - worst.coverage || worst.review.place - review.place) < 0) return;
    if (this.#hits.push({ review, slot, coverage }) === 2 * MOST_MATCHES) this.#worst = this.sorted().at(-1);
  }

  sorted(): Hit[] {
    this.#hits = this.#hits.sort(byCoverage).slice(0, MOST_MATCHES);
    return this.#hits;
  }
}

/** The sentences that speak to a topic, on one side or on any. None, where none comes close. */
export function search(index: AnswerIndex, topic: Topic, side?: Side): { matches: Match[]; tally: Tally } {
  const { slots } = index;
  const coverage = topic.coverage(index);
  const tally = { reviews: 0, positive: 0, negative: 0 };
  let best = 0;
  for (let slot = 0; slot < slots.length; slot++)
    if (coverage[slot] > best && slots[slot]) best = coverage[slot];
  const least = leastCoverage(index.sentences);
  if (best < least) return { matches: [], tally };

  const sure = Math.max(least, SURE * best);
  // Asked for one side, people expect the matches to agree with the count.
  const floor = side ? NEARLY_SURE * sure : TOUCHING;
  const { opinionOf, isElsewhere } = index.stances.judge((aspect) => topic.closenessOfName(aspect));
  // A related word may have another sense: "The fit is poor, and one fell down a drain" is not about the battery.
  const isSure = (slot: number) =>
    coverage[slot] >= sure && !(topic.isAspect && coverage[slot] < best && isElsewhere(slot));
  const hits = new BestHits();
  let counted: IndexedReview | undefined;
  let net = 0;
  for (let slot = 0; slot < slots.length; slot++) {
    const review = slots[slot];
    if (coverage[slot] < floor || !review || (side && opinionOf(slot) !== SIGN[side])) continue;
    hits.offer(review, slot, coverage[slot]);
    if (!isSure(slot)) continue;
    // A review's slots are neighbours, so its running balance is all that needs keeping.
    if (review !== counted) [counted, net, tally.reviews] = [review, 0, tally.reviews + 1];
    const before = net;
    net += opinionOf(slot);
    tally.positive += Number(net > 0) - Number(before > 0);
    tally.negative += Number(net < 0) - Number(before < 0);
  }
  const matches = (tally.reviews > 0 ? hits.sorted() : []).map(({ review, slot, coverage }) => ({
    sentence: readSentence(review.opinions, slot - review.firstSlot),
    coverage,
    polarity: POLARITIES[opinionOf(slot) + 1],
    sure: isSure(slot),
  }));
  return { matches, tally };
}

import { netPolarity, type Opinions, type Polarity } from '../messages/opinions.ts';
import { MOST_MATCHES } from '../messages/summary.ts';
import type { AnswerIndex, Indexed } from './answer-index.ts';
import type { Side } from './question.ts';
import { byPlace } from './review-order.ts';
import { readSentence, type Sentence } from './sentence.ts';
import type { Topic } from './topic.ts';
import { T } from './tune.ts';

export interface Match {
  sentence: Sentence;
  /** How much of the topic it covers, from 0 to 1. */
  coverage: number;
  /** Its opinion on the topic. */
  polarity: Polarity;
  /** Whether it surely is about the topic, and does not merely touch on it. */
  sure: boolean;
}

export interface Findings {
  /** In an order that owes nothing to the reviews' arrival. */
  matches: Match[];
  /** The opinion on the topic of each review with a sure match: its praise less its complaints. */
  reviews: Map<Opinions, number>;
}

const SIGN = { positive: 1, negative: -1, neutral: 0 };

/** "Great screen, but the battery dies by noon" praises the screen and complains of the battery. */
function opinionOn(topic: Topic, { opinions, at, mentions }: Indexed): Polarity {
  let closest = 0;
  for (const mention of mentions) closest = Math.max(closest, topic.closenessOf(mention));
  if (closest >= T.related)
    return netPolarity(mentions.filter((each) => topic.closenessOf(each) >= closest * 0.8));
  if (mentions.length > 0) return netPolarity(mentions);
  const { field } = opinions.sentences[at];
  return field === 'pros' ? 'positive' : field === 'cons' ? 'negative' : 'neutral';
}

/**
 * The coverage that some sentence must reach for a question to have an answer. It rises with the
 * product's size: among many sentences, one comes close by chance.
 */
function leastCoverage(sentences: number): number {
  return Math.min(T.gateMax, T.gate + T.gateSlope * Math.log10(Math.max(sentences, 100) / 100));
}

/** The sentences that speak to a topic, on one side or on any. None, where none comes close. */
export function search(index: AnswerIndex, topic: Topic, side: Side | undefined): Findings {
  const coverage = topic.coverage(index);
  const best = coverage.reduce((most, each, slot) => (each > most && index.slots[slot] ? each : most), 0);
  const least = leastCoverage(index.sentences);
  const reviews = new Map<Opinions, number>();
  if (Math.max(best, topic.presence - T.scatter) < least) return { matches: [], reviews };

  const sureCoverage = Math.max(Math.min(least, best), T.sure * best);
  const floor = side ? T.sideFloor * sureCoverage : T.floor;
  const hits: { indexed: Indexed; coverage: number; polarity: Polarity }[] = [];
  index.slots.forEach((indexed, slot) => {
    if (!indexed || coverage[slot] <= floor) return;
    const polarity = opinionOn(topic, indexed);
    if (side && polarity !== side) return;
    hits.push({ indexed, coverage: coverage[slot], polarity });
    if (coverage[slot] < sureCoverage) return;
    reviews.set(indexed.opinions, (reviews.get(indexed.opinions) ?? 0) + SIGN[polarity]);
  });
  if (reviews.size === 0) return { matches: [], reviews };

  // One number orders by coverage and then by place, and numbers sort far faster than objects.
  const keys = Float64Array.from(hits, (hit) => hit.indexed.place - Math.round(hit.coverage * 1e6) * 2 ** 30);
  const cut = keys.toSorted()[Math.min(keys.length, MOST_MATCHES) - 1];
  const matches = hits
    .filter((_, at) => keys[at] <= cut)
    .sort((a, b) => b.coverage - a.coverage || byPlace(a.indexed, b.indexed) || a.indexed.at - b.indexed.at)
    .slice(0, MOST_MATCHES)
    .map(({ indexed: { opinions, at, mentions }, coverage, polarity }) => ({
      sentence: readSentence(opinions, at, mentions),
      coverage,
      polarity,
      sure: coverage >= sureCoverage,
    }));
  return { matches, reviews };
}

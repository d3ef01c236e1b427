import { netPolarity } from '../messages/opinions.ts';
import type { RankedAspect } from '../messages/ranking.ts';
import type { Sentence } from './sentence.ts';
import { type Entry, sentenceAt } from './summary-index.ts';
import { T } from './tune.ts';

/** However many reviews a product has, its summary reads this much of them. */
const SENTENCES_PER_REVIEW = 40;
/** Past this many reviews, the search goes on only for a side that has no sentence yet. */
const SEARCHED_REVIEWS = 3000;

/** The sentences of the first reviews. */
export function sampleSentences(entries: readonly Entry[]): Sentence[] {
  const sample: Sentence[] = [];
  for (const entry of entries) {
    if (sample.length >= T.sample * 7) break;
    const count = Math.min(entry.opinions.sentences.length, SENTENCES_PER_REVIEW);
    for (let at = 0; at < count; at++) sample.push(sentenceAt(entry, at));
  }
  return sample;
}

export interface Sides {
  aspect: RankedAspect;
  positive: Sentence[];
  negative: Sentence[];
}

/** For each aspect, the first sentences that praise it and the first that complain of it, one a review. */
export function sampleSides(entries: readonly Entry[], aspects: readonly RankedAspect[]): Sides[] {
  const all = aspects.map((aspect): Sides => ({ aspect, positive: [], negative: [] }));
  const open = new Map(all.map((sides) => [sides.aspect.id, sides]));
  for (let next = 0; next < entries.length && open.size > 0; next++) {
    const entry = entries[next];
    const wanted = next < SEARCHED_REVIEWS ? T.perTopic : 1;
    for (const { aspect, kind, polarity, sentence: at } of entry.opinions.mentions) {
      const sides = open.get(aspect);
      if (!sides || kind === 'general' || polarity === 'neutral') continue;
      const side = sides[polarity];
      if (side.length < wanted && side.at(-1)?.opinions !== entry.opinions) {
        const sentence = sentenceAt(entry, at);
        const opinion = netPolarity(sentence.mentions.filter((each) => each.aspect === aspect));
        if (opinion === polarity) side.push(sentence);
      }
      const enough =
        sides.positive.length >= Math.min(wanted, sides.aspect.positive) &&
        sides.negative.length >= Math.min(wanted, sides.aspect.negative);
      if (enough && next >= T.perTopic * 4) open.delete(aspect);
    }
  }
  return all;
}

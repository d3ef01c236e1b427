import { netPolarity } from '../messages/opinions.ts';
import type { RankedAspect } from '../messages/ranking.ts';
import type { Sentence, Side } from './sentence.ts';
import { type Entry, sentenceAt } from './summary-index.ts';

/** However many reviews a product has, its summary reads about this many words. More measures no better. */
const SAMPLE_WORDS = 5000;
/** So that one long review is not the whole sample. */
const SENTENCES_PER_REVIEW = 40;
const SENTENCES_PER_SIDE = 16;
/** Past this many reviews, the search goes on only for a side that has no sentence yet. */
const SEARCHED_REVIEWS = 3000;

/** The sentences of the first reviews. */
export function sampleSentences(entries: readonly Entry[]): Sentence[] {
  const sample: Sentence[] = [];
  let words = 0;
  for (const entry of entries) {
    const count = Math.min(entry.opinions.sentences.length, SENTENCES_PER_REVIEW);
    for (let at = 0; at < count; at++) {
      const sentence = sentenceAt(entry, at);
      sample.push(sentence);
      words += Math.max(1, sentence.length);
    }
    if (words >= SAMPLE_WORDS) break;
  }
  return sample;
}

export interface Sides {
  aspect: RankedAspect;
  positive: Sentence[];
  negative: Sentence[];
}

function isFull(sides: Sides, side: Side, most: number): boolean {
  return sides[side].length >= Math.min(most, sides.aspect[side]);
}

/** For each aspect, the first sentences that praise it and the first that complain of it, one a review. */
export function sampleSides(entries: readonly Entry[], aspects: readonly RankedAspect[]): Sides[] {
  const all = aspects.map((aspect): Sides => ({ aspect, positive: [], negative: [] }));
  const open = new Map(all.map((sides) => [sides.aspect.id, sides]));
  for (let next = 0; next < entries.length && open.size > 0; next++) {
    const entry = entries[next];
    const most = next < SEARCHED_REVIEWS ? SENTENCES_PER_SIDE : 1;
    for (const { aspect, kind, polarity, sentence: at } of entry.opinions.mentions) {
      const sides = open.get(aspect);
      if (!sides || kind === 'general' || polarity === 'neutral') continue;
      if (!isFull(sides, polarity, most) && sides[polarity].at(-1)?.opinions !== entry.opinions) {
        const sentence = sentenceAt(entry, at);
        const onAspect = sentence.mentions.filter(
          (each) => each.aspect === aspect && each.kind !== 'general',
        );
        if (netPolarity(onAspect) === polarity) sides[polarity].push(sentence);
      }
      if (isFull(sides, 'positive', most) && isFull(sides, 'negative', most)) open.delete(aspect);
    }
  }
  return all;
}

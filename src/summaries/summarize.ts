import { type Opinions, quote } from '../messages/opinions.ts';
import type { Figures } from '../messages/publication.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Summarizer, Summary } from '../messages/summary.ts';
import { lengthOf } from './words.ts';

export interface SummaryOptions {
  words: number;
  summarizer: Summarizer;
}

export class SummaryIndex {
  readonly reviews = new Set<Opinions>();

  add(opinions: Opinions): void {
    this.reviews.add(opinions);
  }

  remove(opinions: Opinions): void {
    this.reviews.delete(opinions);
  }
}

export function summarize(
  index: SummaryIndex,
  ranking: Figures<Ranking>,
  { words }: SummaryOptions,
): Figures<Summary> {
  const first = (aspect: string, polarity: string) => {
    let best: { opinions: Opinions; sentence: number } | undefined;
    for (const opinions of index.reviews) {
      if (best && best.opinions.id < opinions.id) continue;
      const mention = opinions.mentions.find((each) => each.aspect === aspect && each.polarity === polarity);
      if (mention) best = { opinions, sentence: mention.sentence };
    }
    return best && quote(best.opinions, best.sentence, aspect);
  };
  const summary: Figures<Summary> = { sentences: [], aspects: [] };
  let left = words;
  for (const { id, positive, negative } of ranking.aspects.slice(0, 10)) {
    const [praise, complaint] = [first(id, 'positive'), first(id, 'negative')];
    summary.aspects.push({ id, ...(praise && { praise }), ...(complaint && { complaint }) });
    const chosen = positive >= negative ? praise : complaint;
    if (!chosen || lengthOf(chosen.text) > left) continue;
    if (summary.sentences.some(({ text }) => text === chosen.text)) continue;
    summary.sentences.push(chosen);
    left -= lengthOf(chosen.text);
  }
  return summary;
}

import { type Analysis, type Mention, netPolarity } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import type { AnalyzerOptions } from './analyzer-options.ts';
import { loadGrouper } from './grouping/grouper.ts';
import { splitReview } from './sentences.ts';

export type { AnalyzerOptions };

export interface Analyzer {
  /** One analysis per review, in order. None depends on the other reviews of the batch. */
  analyze(reviews: readonly Review[]): Promise<Analysis[]>;
}

export async function loadAnalyzer(_options: AnalyzerOptions = {}): Promise<Analyzer> {
  const tagger = (await import('./classic/tagger.ts')).loadClassicTagger();
  const group = loadGrouper();
  return {
    async analyze(reviews) {
      const split = reviews.map(splitReview);
      const tags = await tagger.tag(split.flat());
      let next = 0;
      return reviews.map((review, index) => {
        const mentions: Mention[] = split[index].flatMap(({ field, from, text }, sentence) =>
          tags[next++].flatMap((tag) => {
            const term = text.slice(tag.from, tag.to);
            const found = group(review, tag.implies ?? term, tag.kind);
            const { polarity, confidence } = tag;
            const span = { field, from: from + tag.from, to: from + tag.to };
            return found ? [{ ...found, term, ...span, polarity, confidence, sentence }] : [];
          }),
        );
        const sentences = split[index].map(({ field, from, to }) => ({ field, from, to }));
        return { verdict: netPolarity(mentions), sentences, mentions };
      });
    },
  };
}

import natural from 'natural';
import type { Quotation } from '../../src/messages/opinions.ts';
import { mean } from '../support/table.ts';
import type { Product, Question } from './sets.ts';

const stems = new Map<string, string>();

/** As Google's rouge-score package tokenises. */
function tokensOf(text: string): string[] {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) => {
    if (!stems.has(word)) stems.set(word, word.length > 3 ? natural.PorterStemmer.stem(word) : word);
    return stems.get(word) ?? word;
  });
}

function gramsOf(text: string, size: number): string[] {
  const tokens = tokensOf(text);
  return tokens.slice(size - 1).map((_, at) => tokens.slice(at, at + size).join(' '));
}

/** ROUGE-N F1 in percent, as a mean over the references. */
export function rouge(text: string, references: readonly string[], size: number): number {
  const grams = gramsOf(text, size);
  return mean(
    references.map((reference) => {
      const wanted = gramsOf(reference, size);
      const left = new Map<string, number>();
      for (const gram of wanted) left.set(gram, (left.get(gram) ?? 0) + 1);
      let matched = 0;
      for (const gram of grams) {
        const count = left.get(gram) ?? 0;
        if (count > 0) matched++;
        left.set(gram, count - 1);
      }
      return (200 * matched) / (grams.length + wanted.length || 1);
    }),
  );
}

export type Placed = Pick<Quotation, 'reviewId' | 'from' | 'to'>;

export const sentenceKey = ({ reviewId, from }: Placed) => `${reviewId} ${from}`;

/** The keys of the sentences that overlap one of a question's relevant spans. */
export function relevantSentences({ reviews }: Product, { relevantSpans = [] }: Question): Set<string> {
  const byId = new Map(reviews.map((review) => [review.id, review]));
  return new Set(
    relevantSpans.flatMap(({ reviewId, start, end }) => {
      const { text = '', sentences = [] } = byId.get(reviewId) ?? {};
      const [first, last] = [start, end].map((points) => [...text].slice(0, points).join('').length);
      return sentences
        .filter(({ from, to }) => from < last && to > first)
        .map((span) => sentenceKey({ reviewId, ...span }));
    }),
  );
}

/** Average precision, R-precision and precision at 10. */
export function rankingScores(matches: readonly Placed[], relevant: ReadonlySet<string>): number[] {
  const hits = matches.map((match) => relevant.has(sentenceKey(match)));
  const precisionAt = (depth: number) => hits.slice(0, depth).filter(Boolean).length / depth;
  const precisions = hits.reduce((sum, hit, at) => sum + (hit ? precisionAt(at + 1) : 0), 0);
  return [precisions / relevant.size, precisionAt(relevant.size), precisionAt(10)];
}

/** F(3) of an answer's sentences, which weighs recall three times as much as precision. */
export function recallWeightedF(sentences: readonly Placed[], relevant: ReadonlySet<string>): number {
  const hits = sentences.filter((sentence) => relevant.has(sentenceKey(sentence))).length;
  return (10 * hits) / (9 * relevant.size + sentences.length);
}

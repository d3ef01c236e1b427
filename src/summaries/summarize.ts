import { compareNames } from '../messages/names.ts';
import { type Quotation, quote } from '../messages/opinions.ts';
import type { Figures } from '../messages/publication.ts';
import type { RankedAspect, Ranking } from '../messages/ranking.ts';
import type { Summarizer, Summary } from '../messages/summary.ts';
import { BaselineSlot } from '../ranking/baseline-slot.ts';
import { balanced } from './balanced.ts';
import { OVERHEAD } from './compose.ts';
import { phrases } from './phrases.ts';
import { type Sides, sampleSentences, sampleSides } from './pool.ts';
import type { Sentence, Side } from './sentence.ts';
import { SummaryIndex } from './summary-index.ts';

export { SummaryIndex };

export interface SummaryOptions {
  words: number;
  summarizer: Summarizer;
}

type BaselineSummary = (
  sentences: readonly Sentence[],
  aspects: readonly RankedAspect[],
  words: number,
  summarizer: Exclude<Summarizer, 'balanced'>,
) => Sentence[];
export const summaryBaseline = new BaselineSlot<BaselineSummary>();

const MOST_DISCUSSED = 12;
const LEADING_IMPORTANCE = 0.03;
/** Of a typical remark on one aspect, in words. */
const TYPICAL_LENGTH = 10;
/** What a mention of another aspect leaves of a sentence's score. */
const OTHER_ASPECT = 0.8;

/**
 * The most discussed aspects, and any other that is important, most discussed first. Counts decide
 * wherever they can, since importance differs in its last digits from one fit to the next.
 */
function leadingOf(aspects: readonly RankedAspect[]): RankedAspect[] {
  return aspects
    .filter(({ positive, negative }) => positive + negative > 0)
    .sort((a, b) => b.positive + b.negative - a.positive - a.negative || compareNames(a.id, b.id))
    .filter(({ importance }, place) => place < MOST_DISCUSSED || importance >= LEADING_IMPORTANCE);
}

/** The sentence that is most like the others, and most nearly about this aspect alone. */
function typical(sides: Sides, side: Side): Quotation | undefined {
  const [sentences, aspect] = [sides[side], sides.aspect.id];
  if (sentences.length === 0) return undefined;
  phrases.learn(sentences, ({ words }) => 1 / (words.length + 1), TYPICAL_LENGTH);
  const scores = sentences.map((sentence) => {
    const others = sentence.mentions.filter((mention) => mention.aspect !== aspect).length;
    return (
      (sentence.clarity * OTHER_ASPECT ** others * phrases.worth(sentence)) / (sentence.length + OVERHEAD)
    );
  });
  const { opinions, at } = sentences[scores.indexOf(Math.max(...scores))];
  return { ...quote(opinions, at), polarity: side };
}

export function summarize(
  index: SummaryIndex,
  ranking: Figures<Ranking>,
  { words, summarizer }: SummaryOptions,
): Figures<Summary> {
  const entries = index.inOrder();
  const sample = sampleSentences(entries);
  const leading = sampleSides(entries, leadingOf(ranking.aspects));
  const chosen =
    summarizer === 'balanced'
      ? balanced(sample, leading, ranking.aspects, words)
      : summaryBaseline.method(sample, ranking.aspects, words, summarizer);
  return {
    sentences: chosen.map(({ opinions, at }) => quote(opinions, at)),
    aspects: leading.map((sides) => {
      const [praise, complaint] = [typical(sides, 'positive'), typical(sides, 'negative')];
      return { id: sides.aspect.id, ...(praise && { praise }), ...(complaint && { complaint }) };
    }),
  };
}

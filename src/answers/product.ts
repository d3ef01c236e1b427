import type { Themed } from '../explanations/traits.ts';
import type { Resolved } from '../interpret/resolved.ts';
import type { Facets } from '../messages/api.ts';
import type { Comparison, Slice } from '../messages/comparison.ts';
import type { Polarity } from '../messages/opinions.ts';
import type { Ranking } from '../messages/ranking.ts';
import type { Answer } from '../messages/summary.ts';
import type { Catalogue, Themes } from '../messages/themes.ts';
import type { AnswerIndex } from '../summaries/answer-index.ts';

/** What answering reads of the product that is asked about. */
export interface Product {
  ranking: Ranking;
  facets(slice: Slice): Promise<Facets>;
  themes(slice: Slice): Promise<Themes>;
  /** Given a catalogue, each comes with its themes. */
  reviews(slice: Slice, catalogue?: Catalogue): Promise<Themed[]>;
  compare(a: Slice, b: Slice): Promise<Comparison>;
  /** The index stays as it is until `search` is done. */
  withIndex<Result>(search: (index: AnswerIndex) => Promise<Result>): Promise<Result>;
}

export interface Reply
  extends Pick<Answer, 'about' | 'aspect' | 'themes' | 'change' | 'sentences' | 'matches'> {
  /** The reviews that speak of the matter, each with its opinion on it. */
  counted: Map<Resolved, Polarity>;
}

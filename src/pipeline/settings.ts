import type { Method } from '../messages/ranking.ts';
import type { Summarizer } from '../messages/summary.ts';

/** Everything besides the reviews that a product's ranking and summary depend on. */
export interface RankerSettings {
  method: Method;
  /** Milliseconds of review time to rank, back from a product's newest review. All of it when absent. */
  window?: number;
  /** The summary's length. */
  words: number;
  summarizer: Summarizer;
}

export function rankerSettings(given: Partial<RankerSettings> = {}): RankerSettings {
  const { method = 'em', window, words = 100, summarizer = 'balanced' } = given;
  return { method, window, words, summarizer };
}

/** The papers' methods are imported only when one is chosen. Await its loader before ranking or summarising by it. */
import type { Method } from '../messages/ranking.ts';
import type { Summarizer } from '../messages/summary.ts';
import { rankingBaseline } from '../ranking/rank.ts';
import { summaryBaseline } from '../summaries/summarize.ts';

export async function loadMethod(method: Method): Promise<void> {
  if (method !== 'em') rankingBaseline.fill((await import('./ranking.ts')).baselineScores);
}

export async function loadSummarizer(summarizer: Summarizer): Promise<void> {
  if (summarizer !== 'balanced') summaryBaseline.fill((await import('./informative.ts')).informative);
}

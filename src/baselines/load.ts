/** The papers' methods are imported only when one is chosen. Await its loader before using it. */
import type { Method } from '../messages/ranking.ts';
import type { AnswerMethod, Summarizer } from '../messages/summary.ts';
import { rankingBaseline } from '../ranking/rank.ts';
import { answerBaseline } from '../summaries/answer.ts';
import { summaryBaseline } from '../summaries/summarize.ts';

export async function loadMethod(method: Method): Promise<void> {
  if (method !== 'em') rankingBaseline.fill((await import('./ranking.ts')).baselineScores);
}

export async function loadSummarizer(summarizer: Summarizer): Promise<void> {
  if (summarizer !== 'balanced') summaryBaseline.fill((await import('./informative.ts')).informative);
}

export async function loadAnswerMethod(method: AnswerMethod = 'semantic'): Promise<void> {
  if (method !== 'semantic') answerBaseline.fill((await import('./opinion-graph.ts')).answerByWalk);
}

import { setImmediate } from 'node:timers/promises';
import { takingTurns } from '../in-turn.ts';
import { type Analyzer, type AnalyzerOptions, loadAnalyzer } from '../language/analyzer.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';
import { type PackedAnalysis, packAnalysis } from '../store/packed-analysis.ts';

export interface Task {
  /** The same for all of a worker's tasks. */
  options: AnalyzerOptions;
  /** As JSON, like the answer: the pool copies a message twice, which costs little only for a string. */
  reviews: string;
}

/** Without the fields' names, several tasks' answers fit in a pipe's buffer, so a worker need not wait for a busy parent. */
export type Answer = [PackedAnalysis, Analysis][];

// Ctrl+C reaches every process of a terminal, and the parent still needs this one while it drains.
process.on('SIGINT', () => {});
// A reply to a parent that has been killed has nowhere to go.
process.on('error', () => process.exit(1));

let analyzer: Promise<Analyzer> | undefined;
const inTurn = takingTurns();

/** Tasks take turns. Interleaved, they would all end at once and leave the worker waiting for more. */
export default function work({ options, reviews }: Task): Promise<string> {
  return inTurn(async () => {
    // The pause lets the last task's answer leave.
    await setImmediate();
    analyzer ??= loadAnalyzer(options);
    const given: Review[] = JSON.parse(reviews);
    const packed: Answer = (await (await analyzer).analyze(given)).map((analysis, index) => [
      packAnalysis(analysis, given[index]),
      // The packed fields keep their places, so that no output shows which thread made it.
      { ...analysis, sentences: [], mentions: [], unnamed: analysis.unnamed && [] },
    ]);
    return JSON.stringify(packed);
  });
}

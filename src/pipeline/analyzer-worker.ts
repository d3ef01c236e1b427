import { type Analyzer, type AnalyzerOptions, loadAnalyzer } from '../language/analyzer.ts';
import type { Analysis } from '../messages/opinions.ts';
import type { Review } from '../messages/review.ts';

export interface Task {
  /** The same for all of a worker's tasks. */
  options: AnalyzerOptions;
  reviews: Review[];
}

// Ctrl+C reaches every process of a terminal, and the parent still needs this one while it drains.
process.on('SIGINT', () => {});
// A reply to a parent that has been killed has nowhere to go.
process.on('error', () => process.exit(1));

let analyzer: Promise<Analyzer> | undefined;

export default async function work({ options, reviews }: Task): Promise<Analysis[]> {
  analyzer ??= loadAnalyzer(options);
  return (await analyzer).analyze(reviews);
}

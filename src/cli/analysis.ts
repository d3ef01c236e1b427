import type { Command } from 'commander';
import { type PoolOptions, withAnalyzer } from '../pipeline/analyzer-pool.ts';
import type { Monitor } from '../pipeline/monitor.ts';
import { loadRankerSettings, type RankerOptions } from '../pipeline/settings.ts';
import { runToEnd } from '../pipeline/topology.ts';
import { Queries } from '../queries/queries.ts';
import { type InputOptions, readInput, withInputOptions } from './input.ts';
import { withAnalyzerOptions } from './options.ts';
import { warn } from './terminal.ts';

export type AnalysisOptions = InputOptions & PoolOptions & RankerOptions;

/** What every command that analyses files takes: the options of intake and the analyzer. */
export function withAnalysisOptions(command: Command): Command {
  return withAnalyzerOptions(withInputOptions(command));
}

const monitor: Monitor = {
  rejected(deadLetters) {
    for (const { origin, cause } of deadLetters) warn(`${origin}: ${cause}`);
  },
};

/** Runs the whole pipeline over files, and gives the read side that a server would have of them. */
export async function analyzeFiles(files: string[], options: AnalysisOptions): Promise<Queries> {
  const store = await withAnalyzer(options, async (analyzer) =>
    runToEnd(readInput(files, options), analyzer, await loadRankerSettings(options), monitor),
  );
  return new Queries(store);
}

#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { InputError, UsageError } from '../messages/errors.ts';
import { boundHeapGrowth } from './heap.ts';
import { OutputClosed, warn } from './terminal.ts';

/** Only the command that is called gets loaded. */
const COMMANDS = new Map([
  ['analyze', 'Say what to fix first, and rank the aspects, in review files'],
  ['themes', "List each product's recurring problems, requests, praise and rivals"],
  ['ask', "Answer a question in the reviewers' own words"],
  ['trends', 'Show the leading aspects over time'],
  ['alerts', 'List the incidents in reviews, or acknowledge or mute one'],
  ['digest', 'Say in Markdown what changed in the last week or day'],
  ['compare', 'Compare two products, periods, sources, versions or attribute values'],
  ['reviews', 'Export the reviews behind any count, with their themes and aspects'],
  ['read', 'Show how a file is understood'],
  ['tag', 'Find the opinions in each review'],
  ['rank', 'Rank opinions that are already tagged'],
  ['train', 'Learn a classic analyzer from your own pros and cons'],
  ['serve', 'Run the live pipeline, the HTTP API and the dashboard'],
  ['feed', 'Send review files to a running service'],
  ['imports', "List a running service's imports, or undo one"],
  ['products', "List a running service's products, or rename, merge or delete one"],
  ['pull', 'Fetch reviews from app stores and other sources, once'],
  ['mcp', 'Let an assistant work from the counts, over the Model Context Protocol'],
  ['watch', "Follow a running service's rankings, themes, summaries, trends and alerts"],
  ['demo', 'Serve a synthetic sample as it streams in'],
  ['backup', "Copy an embedded server's data folder, even while it runs"],
  ['worker', 'Run one role of a deployment on Kafka and Redis'],
  ['dead-letters', 'List or re-send the messages that could not be used'],
  ['reprocess', 'Send all stored reviews to the analyzers again, on Kafka'],
]);

const EXAMPLES = `
Examples:
  $ aspectrank analyze reviews.csv
  $ aspectrank ask "What do people dislike about the battery?" reviews.csv
  $ aspectrank serve & aspectrank feed reviews.csv
  $ aspectrank analyze --help`;

async function run(words: string[]): Promise<void> {
  const program = new Command('aspectrank')
    .description("Says what moves each product's rating, and what to fix first.")
    .version(createRequire(import.meta.url)('../../package.json').version)
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText('after', EXAMPLES);
  const called = words[0] === 'help' ? words[1] : words[0];
  for (const [name, summary] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === called) (await import(`./commands/${name}.js`)).define(command);
  }
  await program.parseAsync(words, { from: 'user' });
}

function exitCodeOf(error: unknown): number {
  if (error instanceof OutputClosed) return 0;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const expected = error instanceof InputError || error instanceof UsageError;
  const report =
    error instanceof Error ? (expected ? error.message : (error.stack ?? error.message)) : String(error);
  for (const line of `error: ${report}`.split('\n')) warn(line);
  return error instanceof UsageError ? 2 : 1;
}

boundHeapGrowth();

await run(process.argv.slice(2)).catch((error) => {
  process.exitCode = exitCodeOf(error);
});

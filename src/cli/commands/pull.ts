import type { Command } from 'commander';
import { InputError } from '../../messages/errors.ts';
import { isReview, type Submission } from '../../messages/review.ts';
import { plural } from '../../messages/wording.ts';
import { Position } from '../../sources/position.ts';
import { type Destination, keyOf, type Source } from '../../sources/source.ts';
import { readSources } from '../../sources/sources-file.ts';
import { openStateFile } from '../../sources/state-file.ts';
import { readInput } from '../input.ts';
import { withExamples } from '../options.ts';
import { printJsonLines, warn } from '../terminal.ts';

/** As many as Trustpilot serves, so that each of its deletions finds its review. */
const REMEMBERED_REVIEWS = 100_000;

export function define(command: Command): void {
  command
    .argument('<sources>', 'a YAML file that lists the sources')
    .option('--state <file>', 'keep positions here, so that the next run prints only what is new or edited')
    .option('--json', 'print JSON Lines, as it does anyway');
  withExamples(
    command,
    'pull sources.yaml | aspectrank analyze -',
    'pull sources.yaml --state positions.json >> reviews.jsonl',
  ).action(pull);
}

/** One source's failure keeps no other from being read. */
async function pull(path: string, options: { state?: string }): Promise<void> {
  const sources = await readSources(path);
  const state = await openStateFile(options.state);
  let failures = 0;
  for (const source of sources) {
    const destination = standardOutput(source, state);
    try {
      await source.poll(destination);
      warn(`${source.name}: ${plural(destination.printed(), 'review')}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures++;
      warn(`${source.name}: ${error.message}`);
    }
  }
  if (failures > 0) throw new InputError(`${plural(failures, 'source')} of ${sources.length} failed`);
}

function standardOutput(source: Source, state: Awaited<ReturnType<typeof openStateFile>>) {
  let printed = 0;
  const destination: Destination = {
    signal: new AbortController().signal,
    remembers: REMEMBERED_REVIEWS,
    async submit(submissions) {
      await printJsonLines(submissions);
      printed += submissions.length;
    },
    // A report that is written again each day holds mostly what it held before.
    async importFile(file, options) {
      const key = `file ${file}`;
      const position = new Position(await destination.position(key));
      const isNew = (submission: Submission) => !isReview(submission) || position.isNew(submission, -1);
      for await (const submissions of readInput([file], options, 'printed')) {
        await destination.submit(submissions.filter(isNew));
        for (const review of submissions.filter(isReview)) position.take(review);
      }
      await destination.move(key, position.stored(REMEMBERED_REVIEWS));
    },
    skip: (cause) => warn(`${source.name}: ${cause}`),
    position: async (key) => state.get(keyOf(source) + key),
    move: (key, position) => state.set(keyOf(source) + key, position),
  };
  return { ...destination, printed: () => printed };
}

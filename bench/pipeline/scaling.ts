import { join } from 'node:path';
import { TEXT_FIELDS } from '../../src/messages/review.ts';
import { writeLines } from '../support/data.ts';
import { ASPECTRANK, timed, timedCall } from '../support/process.ts';
import { printTable, quantile, seconds } from '../support/table.ts';
import { fileOf, folder, options, reviewsOf } from './inputs.ts';

type Job = () => Promise<{ seconds: number }>;

const ROUNDS = 3;

const analyzing = (file: string, threads: number) => [...ASPECTRANK, 'analyze', file, `--threads=${threads}`];
const onThreads = (file: string, threads: number) => () => timed(analyzing(file, threads));
const twiceAtOnce = (file: string) => () =>
  timedCall(() => Promise.all([onThreads(file, 1)(), onThreads(file, 1)()]));

/** The jobs take turns, so that a change in the machine's speed meets all of them. */
async function medianSeconds(...jobs: Job[]): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) times[index].push((await job()).seconds);
  }
  return times.map((each) => quantile(each, 0.5));
}

export async function reportScaling(): Promise<void> {
  const texts = reviewsOf(150).map((review) => ({
    text: TEXT_FIELDS.flatMap((field) => review[field] ?? []).join('\n'),
  }));
  const peer = [options.python, 'bench/peers/spacy_vader.py', writeLines(join(folder, 'peer.jsonl'), texts)];
  const [tiny, small, medium, large] = [150, 2800, 28_000, 280_000].map((size) => fileOf(size));
  const spread = fileOf(100_000, 1000);

  const [ours, theirs] = await medianSeconds(
    () => timed([...ASPECTRANK, 'analyze', tiny]),
    () => timed(peer),
  );
  const [tenth, one, two, pair] = await medianSeconds(
    onThreads(small, 1),
    onThreads(medium, 1),
    onThreads(medium, 2),
    twiceAtOnce(medium),
  );
  const [largeOnOne, largeOnTwo] = [await onThreads(large, 1)(), await onThreads(large, 2)()];
  const [spreadOnOne, spreadOnTwo] = [await onThreads(spread, 1)(), await onThreads(spread, 2)()];
  const spreadPair = await twiceAtOnce(spread)();

  const ratio = (a: number, b: number) => `${(a / b).toFixed(2)}x (${seconds(a)} / ${seconds(b)})`;
  printTable(
    ['analyze', 'Measured'],
    [
      ["150 reviews, against the peer's time", ratio(ours, theirs)],
      ['28,000 reviews against 2,800', ratio(one, tenth)],
      ['280,000 reviews against 28,000', ratio(largeOnOne.seconds, one)],
      ['One thread against two, 280,000 reviews', ratio(largeOnOne.seconds, largeOnTwo.seconds)],
      ['The same, 28,000 reviews', ratio(one, two)],
      ['Two such runs in turn, against both at once', ratio(2 * one, pair)],
      [
        'One thread against two, 100,000 reviews of 1,000 products',
        ratio(spreadOnOne.seconds, spreadOnTwo.seconds),
      ],
      ['Two such runs in turn, against both at once', ratio(2 * spreadOnOne.seconds, spreadPair.seconds)],
      ['Peak memory on one thread, 280,000 reviews', `${Math.round(largeOnOne.peakMb)} MB`],
    ],
  );
}

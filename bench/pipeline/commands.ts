import { join } from 'node:path';
import { analyze } from '../../dist/index.js';
import { TEXT_FIELDS } from '../../src/messages/review.ts';
import { writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable, quantile } from '../support/table.ts';
import { fileOf, folder, options, reviewsOf, SIZES } from './inputs.ts';

const run = (args: string[], output?: string) => timed([...ASPECTRANK, ...args], output);
const seconds = (value: number) => `${value.toFixed(value < 10 ? 2 : 0)} s`;

/** Wall time of each command and of the library's call, on one product of each size. */
export async function reportCommands(): Promise<void> {
  const tagged = join(folder, 'tagged.jsonl');
  const rows = new Map<string, string[]>();
  for (const size of SIZES) {
    const file = fileOf(size);
    const jobs: Record<string, () => Promise<{ seconds: number }>> = {
      read: () => run(['read', file, '--json']),
      tag: () => run(['tag', file, '--json'], tagged),
      rank: () => run(['rank', tagged, '--json']),
      analyze: () => run(['analyze', file, '--json']),
      'analyze --report': () => run(['analyze', file, '--report', join(folder, 'report.html')]),
      ask: () => run(['ask', 'What do people dislike about the sound?', file]),
      trends: () => run(['trends', file]),
      compare: () => run(['compare', file, '--by', 'source']),
      'analyze(), the library': async () => {
        const reviews = reviewsOf(size);
        const started = performance.now();
        await analyze(reviews);
        return { seconds: (performance.now() - started) / 1000 };
      },
    };
    for (const [name, job] of Object.entries(jobs)) {
      rows.set(name, [...(rows.get(name) ?? [name]), seconds((await job()).seconds)]);
    }
  }
  printTable(['Reviews', ...SIZES.map(String)], [...rows.values()]);
}

async function medianSeconds(job: () => Promise<{ seconds: number }>): Promise<number> {
  return quantile([(await job()).seconds, (await job()).seconds, (await job()).seconds], 0.5);
}

export async function reportTargets(): Promise<void> {
  const texts = reviewsOf(150).map((review) => ({
    text: TEXT_FIELDS.flatMap((field) => review[field] ?? []).join('\n'),
  }));
  const peer = [options.python, 'bench/peers/spacy_vader.py', writeLines(join(folder, 'peer.jsonl'), texts)];
  const [small, medium, large] = [fileOf(150), fileOf(2800), fileOf(28_000)];
  const analyzeOn = (threads: number, file: string) => run(['analyze', file, '--threads', String(threads)]);
  const ours = await medianSeconds(() => run(['analyze', small]));
  const theirs = await medianSeconds(() => timed(peer));
  const tenth = await medianSeconds(() => analyzeOn(1, medium));
  const one = await medianSeconds(() => analyzeOn(1, large));
  const two = await medianSeconds(() => analyzeOn(2, large));
  const pair = await medianSeconds(
    async () => (await Promise.all([analyzeOn(1, large), analyzeOn(1, large)]))[0],
  );
  const huge = fileOf(280_000);
  const [hugeOnOne, hugeOnTwo] = [(await analyzeOn(1, huge)).seconds, (await analyzeOn(2, huge)).seconds];

  const ratio = (a: number, b: number) => `${(a / b).toFixed(2)}x (${seconds(a)} / ${seconds(b)})`;
  printTable(
    ['analyze', 'Target', 'Measured'],
    [
      ["150 reviews, against the peer's time", 'under 0.5x', ratio(ours, theirs)],
      ['Two threads against one, 28,000 reviews', '1.7x', ratio(one, two)],
      ['The same, 280,000 reviews, one run', '1.7x', ratio(hugeOnOne, hugeOnTwo)],
      ['What the machine allows: two whole runs at once against in turn', '', ratio(2 * one, pair)],
      ['28,000 reviews against 2,800', 'at most 12x', ratio(one, tenth)],
      ['280,000 reviews against 28,000', 'at most 12x', ratio(hugeOnOne, one)],
    ],
  );
}

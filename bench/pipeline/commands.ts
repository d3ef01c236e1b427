import { join } from 'node:path';
import { from, lastValueFrom } from 'rxjs';
import { analyze, rankOpinions, tagReviews } from '../../dist/index.js';
import { ASPECTRANK, timed, timedCall } from '../support/process.ts';
import { printTable, seconds } from '../support/table.ts';
import { fileOf, folder, reviewsOf, SIZES } from './inputs.ts';

const run = (args: string[], output?: string) => timed([...ASPECTRANK, ...args], output);

/** Wall time of each command and of the library's calls, on one product of each size. */
export async function reportCommands(): Promise<void> {
  const tagged = join(folder, 'tagged.jsonl');
  const rows = new Map<string, string[]>();
  for (const size of SIZES) {
    const [file, reviews] = [fileOf(size), reviewsOf(size)];
    const jobs: Record<string, () => Promise<{ seconds: number }>> = {
      read: () => run(['read', file, '--json']),
      tag: () => run(['tag', file, '--json'], tagged),
      rank: () => run(['rank', tagged, '--json']),
      analyze: () => run(['analyze', file, '--json']),
      'analyze --report': () => run(['analyze', file, '--report', join(folder, 'report.html')]),
      themes: () => run(['themes', file, '--json', '--members']),
      ask: () => run(['ask', 'What do people dislike about the sound?', file]),
      trends: () => run(['trends', file]),
      compare: () => run(['compare', file, '--by', 'source']),
      train: () => run(['train', file, '--out', join(folder, `model-${size}`)]),
      'analyze(), the library': () => timedCall(() => analyze(reviews)),
      'tagReviews() into rankOpinions()': () =>
        timedCall(() => lastValueFrom(from(reviews).pipe(tagReviews(), rankOpinions()))),
    };
    for (const [name, job] of Object.entries(jobs)) {
      rows.set(name, [...(rows.get(name) ?? [name]), seconds((await job()).seconds)]);
    }
  }
  printTable(['Reviews', ...SIZES.map(String)], [...rows.values()]);
}

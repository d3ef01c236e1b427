// The CPU time of the whole `analyze` job on the same reviews in each language, start-up included.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { languageName } from '../../src/messages/languages.ts';
import { DEFAULT_DATA, scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable } from '../support/table.ts';
import { languagesOf, readLabelledSet } from './sets.ts';

const REVIEWS = 12_000;
const SENTENCES_PER_REVIEW = 3;

const { data, language } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    language: { type: 'string', multiple: true },
    python: { type: 'string' },
  },
}).values;
const file = join(scratchFolder(), 'reviews.jsonl');

async function reviewsPerSecond(code: string): Promise<number> {
  const texts = ['train', 'dev'].flatMap((split) => readLabelledSet(data, `mabsa-${code}`, split));
  const reviews = Array.from({ length: REVIEWS }, (_, index) => {
    const first = (index * SENTENCES_PER_REVIEW) % texts.length;
    const sentences = texts.slice(first, first + SENTENCES_PER_REVIEW).map(({ text }) => text);
    return {
      productId: `p${index % 4}`,
      id: `r${index}`,
      rating: 1 + (index % 5),
      text: sentences.join(' '),
    };
  });
  const { cpuSeconds } = await timed([...ASPECTRANK, 'analyze', '--json', writeLines(file, reviews)]);
  return REVIEWS / cpuSeconds;
}

const speeds = new Map<string, number>();
for (const code of new Set(['en', ...(language ?? languagesOf(data, 'mabsa'))])) {
  speeds.set(code, await reviewsPerSecond(code));
}
printTable(
  ['', 'Reviews per CPU second', 'Against English'],
  [...speeds].map(([code, speed]) => [
    languageName(code),
    Math.round(speed).toLocaleString('en'),
    (speed / (speeds.get('en') ?? speed)).toFixed(2),
  ]),
);

// Words per CPU second of the whole `analyze` job, beside the peers. Every figure includes start-up.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ANALYZERS } from '../../src/language/analyzer-options.ts';
import { DEFAULT_DATA, readReviewSet, scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable } from '../support/table.ts';
import { peerScript } from './taggers.ts';

const { values } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string', default: 'python3' },
    analyzer: { type: 'string', multiple: true, default: ['neural', 'classic'] },
    all: { type: 'boolean', default: false },
  },
});
const folder = scratchFolder();
const reviews = readReviewSet(values.data, 'bestbuy-monitors');
// The peers read only `text`, so titles are run into it for everyone.
const inputs = reviews.map(({ title, text, ...rest }) => ({ ...rest, text: [title, text].join('. ') }));

/** The slower tools read every nth review: enough that start-up is a small part of their time too. */
async function wordsPerSecond(command: string[], nth: number): Promise<number> {
  const sample = inputs.filter((_, index) => index % nth === 0);
  const words = sample.reduce((sum, { text }) => sum + text.split(/\s+/).length, 0);
  const { cpuSeconds } = await timed([...command, writeLines(join(folder, 'reviews.jsonl'), sample)]);
  return words / cpuSeconds;
}

process.env.OMP_NUM_THREADS = '1';
await timed([values.python, peerScript('bert_export'), folder]);
const spacy = await wordsPerSecond([values.python, peerScript('spacy_vader')], 3);
const bert = await wordsPerSecond([values.python, peerScript('bert_tagger'), folder], 50);
const speeds = new Map([
  ['spaCy + VADER', spacy],
  ['BERT-base, fp32', bert],
]);
for (const analyzer of values.all ? ANALYZERS : values.analyzer) {
  speeds.set(analyzer, await wordsPerSecond([...ASPECTRANK, 'analyze', '--json', '--analyzer', analyzer], 1));
}

printTable(
  ['', 'Words per CPU second', 'Against spaCy + VADER', 'Against BERT-base'],
  [
    ...[...speeds].map(([name, speed]) => [
      name,
      Math.round(speed).toLocaleString('en'),
      `${(speed / spacy).toFixed(1)}x`,
      `${(speed / bert).toFixed(0)}x`,
    ]),
  ],
);

// `themes` beside BERTopic on the same reviews, and as the reviews grow. Every figure includes start-up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isTrouble, Themes } from '../../src/messages/themes.ts';
import { peerScript } from '../language/taggers.ts';
import { DEFAULT_DATA, scratchFolder, writeLines } from '../support/data.ts';
import { ASPECTRANK, timed } from '../support/process.ts';
import { printTable, seconds } from '../support/table.ts';
import { readKey } from './keys.ts';
import { scoresOf } from './measures.ts';
import { membersOf } from './run.ts';

const { values } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string', default: 'python3' },
    product: { type: 'string', multiple: true, default: ['gmc-acadia', 'jbl-t110bt', 'nielsen'] },
  },
});
const folder = scratchFolder();
const output = join(folder, 'output');

async function run(command: string[]) {
  const { cpuSeconds } = await timed(command, output);
  return { cpuSeconds, result: JSON.parse(readFileSync(output, 'utf8')) };
}

process.env.OMP_NUM_THREADS = '1';
const rows: string[][] = [];
for (const product of values.product) {
  const key = readKey(values.data, product);
  const input = writeLines(join(folder, 'reviews.jsonl'), key.reviews);
  const ours = await run([...ASPECTRANK, 'themes', '--json', '--members', input]);
  const peer = await run([values.python, peerScript('bertopic_themes'), input]);
  const found = [membersOf(Themes.parse(ours.result).themes.filter(isTrouble)), peer.result];
  rows.push([
    `${product}, ${key.reviews.length} reviews`,
    seconds(ours.cpuSeconds),
    seconds(peer.cpuSeconds),
    `${(peer.cpuSeconds / ours.cpuSeconds).toFixed(0)}x`,
    ...found.map((themes) => (100 * scoresOf(key, themes).f1).toFixed(0)),
  ]);
}
printTable(['', 'CPU time', "BERTopic's", 'Faster by', 'Theme F1', "BERTopic's"], rows);

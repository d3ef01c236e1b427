// The accuracy of every analyzer and baseline, through `aspectrank tag`, beside spaCy + VADER.
import { parseArgs } from 'node:util';
import { ANALYZERS } from '../../src/language/analyzer-options.ts';
import { DEFAULT_DATA } from '../support/data.ts';
import { printTable } from '../support/table.ts';
import { readMeasures, scoresOf } from './measures.ts';
import { peerScript, tagCommand, tagTexts } from './taggers.ts';

const { values } = parseArgs({
  options: {
    data: { type: 'string', default: DEFAULT_DATA },
    python: { type: 'string', default: 'python3' },
  },
});
const measures = readMeasures(values.data);
const texts = measures.flatMap((measure) => measure.texts);
const commands = new Map(ANALYZERS.map((analyzer) => [analyzer, tagCommand(analyzer)]));
commands.set('spaCy + VADER', [values.python, peerScript('spacy_vader')]);

const columns: number[][] = [];
for (const command of commands.values()) columns.push(scoresOf(measures, await tagTexts(command, texts)));
printTable(
  ['', ...commands.keys()],
  measures.map(({ name }, row) => [
    name,
    ...columns.map((scores) => (Number.isNaN(scores[row]) ? '' : scores[row].toFixed(1))),
  ]),
);

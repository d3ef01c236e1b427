// Fails if the default analyzer scores below scores.json. `--record` writes that file anew.
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { DEFAULT_DATA } from '../support/data.ts';
import { printTable } from '../support/table.ts';
import { readMeasures, scoresOf } from './measures.ts';
import { tagCommand, tagTexts } from './taggers.ts';

/** In points. Processors round differently, which can tip a few mentions. */
const TOLERANCE = 0.5;
const RECORDED = new URL('scores.json', import.meta.url);

const { values } = parseArgs({
  options: { data: { type: 'string', default: DEFAULT_DATA }, record: { type: 'boolean', default: false } },
});
const measures = readMeasures(values.data).filter(({ name }) => name !== 'Calibration error');
const texts = measures.flatMap((measure) => measure.texts);
const scores = scoresOf(measures, await tagTexts(tagCommand('neural'), texts));
const rows = measures.map(({ name }, row) => [name, Number(scores[row].toFixed(1))] as const);
if (values.record) writeFileSync(RECORDED, `${JSON.stringify(Object.fromEntries(rows), null, 2)}\n`);

const recorded: Record<string, number> = JSON.parse(readFileSync(RECORDED, 'utf8'));
printTable(
  ['', 'Recorded', 'Now'],
  rows.map(([name, score]) => [name, recorded[name], score]),
);
for (const [name, score] of rows) {
  if (score >= recorded[name] - TOLERANCE) continue;
  console.error(`${name} fell from ${recorded[name]} to ${score}.`);
  process.exitCode = 1;
}

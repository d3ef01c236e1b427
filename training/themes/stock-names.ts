// Writes the stock names: those of the themes in data/, with the vectors that the shipped encoder gives them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HELD_OUT } from '../../bench/themes/keys.ts';
import { Counts, commonestFirst } from '../../src/interpret/counts.ts';
import { shippedPath } from '../../src/language/model-files.ts';
import { encode } from '../../src/language/themes/encoder.ts';
import { wordsOf } from '../../src/summaries/words.ts';
import { meanOf, packVector } from '../../src/themes/directions.ts';
import { STOCK_NAMES_FILE, topicStemsOf } from '../../src/themes/stock-names.ts';

/** A theme's clauses seldom have all the words of a longer name. */
const MOST_STEMS = 3;
const DATA = 'training/themes/data';

const headings = readdirSync(DATA, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.txt') && !HELD_OUT.some((product) => file.includes(product)))
  .flatMap(
    (file) =>
      readFileSync(join(DATA, file), 'utf8').match(/(?<=^(?:\d+ )?)(?:problem|request|praise): .+/gm) ?? [],
  );
const names = [...new Set(headings)]
  .sort()
  .map((heading) => heading.split(/: (.+)/))
  .map(([kind, name]) => ({ kind, name, stems: topicStemsOf(wordsOf(name)) }))
  .filter(({ stems }) => stems.length > 0 && stems.length <= MOST_STEMS);

const counts = new Counts<string>();
for (const stem of names.flatMap(({ stems }) => stems)) counts.add(stem, 1);
const encoded = await encode(names.map(({ name }) => name));
const lines = new Map<string, string>();
for (const [index, { kind, name, stems }] of names.entries()) {
  const key = `${kind} ${commonestFirst(counts, stems).at(-1)}`;
  const vector = packVector(meanOf(encoded[index].map((clause) => clause.vector)));
  lines.set(key, `${lines.get(key) ?? key}\t${name}\t${vector}`);
}
writeFileSync(shippedPath(STOCK_NAMES_FILE), `${[...lines.values()].sort().join('\n')}\n`);
console.log(`${names.length} names`);

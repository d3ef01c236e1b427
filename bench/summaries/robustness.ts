// Slips in a topic word, and questions on what the reviews never discuss, on real products.
import { readFileSync } from 'node:fs';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import { tagAll } from '../support/data.ts';
import { printTable } from '../support/table.ts';
import { readKey } from '../themes/keys.ts';
import { options } from './options.ts';
import { indexForSummary, searcherOf } from './sets.ts';

const PRODUCTS = ['gmc-acadia', 'jbl-t110bt', 'ryanair', 'toast', 'gfk'];
const ASPECTS = 10;
const { foreign }: { foreign: string[] } = JSON.parse(
  readFileSync(new URL('off-topic.json', import.meta.url), 'utf8'),
);

/** Every way of leaving out, doubling or swapping one letter. */
function slipsOf(word: string): string[] {
  const slips = [...word].flatMap((letter, at) => [
    word.slice(0, at) + word.slice(at + 1),
    word.slice(0, at) + letter + word.slice(at),
    word.slice(0, at) + word.slice(at + 1, at + 2) + letter + word.slice(at + 2),
  ]);
  return [...new Set(slips)].filter((slip) => slip !== word);
}

const analyzer = await loadAnalyzer({ analyzer: options.analyzer });
const rows: string[][] = [];
for (const name of PRODUCTS) {
  const reviews = await tagAll(analyzer, readKey(options.data, name).reviews);
  const search = searcherOf(reviews);
  const countOf = async (query: string) => (await search(query, { words: 1 })).counted.size;
  const topics = indexForSummary(reviews).ranking.aspects.filter(({ id }) => /^[a-z]+$/.test(id));
  const forgiven: boolean[] = [];
  for (const { id } of topics.slice(0, ASPECTS)) {
    const right = await countOf(`How is the ${id}?`);
    for (const slip of slipsOf(id)) forgiven.push((await countOf(`How is the ${slip}?`)) === right);
  }
  const empty: boolean[] = [];
  for (const query of foreign) empty.push((await countOf(query)) === 0);
  rows.push([name, ...[forgiven, empty].map((all) => `${all.filter(Boolean).length} of ${all.length}`)]);
}
printTable(['', 'Slips forgiven', 'Off-topic questions with an empty answer'], rows);

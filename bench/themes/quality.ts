// Themes against the answer keys: whole, defined by a name and examples, and fed in pieces.
import { parseArgs } from 'node:util';
import { loadAnalyzer } from '../../src/language/analyzer.ts';
import type { Opinions } from '../../src/messages/opinions.ts';
import { encodeDefinitions } from '../../src/themes/definitions.ts';
import { DEFAULT_DATA, tagAll } from '../support/data.ts';
import { mean, printTable } from '../support/table.ts';
import { HELD_OUT, type Key, readKey, SCORED } from './keys.ts';
import { definitionsOf, scoresOf, unexplainedShare } from './measures.ts';
import { membersOf, troublesAfter } from './run.ts';

const PIECES = 20;

async function definedF1(key: Key, opinions: Opinions[]): Promise<number> {
  const wanted = definitionsOf(key);
  const definitions = await encodeDefinitions(wanted.map(({ name, definition }) => [name, definition]));
  const [themes] = troublesAfter([opinions], definitions);
  const reviewsOf = (name: string) => themes.find((theme) => theme.defined && theme.name === name)?.reviewIds;
  return mean(wanted.map(({ name, score }) => score(reviewsOf(name) ?? [])));
}

/** Oldest first. An id lasts if it is still that of a theme after the next piece. */
function inPieces(key: Key, opinions: Opinions[]): [f1: number, lasting: number] {
  const ordered = opinions.toSorted((a, b) => (a.createdAt ?? '').localeCompare(b.createdAt ?? ''));
  const edge = (piece: number) => Math.round((ordered.length * piece) / PIECES);
  const states = troublesAfter(
    Array.from({ length: PIECES }, (_, at) => ordered.slice(edge(at), edge(at + 1))),
  );
  const lasted = states
    .slice(1)
    .flatMap((next, at) =>
      states[at].slice(0, 20).map(({ id }) => Number(next.some((each) => each.id === id))),
    );
  return [scoresOf(key, membersOf(states[PIECES - 1])).f1, mean(lasted)];
}

const { values } = parseArgs({ options: { data: { type: 'string', default: DEFAULT_DATA } }, strict: false });
const analyzer = await loadAnalyzer();
const shown = (scores: number[]) =>
  scores.map((score) => (Number.isNaN(score) ? '' : (100 * score).toFixed(1)));
for (const names of [SCORED, HELD_OUT, ['airline-tweets']]) {
  const rows: number[][] = [];
  for (const name of names) {
    const key = readKey(String(values.data), name);
    const opinions = await tagAll(analyzer, key.reviews);
    const found = membersOf(troublesAfter([opinions])[0]);
    const { f1, topFive } = scoresOf(key, found);
    rows.push([
      f1,
      topFive,
      await definedF1(key, opinions),
      unexplainedShare(key, found),
      ...inPieces(key, opinions),
    ]);
  }
  const means = rows[0].map((_, column) => mean(rows.map((row) => row[column]).filter(Number.isFinite)));
  printTable(
    ['', 'Theme F1', 'Top five found', 'Defined-theme F1', 'Unexplained', 'F1 in 20 pieces', 'Ids that last'],
    [...rows.map((row, index) => [names[index], ...shown(row)]), ['Mean', ...shown(means)]],
  );
}

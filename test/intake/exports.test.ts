import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { expectReadAs, lines, table } from './invented.ts';

const EXPORTS = readFileSync(new URL('exports.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n')
  .slice(1)
  .map((block) => block.split('\n'));

const cellsOf = (columns, review) =>
  columns.split(' | ').map((column) => {
    const [name, template = ''] = column.split(/=(.*)/s);
    return [name, template.replace(/\{(\w+)\}/g, (_, property) => review[property])];
  });

function nested(cells) {
  const record = {};
  for (const [name, cell] of cells) {
    const keys = name.split('.');
    let holder = record;
    for (const key of keys.slice(0, -1)) holder = holder[key] ??= {};
    holder[keys.at(-1)] = /^(-?\d+|true|false)$/.test(cell) ? JSON.parse(cell) : cell || null;
  }
  return record;
}

it.each(EXPORTS)('an export is read with no options: %s', (name, columns, wanted) => {
  const content = name.endsWith('JSON')
    ? lines((review) => nested(cellsOf(columns, review)))
    : table((review) => Object.fromEntries(cellsOf(columns, review)));
  return expectReadAs(content, wanted);
});

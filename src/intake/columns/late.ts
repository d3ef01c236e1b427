import type { Row } from '../formats/row.ts';
import { MAX_COLUMNS } from '../limits.ts';
import { quoted } from '../values/cell.ts';
import { type Column, columnsOf, isObject } from './column.ts';
import type { Layout } from './layout.ts';
import { meaningsOf, NAMED } from './names.ts';

/** JSON often leaves out empty fields, so a title or a rating may first appear long after the layout was taken. */
export function lateColumnFinder(
  layout: Layout,
  known: Column[],
  note: (text: string) => void,
): (rows: Row[]) => void {
  if (!layout.isJson || layout.ownShape) return () => {};
  const keys = new Set(known.map(({ path }) => path[0]));

  const adopt = (key: string, cell: unknown, line: number) => {
    for (const column of columnsOf([{ [key]: cell }])) {
      for (const [field, score] of meaningsOf(column.name)) {
        if (score < NAMED || field in layout.columns || field === 'thumbs' || field === 'type') continue;
        layout.columns[field] = column;
        note(`from line ${line}: ${field} = ${quoted(column.name)}`);
        break;
      }
    }
  };
  return (rows) => {
    for (const { line, value } of rows) {
      if (!isObject(value)) continue;
      for (const key in value) {
        if (keys.has(key) || keys.size >= MAX_COLUMNS) continue;
        keys.add(key);
        adopt(key, value[key], line);
      }
    }
  };
}

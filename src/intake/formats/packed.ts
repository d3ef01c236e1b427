import { parseJson } from '../../messages/json.ts';
import type { Column } from '../columns/column.ts';
import { isWords } from '../columns/fit.ts';
import { meaningsOf } from '../columns/names.ts';
import { peek } from '../peek.ts';
import { rowsIn } from './nesting.ts';
import type { Row, Table } from './row.ts';

const OPENS_DATA = /^(\[["'{]|\{["'])/;
/** A string in either kind of quotes, or a constant. One that is never closed ends the search. */
const PYTHON_TOKEN =
  /'((?:[^'\\]|\\.)*)(?:'|\\?$)|"((?:[^"\\]|\\.)*)(?:"|\\?$)|\b(?:True|False|None|nan)\b/gs;
const PYTHON_ESCAPE = /\\(?:x(\w\w)|U(\w{8})|(.))|"/gs;
const ROWS_TRIED = 20;

/**
 * A database or pandas may write a whole review, or a product's list of them, as JSON or Python data in one cell.
 * A table with no plain column of text is then read as the objects that its rows stand for.
 */
export async function withCellsUnpacked(table: Table): Promise<Table> {
  let count = 0;
  const { head, all } = await peek(table.rows, (rows) => {
    count += rows.length;
    return count >= ROWS_TRIED;
  });
  const sample = head.flat().flatMap(({ value }) => (value ? [value as string[]] : []));
  const columns = table.columns ?? [];
  const isMostly = (place: number, test: (cell: string) => boolean) => {
    const cells = sample
      .slice(0, ROWS_TRIED)
      .map((cells) => cells[place])
      .filter(Boolean);
    return cells.filter(test).length * 2 > cells.length;
  };
  const packed = columns.map((_, place) => isMostly(place, (cell) => typeof unpack(cell) === 'object'));
  const isText = ({ name }: Column, place: number) =>
    (['text', 'pros'] as const).some((field) => meaningsOf(name).has(field)) && isMostly(place, isWords);
  if (!packed.includes(true) || columns.some(isText)) return { ...table, rows: all };

  const asObject = (row: Row): Row => {
    if (row.cause !== undefined) return row;
    const cells = row.value as string[];
    const fields = columns.map(({ name }, place) => [
      name,
      packed[place] ? unpack(cells[place]) : cells[place],
    ]);
    return { line: row.line, value: Object.fromEntries(fields) };
  };
  async function* objects() {
    for await (const rows of all) yield rows.map(asObject);
  }
  return { ...table, columns: undefined, rows: rowsIn(objects()) };
}

/** The data that a cell holds, or else the cell. */
function unpack(cell = ''): unknown {
  if (!OPENS_DATA.test(cell)) return cell === '[]' ? [] : cell;
  return parseJson(cell).value ?? parseJson(cell.replace(PYTHON_TOKEN, asJsonToken)).value ?? cell;
}

function asJsonToken(token: string, single?: string, double?: string): string {
  const text = single ?? double;
  if (text === undefined) return token === 'True' || token === 'False' ? token.toLowerCase() : 'null';
  const escaped = text.replace(PYTHON_ESCAPE, (whole, byte, point, character) => {
    if (byte) return `\\u00${byte}`;
    if (point) return String.fromCodePoint(Math.min(Number.parseInt(point, 16) || 0xfffd, 0x10ffff));
    if (character === "'") return character;
    return whole === '"' ? '\\"' : whole;
  });
  return `"${escaped}"`;
}

import { InputError } from '../../messages/errors.ts';
import { parseJson } from '../../messages/json.ts';
import { CHUNK_BYTES, type Content, decode } from '../bytes.ts';
import { isObject } from '../columns/column.ts';
import { MAX_ROW_LENGTH } from '../limits.ts';
import type { Choices } from '../options.ts';
import { peek } from '../peek.ts';
import { withAnswerRowsJoined } from './answer-rows.ts';
import { jsonLineRows } from './json-lines.ts';
import { rowsIn } from './nesting.ts';
import { withCellsUnpacked } from './packed.ts';
import type { Table } from './row.ts';

export const JSON_LINES = 'JSON Lines';
const ZIP = '504b0304';
const OTHER_FILES = new Map([
  ['d0cf11e0', 'an old Excel file, or one with a password; save it as XLSX or CSV'],
  ['25504446', 'a PDF document; export the reviews as CSV, JSON or XLSX'],
  ['50415231', 'a Parquet file; export the reviews as CSV or JSON Lines'],
]);
const HEAD_LINES = 200;

/** Tells a file's format from its content, and loads only that format's parser. */
export async function openTable(
  content: Content,
  choices: Choices,
  onWaiting?: (rows: number) => void,
): Promise<Table> {
  if (content.signature === ZIP)
    return reshaped(await (await import('./xlsx.ts')).xlsxTable(content.chunks, choices));
  const other = OTHER_FILES.get(content.signature);
  if (other) throw new InputError(`it is ${other}`);

  let head = '';
  const { all } = await peek(decode(content, choices.encoding), (chunk) => {
    head = (head + chunk).replace(/^[\r\n]+/, '');
    const [first, second, third] = head.split('\n', 3);
    // A first line of JSON settles it, so a live stream need not wait for more.
    if (second !== undefined && isJsonObject(first)) return true;
    return head.length >= (third === undefined ? 2 * MAX_ROW_LENGTH : CHUNK_BYTES);
  });
  const lines = head.split(/\r*\n|\r/, HEAD_LINES);
  const [first = '', second, third = ''] = lines.filter((line) => line.trim() !== '');
  const opensArray = /^\s*\[\s*($|[{[\]"])/.test(first);

  if (isJsonObject(first) || (isJsonObject(second) && !/\[\s*$/.test(first) && !/^\s*[\],]/.test(third))) {
    return { format: JSON_LINES, rows: rowsIn(jsonLineRows(all)) };
  }
  if (opensArray || /^\s*\{\s*($|")/.test(first)) {
    return { format: 'JSON', rows: (await import('./json-document.ts')).jsonDocumentRows(all, onWaiting) };
  }
  if (/^\s*<(\?xml|!doctype|html)/i.test(first))
    throw new InputError('it is HTML or XML; export the reviews as CSV, JSON or XLSX');
  if (/^\s*\{'/.test(first))
    throw new InputError('it holds Python values, not JSON; write it with json.dumps');
  if (/^(```|\/\/)/.test(first) && /^\s*[{[]/.test(second ?? '')) {
    throw new InputError('its first line is not part of the JSON; remove any comments and code fences');
  }
  if (head.split('\0', 50).length === 50 && head.slice(0, 100).includes('\0')) {
    throw new InputError(
      `it is not UTF-8 text; if it is text, name its encoding, as with ${choices.option('encoding', 'utf-16le')}`,
    );
  }
  return reshaped(await (await import('./csv.ts')).csvTable(lines, all));
}

/** A table whose rows are not plainly one review each is read as JSON objects would be. */
async function reshaped(table: Table): Promise<Table> {
  return withAnswerRowsJoined(await withCellsUnpacked(table));
}

function isJsonObject(line = ''): boolean {
  return /^\s*\{/.test(line) && isObject(parseJson(line).value);
}

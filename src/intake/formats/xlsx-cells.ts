import { formatTime } from '../../messages/incoming.ts';
import {
  EXPANSION_CAUSE,
  expandsTooFar,
  inMib,
  LONG_ROW_CAUSE,
  MAX_COLUMNS,
  MAX_ROW_LENGTH,
  MAX_SHARED_STRINGS_BYTES,
} from '../limits.ts';
import { fromSpreadsheetDay } from '../values/date.ts';
import type { Row } from './row.ts';
import type { Workbook, XmlHandler } from './workbook.ts';

/** What a sheet's cells refer to. */
export interface Lookups {
  strings: string[];
  /** Whether each style shows a date. */
  dateStyles: boolean[];
  from1904: boolean;
}

/** What a string takes in memory beyond its text, roughly. */
const STRING_WEIGHT = 32;
const CELL_WEIGHT = 8;
/** The number formats that ECMA-376 builds in as dates. */
const DATE_FORMATS = ['14', '15', '16', '17', '22'];

export async function readPart(workbook: Workbook, part: string, handler: XmlHandler): Promise<void> {
  for await (const _ of workbook.stream(part, handler));
}

export async function lookupsOf(workbook: Workbook, from1904: boolean): Promise<Lookups> {
  const strings: string[] = [];
  let held = 0;
  await readPart(
    workbook,
    'xl/sharedStrings.xml',
    textOf('si', (text) => {
      held += text.length + STRING_WEIGHT;
      if (held > MAX_SHARED_STRINGS_BYTES) {
        throw new Error(`its text is over the limit of ${inMib(MAX_SHARED_STRINGS_BYTES)}; save it as CSV`);
      }
      strings.push(text);
    }),
  );

  const dateFormats = new Set(DATE_FORMATS);
  const dateStyles: boolean[] = [];
  let inCellStyles = false;
  await readPart(workbook, 'xl/styles.xml', {
    open(tag, { numFmtId = '', formatCode = '' }) {
      const code = formatCode.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');
      if (tag === 'numFmt' && /[dy]/i.test(code)) dateFormats.add(numFmtId);
      if (tag === 'cellXfs') inCellStyles = true;
      if (tag === 'xf' && inCellStyles) dateStyles.push(dateFormats.has(numFmtId));
    },
  });
  return { strings, dateStyles, from1904 };
}

/** Collects a sheet's rows into `rows`, each as wide as the widest so far, with dates in ISO 8601. */
export function sheetHandler({ strings, dateStyles, from1904 }: Lookups, rows: Row<string[]>[]): XmlHandler {
  let line = 0;
  let cells: string[] = [];
  let length = 0;
  let width = 0;
  let cell: Record<string, string | undefined> = {};
  let column = -1;
  let cellsWritten = 0;
  let cellsSpanned = 0;

  const shown = (text: string): string => {
    if (cell.t === 's') return strings[Number.parseInt(text, 10)] ?? '';
    if (cell.t === 'b') return text === '1' ? 'true' : 'false';
    const isDate =
      (cell.t ?? 'n') === 'n' && dateStyles[Number(cell.s)] && text !== '' && Math.abs(Number(text)) < 1e6;
    return isDate ? formatTime(fromSpreadsheetDay(Number(text), from1904)) : text;
  };
  const content = textOf('c', (text) => {
    const value = column < MAX_COLUMNS ? shown(text) : '';
    length += value.length;
    if (value !== '' && length <= MAX_ROW_LENGTH) cells[column] = value;
  });
  return {
    text: content.text,
    open(tag, attributes) {
      if (tag === 'row') {
        line = Number(attributes.r) || line + 1;
        [cells, length, column] = [[], 0, -1];
      } else if (tag === 'c') {
        cell = attributes;
        cellsWritten++;
        column = columnOf(attributes.r) ?? column + 1;
      } else content.open?.(tag, attributes);
    },
    close(tag) {
      content.close?.(tag);
      if (tag !== 'row' || length === 0) return;
      width = Math.max(width, cells.length);
      cellsSpanned += width;
      if (expandsTooFar(cellsWritten * CELL_WEIGHT, cellsSpanned * CELL_WEIGHT))
        throw new Error(`its empty cells are too many: ${EXPANSION_CAUSE}`);
      const value = Array.from({ length: width }, (_, index) => cells[index] ?? '');
      rows.push(length > MAX_ROW_LENGTH ? { line, cause: LONG_ROW_CAUSE } : { line, value });
    },
  };
}

/** Gathers the text of each `element` from its values and runs, leaving out formulas and phonetic guides. */
function textOf(element: string, onText: (text: string) => void): XmlHandler {
  let text = '';
  let inText = false;
  let inGuide = false;
  return {
    open(tag) {
      if (tag === 'rPh') inGuide = true;
      inText = !inGuide && (tag === 't' || tag === 'v');
    },
    text(piece) {
      if (inText && text.length <= MAX_ROW_LENGTH) text += piece;
    },
    close(tag) {
      inText = false;
      if (tag === 'rPh') inGuide = false;
      if (tag !== element) return;
      onText(text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))));
      text = '';
    },
  };
}

/** "AB12" is in column 27, counting from 0. */
export function columnOf(reference = ''): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(reference)?.[0];
  return letters
    ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1
    : undefined;
}

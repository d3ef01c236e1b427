/** Cells of one column that are merged over some rows. All count from 1. */
export interface Merge {
  column: number;
  firstRow: number;
  lastRow: number;
}

/** A row's or a cell's opening tag: its start, its name, and its attributes. */
const ROW_OR_CELL = /(<(?:\w{1,20}:)?(row|c))(?=[\s/>])([^<>]*)/g;
const ADDRESS = /\sr\s*=\s*["']([A-Z]*)(\d+)/;
const MERGE = /mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g;
const MAX_ROWS = 2 ** 20;
/** Empty cells take memory too. Beyond this many, a sheet may span one for each byte of its XML. */
const FREE_CELLS = 4_000_000;

/** A sheet's merged cells, and its XML with an address on every cell if any lacks one. Refuses a vast, empty sheet. */
export function surveySheet(xml: string): { merges: Merge[]; addressed?: string } {
  let [row, column, height, filledHeight, width] = [0, 0, 0, 0, 0];
  const pieces: string[] = [];
  let copied = 0;
  for (const { 1: start, 2: tag, 3: attributes, index } of xml.matchAll(ROW_OR_CELL)) {
    const [, letters, digits] = ADDRESS.exec(attributes) ?? [];
    if (tag === 'row') [row, column] = [digits ? Number(digits) : row + 1, 0];
    else if (letters) [row, column] = [Number(digits), columnNumber(letters)];
    else {
      pieces.push(xml.slice(copied, index + start.length), ` r="${columnLetters(++column)}${row}"`);
      copied = index + start.length;
    }
    height = Math.max(height, row);
    // A cell that only has a style takes no room.
    if (tag === 'c' && !attributes.endsWith('/'))
      [filledHeight, width] = [Math.max(filledHeight, row), Math.max(width, column)];
  }
  if (height > MAX_ROWS || filledHeight * width > Math.max(FREE_CELLS, xml.length))
    throw new Error('its cells lie too far apart; delete those beyond the table, or save it as CSV');
  const merges = Array.from(xml.matchAll(MERGE), ([, letters, first, last]) => ({
    column: columnNumber(letters),
    firstRow: Number(first),
    lastRow: Number(last),
  }));
  return { merges, addressed: copied > 0 ? pieces.join('') + xml.slice(copied) : undefined };
}

/** "AB" is 28. */
function columnNumber(letters: string): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function columnLetters(column: number): string {
  return column === 0
    ? ''
    : columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

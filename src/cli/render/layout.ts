import stringWidth from 'string-width';
import { colors } from '../terminal.ts';

export const NO_OPINIONS = '  No review gives an opinion on an aspect.';

const CHARACTERS = new Intl.Segmenter();
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/** Hindi consonants that this mark joins are one character, but terminals give each a cell. */
const VIRAMA = '\u094d';
const widthOf = (text: string) => stringWidth(text.replaceAll(VIRAMA, ''));

export function terminalWidth(): number {
  return Math.min(process.stdout.columns || 100, 110);
}

/** A bar that is `width` cells long when `share` is 1. */
export function bar(share: number, width: number): string {
  const eighths = Math.round(Math.min(Math.max(share, 0), 1) * width * 8);
  return ('█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8]).padEnd(width);
}

/** Two decimals with their sign, green or red. */
export function signed(value: number): string {
  const size = Math.abs(value).toFixed(2);
  if (Number(size) === 0) return colors.dim(size);
  return value > 0 ? colors.green(`+${size}`) : colors.red(`−${size}`);
}

/** The start of the text that fits in so many cells. A Chinese character takes two, and an accent none. */
function fitting(text: string, cells: number): string {
  let used = 0;
  for (const { segment, index } of CHARACTERS.segment(text)) {
    used += widthOf(segment);
    if (used > cells) return text.slice(0, index);
  }
  return text;
}

export function shorten(text: string, cells: number): string {
  return widthOf(text) > cells ? `${fitting(text, cells - 1)}…` : text;
}

export const padEnd = (text: string, cells: number) => text + ' '.repeat(Math.max(cells - widthOf(text), 0));

/** A terminal that reorders right-to-left text would draw the figures after it into it, without this mark. */
export const isolated = (text: string) => (RIGHT_TO_LEFT.test(text) ? `\u200e${text}\u200e` : text);

/** Lines of aligned cells under a dim header. `align` has an l or an r for each column. */
export function table(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  align: string,
): string {
  const all = [header.map((title) => colors.dim(title)), ...rows];
  const widths = header.map((_, column) =>
    all.reduce((most, row) => Math.max(most, widthOf(row[column])), 0),
  );
  const pad = (cell: string, column: number) => {
    const padding = ' '.repeat(widths[column] - widthOf(cell));
    return align[column] === 'r' ? padding + isolated(cell) : isolated(cell) + padding;
  };
  return all.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}

/** Breaks a paragraph at spaces, or anywhere in a line that has none; every line after the first starts with `indent`. */
export function wrap(text: string, indent: string): string {
  const width = Math.max(terminalWidth() - indent.length - 1, 20);
  const lines: string[] = [];
  let rest = text;
  for (let line = fitting(rest, width); line !== rest; line = fitting(rest, width)) {
    const space = rest.lastIndexOf(' ', line.length);
    const isSpaced = space > line.length / 2;
    lines.push(isSpaced ? rest.slice(0, space) : line);
    rest = rest.slice(isSpaced ? space + 1 : line.length);
  }
  return [...lines, rest].join(`\n${indent}`);
}

import { stripVTControlCharacters } from 'node:util';
import { colors } from '../terminal.ts';

export const NO_OPINIONS = '  No review gives an opinion on an aspect.';

const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

export function terminalWidth(): number {
  return Math.min(process.stdout.columns || 100, 110);
}

/** A bar that is `width` cells long when `share` is 1. */
export function bar(share: number, width: number): string {
  const eighths = Math.round(Math.min(Math.max(share, 0), 1) * width * 8);
  return ('█'.repeat(eighths >> 3) + EIGHTHS[eighths % 8]).padEnd(width);
}

export const count = (value: number) => value.toLocaleString('en-US');
export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** Two decimals with their sign, green or red. */
export function signed(value: number): string {
  const size = Math.abs(value).toFixed(2);
  if (Number(size) === 0) return colors.dim(size);
  return value > 0 ? colors.green(`+${size}`) : colors.red(`−${size}`);
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** Lines of aligned cells under a dim header. `align` has an l or an r for each column. */
export function table(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  align: string,
): string {
  const widthOf = (cell: string) => stripVTControlCharacters(cell).length;
  const all = [header.map((title) => colors.dim(title)), ...rows];
  const widths = header.map((_, column) =>
    all.reduce((most, row) => Math.max(most, widthOf(row[column])), 0),
  );
  const pad = (cell: string, column: number) => {
    const padding = ' '.repeat(widths[column] - widthOf(cell));
    return align[column] === 'r' ? padding + cell : cell + padding;
  };
  return all.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}

/** Breaks a paragraph at spaces; every line after the first starts with `indent`. */
export function wrap(text: string, indent: string): string {
  const width = Math.max(terminalWidth() - indent.length - 1, 20);
  return text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, 'g'), `$1\n${indent}`);
}

import { basename } from 'node:path';
import { MAX_ID_LENGTH } from '../messages/limits.ts';
import { parseDate } from './values/date.ts';

const UNNAMED = 'reviews';

const GAP = '[\\s._-]';
const YEAR = '(?:19|20)\\d\\d';
const MONTH = '(?:0?[1-9]|1[0-2])';
const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const CLOCK = `(?:(?:T|${GAP}+(?:at )?)\\d\\d?(?:[:._-]?\\d\\d){1,2}Z?)?`;
/** A word that counts only if it names a month. */
const WORD = '(\\p{L}{3,})';
const DATES = [
  `${YEAR}${GAP}${MONTH}${GAP}${DAY}${CLOCK}`,
  `${DAY}${GAP}${DAY}${GAP}${YEAR}${CLOCK}`,
  `20[0-3]\\d(?:0[1-9]|1[0-2])(?:[0-3]\\d${CLOCK})?`,
  `${WORD}${GAP}${DAY},?${GAP}${YEAR}`,
  `${WORD}${GAP}?${YEAR}`,
  `${YEAR}${GAP}(?:${MONTH}|${WORD})`,
  `(?:0[1-9]|1[0-2])${GAP}${YEAR}`,
].map((date) => new RegExp(`(?:^|${GAP}+)${date}$`, 'u'));
const COPY_MARK = new RegExp(`(?:\\s*\\(\\d{1,2}\\)|${GAP}+copy(?: \\d+)?|\\s*\\(copy(?: \\d+)?\\))+$`, 'i');

/** A file's name without its folder and extension. */
export function wholeName(path: string): string {
  return (
    basename(path)
      .replace(/(\.\w+)?(\.gz)?$/i, '')
      .slice(0, MAX_ID_LENGTH) || UNNAMED
  );
}

/** The product that a file's name gives: `kettle-2026-01 (2).csv` is of `kettle`, and `iphone-15.csv` of `iphone-15`. */
export function productOfFile(path: string): string {
  const name = wholeName(path).replace(COPY_MARK, '');
  const date = DATES.map((pattern) => pattern.exec(name)).find(
    (match) => match && (match[1] === undefined || parseDate(`${match[1]} 2000`) !== undefined),
  );
  return name.slice(0, date?.index) || UNNAMED;
}

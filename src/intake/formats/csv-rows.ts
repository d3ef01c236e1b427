import Papa from 'papaparse';
import { LONG_ROW_CAUSE, MAX_ROW_LENGTH } from '../limits.ts';
import type { Line } from './lines.ts';
import type { Row } from './row.ts';

export interface Dialect {
  separator: string;
  /** Whether a space follows each separator. */
  spaced?: boolean;
  /** Cells in a row, where known. It tells a stray quote from one that opens a cell. */
  width?: number;
}

interface Reading {
  cells: string[];
  faults: string[];
}

const STRAY_QUOTE = 'a quote is never closed; write a quote inside a quoted cell as two';

/**
 * Turns lines into rows of cells. Papa Parse reads each row, but is handed one row at a time, since left to itself
 * it lets a stray quote swallow the rest of the file.
 */
export class CsvRows {
  readonly #separator: string;
  readonly #width: number | undefined;
  readonly #parser: Papa.Parser;
  readonly #spacedParser: Papa.Parser | undefined;
  /** A quote that opens a cell after a space, unlike a doubled one inside a cell. */
  readonly #spacedQuote: RegExp;
  readonly #backslashParser: Papa.Parser;
  /** The lines of a row whose quoted cell is still open. */
  #open: { line: number; text: string }[] = [];
  #openLength = 0;
  #rows: Row<string[]>[] = [];

  constructor({ separator, spaced, width }: Dialect) {
    this.#separator = separator;
    this.#width = width;
    this.#parser = new Papa.Parser({ delimiter: this.#separator });
    this.#spacedParser = spaced ? new Papa.Parser({ delimiter: `${separator} ` }) : undefined;
    this.#spacedQuote = new RegExp(`[${separator}] "(?!"[^${separator}"])`);
    this.#backslashParser = new Papa.Parser({ delimiter: this.#separator, escapeChar: '\\' });
  }

  write(lines: Line[]): Row<string[]>[] {
    for (const { line, text } of lines) {
      if (text !== undefined) this.#take(line, text);
      else {
        this.#giveUpOpenRow();
        this.#rows.push({ line, cause: LONG_ROW_CAUSE });
      }
    }
    return this.#rows.splice(0);
  }

  end(): Row<string[]>[] {
    this.#giveUpOpenRow();
    return this.#rows.splice(0);
  }

  #take(line: number, text: string): void {
    const [first] = this.#open;
    if (!first) {
      if (text === '') return;
      const { cells, faults } = this.#parse(text);
      if (faults.length === 0 && this.#fits(cells)) this.#rows.push({ line, value: cells });
      else if (faults[0] === 'MissingQuotes' && hasOddQuotes(text)) this.#keepOpen(line, text);
      else this.#takeAlone(line, text);
      return;
    }
    if (this.#openLength + text.length > MAX_ROW_LENGTH) {
      this.#giveUpOpenRow();
      this.#take(line, text);
    } else if (!hasOddQuotes(text)) this.#keepOpen(line, text);
    else {
      const texts = [...this.#open.map((open) => open.text), text];
      const { cells, faults } = this.#parse(texts.join('\n'));
      if (faults.length === 0 && !this.#areRowsThemselves(texts)) {
        this.#rows.push({ line: first.line, value: cells });
        this.#open = [];
        this.#openLength = 0;
      } else {
        this.#giveUpOpenRow();
        this.#take(line, text);
      }
    }
  }

  #parse(text: string): Reading {
    if (!this.#spacedParser) return parse(this.#parser, text);
    // Some writers leave the space out before a quote.
    if (this.#spacedQuote.test(text)) return parse(this.#spacedParser, text);
    const { cells, faults } = parse(this.#parser, text);
    return { cells: cells.map((cell) => cell.trimStart()), faults };
  }

  #keepOpen(line: number, text: string): void {
    this.#open.push({ line, text });
    this.#openLength += text.length + 1;
  }

  #giveUpOpenRow(): void {
    for (const { line, text } of this.#open.splice(0)) this.#takeAlone(line, text);
    this.#openLength = 0;
  }

  /** Reads a line that breaks the rules in the first way that gives a full row. */
  #takeAlone(line: number, text: string): void {
    const readings = [parse(this.#backslashParser, text), this.#parse(text)];
    const sound = readings.filter(({ faults }) => faults.length === 0).map(({ cells }) => cells);
    const closed = readings
      .filter(({ faults }) => !faults.includes('MissingQuotes'))
      .map(({ cells }) => cells);
    const literal = sound.length === 0 ? [text.split(this.#separator)] : [];
    const value = [...sound, ...literal, ...closed].find((cells) => this.#fits(cells)) ?? sound.at(-1);
    this.#rows.push(value ? { line, value } : { line, cause: STRAY_QUOTE });
  }

  #fits(cells: string[]): boolean {
    return this.#width === undefined || cells.length === this.#width;
  }

  /** Two stray quotes can make a well-formed cell out of the rows between them. Their numbers give them away. */
  #areRowsThemselves(texts: string[]): boolean {
    const shapeOf = (text: string) =>
      text.split(this.#separator).map((cell) => /^\d[\d\s.,:/TZ+-]*$/.test(cell));
    const shape = shapeOf(texts[0]);
    const numbers = shape.filter(Boolean).length;
    // One number in each of two lines may be chance, unless they are set off by tabs, which text does not hold.
    const isTelling = numbers * texts.length > (this.#separator === '\t' ? 0 : 3);
    return (
      shape.length === this.#width && isTelling && texts.every((text) => `${shapeOf(text)}` === `${shape}`)
    );
  }
}

function parse(parser: Papa.Parser, text: string): Reading {
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(text, 0, false);
  return { cells: data[0] ?? [''], faults: errors.map(({ code }) => code) };
}

function hasOddQuotes(text: string): boolean {
  let odd = false;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) odd = !odd;
  return odd;
}

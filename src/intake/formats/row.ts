import { InputError } from '../../messages/errors.ts';
import type { Column } from '../columns/column.ts';

export interface BadRow {
  line: number;
  cause: string;
}

/** What a format yields: a value with the line on which it starts, or why there is none. */
export type Row<Value = unknown> =
  { line: number; value: Value; cause?: never } | (BadRow & { value?: never });

/** A file as records: arrays of cells under `columns`, or JSON objects, which bring their own. */
export interface Table {
  format: string;
  columns?: Column[];
  rows: AsyncIterable<Row[]>;
  /** Of a workbook: the sheet that is read, and all that could be. */
  sheet?: string;
  sheets?: string[];
  /** For a format whose rows do not come in step with its bytes. */
  shareDone?(): number;
}

/** A workbook whose sheet has to be chosen. */
export class SheetError extends InputError {
  readonly sheets: string[];

  constructor(message: string, sheets: string[]) {
    super(message);
    this.sheets = sheets;
  }
}

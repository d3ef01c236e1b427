export interface BadRow {
  line: number;
  cause: string;
}

/** What a format yields: a value with the line on which it starts, or why there is none. */
export type Row<Value = unknown> =
  { line: number; value: Value; cause?: never } | (BadRow & { value?: never });
